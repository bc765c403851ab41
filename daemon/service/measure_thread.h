/* The threads that keep one measuring core supplied from the queue. Each works on one item. There
 * are several, so that one item is prepared or stored while another is measured, and so that a long
 * job can be paused. They are started as they are needed. */
#pragma once

#include <pthread.h>

#include "engine/measurer.h"
#include "queue/queue.h"

struct measure_threads {
    struct service *service;
    struct measuring_core *core;
    struct slot_pool *pool;
    volatile int64_t *item_cells; /* one for each thread */

    pthread_mutex_t lock; /* for what follows */
    struct measure_thread *threads[MAX_LINKS];
    size_t count, idle_count;
};

/* For a core that is kept for measuring, or one that it shares with housekeeping. */
struct slot_limits measure_threads_limits(bool shares_core);

/* Starts the first. */
bool measure_threads_start(struct measure_threads *threads, struct error *error);
/* They return once the queue has closed and the worker has stopped. */
void measure_threads_join(struct measure_threads *threads);
/* Once no thread uses the queue, which may still point to their slots. */
void measure_threads_free(struct measure_threads *threads);

/* Counts an item that has ended in the metrics. `view` is its result or its error. */
void count_ended_item(const struct attempt *attempt, const json_t *view, bool succeeded);
