/* What one thread needs to take a request all the way to its outcome, on one measuring core. */
#pragma once

#include "base/clock.h"
#include "base/progress.h"
#include "compile/cache.h"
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
    struct product_cache *products; /* of compilers and the linker */
    int state_folder;
    bool shares_core; /* with the daemon's own housekeeping */
};

/* The server's side of one measuring core, which its measurers share. */
struct measuring_core {
    int number;
    struct worker_control control;
    struct worker_greeting worker; /* never changes */
    pthread_mutex_t lock;          /* for what follows */
    struct learnt_rates learnt;
    double multiply_latency; /* as the latest calibration found it; else 0 */
    int64_t next_watch_ns;
};

/* Only one thread may use it. */
struct measurer {
    const struct shared_context *shared;
    struct measuring_core *core;
    struct link link;
    uint64_t user; /* these three are of the current job, as a work_command has them */
    bool is_item;
    unsigned stretch;
    struct counter_proofs proofs;
    struct cost_memory costs;
    struct progress *progress; /* of the current job */
};

/* A clock for budgets, which stands still while other work has the core. */
static inline int64_t measurer_now_ns(const struct measurer *measurer)
{
    return clock_now_ns() - measurer->link.waited_ns;
}

static inline struct requester measurer_requester(const struct measurer *measurer)
{
    return (struct requester){measurer->user, measurer->link.interrupt};
}

/* The caller frees the outcome. */
void measurer_serve(struct measurer *measurer, const struct request *request,
                    struct outcome *outcome);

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

/* For a job of many measurements: makes one, with the job's budget unless the request has one.
 * Returns false if the job must end, and gives its outcome the cause. Free `step` either way. */
bool task_measure_step(const struct task *job, struct request request, struct outcome *step);

/* For the same: waits a while for the canaries to be calibrated. Returns false as above. */
bool task_await_calibration(const struct task *task);

/* The parts of task_measure. A comparison takes many readings between the first and the last,
 * which takes the reading's content over. */
bool task_prepare(const struct task *task);
/* Prepares a prepared task again, for the loop with that number. */
bool task_prepare_loop(struct task task, size_t number);
bool task_take_reading(const struct task *task, unsigned patience_ms, struct reading *reading);
void task_finish(const struct task *task, struct reading *reading, bool succeeded);
