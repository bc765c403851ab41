/* A thread that keeps one measuring core supplied from the queue. */
#pragma once

#include <pthread.h>

#include "engine/measurer.h"
#include "queue/queue.h"

struct measure_thread {
    struct service *service;
    struct measurer measurer;
    struct slot *slot;
    bool quiet; /* as the last attempt at a batch's item found the core */
    pthread_t thread;
};

/* The thread's function, given a measure thread. It returns once the queue closes or the workers
 * stop. */
void *measure_thread_serve(void *context);

/* Counts an item that has ended in the metrics. `view` is its result or its error. */
void count_ended_item(const struct attempt *attempt, const json_t *view, bool succeeded);
