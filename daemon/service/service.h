/* All that the routes work with: the store, the queue, the measure threads of each core, the
 * predict threads, and the mappings. */
#pragma once

#include "queue/retention.h"
#include "service/measure_thread.h"
#include "service/predict_thread.h"
#include "worker/supervisor.h"

struct service {
    struct shared_context shared;
    struct quotas quotas;
    struct store *store;
    struct queue *queue;
    struct retention *retention;
    size_t core_count;
    struct measuring_core *cores;
    struct measure_threads *measure_threads; /* for each core */
    struct slot_pool *pools;                 /* for each core, and then for predictions */
    struct predict_thread predict_threads[PREDICT_THREADS];
    size_t predict_thread_count;
};

/* All of it is borrowed. */
struct service_setup {
    struct library *library;
    struct store *store;
    struct quotas quotas;
    bool shares_core;
};

/* Returns once every worker has greeted. Fails with "shutting_down" if the supervisor stopped
 * first. Stop the service either way. */
bool service_start(struct service *service, const struct service_setup *setup,
                   const struct core_handoff *handoffs, size_t count, struct error *error);

/* Refuses new work, and wakes all who wait. */
void service_close(struct service *service);

/* Waits for the measure threads, whose workers must have been stopped. */
void service_stop(struct service *service);

/* What keeps this host from measuring all that it could. */
void service_list_findings(const struct service *service, const struct catalog *catalog,
                           struct notes *findings);
