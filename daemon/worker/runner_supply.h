/* Fresh runners for a worker. Starting one takes about as long as measuring, so a thread does that
 * on the housekeeping cores, where those have the room. Otherwise the worker does. */
#pragma once

#include <pthread.h>
#include <sched.h>

#include "worker/runner_process.h"

enum {
    MOST_READY_RUNNERS = 3
};

struct runner_supply {
    int program, core;
    cpu_set_t spawning; /* the thread's cores; empty if there is no thread */
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    struct runner ready[MOST_READY_RUNNERS];
    size_t ready_count, wanted_count;
    bool is_closed;
};

/* Returns once a runner is ready, or has failed. `program` is from runner_program_open. */
void runner_supply_open(struct runner_supply *supply, int program, int core,
                        const cpu_set_t *spawning);
void runner_supply_close(struct runner_supply *supply);

/* Gives a runner on the measuring core, or one that failed to start. From now on, about `demand`
 * are kept ready. */
struct runner runner_supply_take(struct runner_supply *supply, size_t demand);

/* After a run: starts the next runner, unless the thread does. */
void runner_supply_prepare(struct runner_supply *supply);

/* Pins a task, or with 0 the calling thread. */
bool pin_to_core(pid_t task, int core);
