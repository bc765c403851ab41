/* The server's side of one measuring core: it takes a request all the way to its outcome. */
#pragma once

#include "engine/counter_proofs.h"
#include "host/machine.h"
#include "mapping/library.h"
#include "measure/learnt_rates.h"
#include "request/request.h"
#include "snippet/assembler.h"
#include "worker/link.h"

/* What the measurers share. */
struct shared_context {
    struct machine machine;
    struct library *library;
    struct assembler *assembler;
    int state_folder;
    bool shares_core; /* with the daemon's own housekeeping */
};

struct measurer {
    const struct shared_context *shared;
    int core;
    struct link link;
    struct worker_greeting worker;
    struct learnt_rates learnt;
    double multiply_latency; /* as the latest calibration found it; else 0 */
    int64_t next_watch_ns;
    struct counter_proofs proofs;
    struct cost_memory costs;
};

struct procedure;

/* Returns false where the job has only had a turn, and `*procedure` holds its progress. The caller
 * frees that and the outcome. Only one thread may use a measurer. */
bool measurer_serve(struct measurer *measurer, const struct request *request,
                    struct procedure **procedure, struct outcome *outcome);

/* A request on its way to its outcome. */
struct task {
    struct measurer *measurer;
    const struct mapping *mapping;
    const struct request *request;
    struct outcome *outcome;
};

struct reading;

/* Empties the outcome, and gives it its origin. */
void task_start(const struct task *task);

void task_measure(const struct task *task);

/* The steps of task_measure. A comparison takes many readings between the first and the last,
 * which takes the reading's content over. */
bool task_prepare(const struct task *task);
/* Prepares a prepared task again, for the loop with that number. */
bool task_prepare_loop(struct task task, size_t number);
bool task_take_reading(const struct task *task, unsigned patience_ms, struct reading *reading);
void task_finish(const struct task *task, struct reading *reading, bool succeeded);
