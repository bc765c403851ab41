/* The places at which items are worked on, and the limits that leave some for every user. No lock
 * and no I/O. */
#pragma once

#include <pthread.h>
#include <sys/queue.h>

#include "base/progress.h"
#include "queue/job_store.h"

/* How many slots of one pool may be held. */
struct slot_limits {
    unsigned slots;
    unsigned reserved; /* of those, for a user's first job or first item */
    unsigned jobs_per_user, items_per_user, items_per_batch;
};

/* The slots of one measuring core, or those of the predict threads. */
struct slot_pool {
    int lane; /* the core's number, or LANE_PREDICTION */
    /* On a hybrid CPU: the type whose items the core takes, and whether that is not the default.
     * A core with only the second takes just the items that name it. */
    enum core_type type;
    bool is_secondary;
    struct slot_limits limits;

    /* The queue's own. */
    pthread_cond_t has_work;
    bool is_noisy; /* as the last attempt at a batch's item found the core */
};

/* A thread's place at the queue. It holds the slot from taking an item until it asks for the next.
 */
struct slot {
    struct slot_pool *pool; /* NULL for a predict thread's further slots, which no limit counts */
    int interrupt;          /* readable once the current item has been cancelled */
    /* The current item, or 0. It lies in memory that outlives the server, so that the next server
     * knows what this one died of. */
    volatile int64_t *current_item;
    struct progress progress; /* of the current item, if it reports any */

    /* The queue's own. */
    struct submission holder; /* its number is 0 while the slot is free */
    bool is_suspect;          /* a server has died during its item */
    LIST_ENTRY(slot) neighbours;
};

/* Start with the pools, and zeros. */
struct slots {
    struct slot_pool *pools;
    size_t pool_count;
    LIST_HEAD(, slot) held;
};

bool slot_pool_serves(const struct slot_pool *pool, int lane);
bool slots_serve(const struct slots *slots, int lane);

void slots_hold(struct slots *slots, struct slot *slot, const struct submission *holder);
/* Accepts a free slot. */
void slot_release(struct slot *slot);

bool slots_have_item(const struct slots *slots, int64_t item);
bool slots_are_all_held(const struct slots *slots, const struct slot_pool *pool);
bool slots_have_suspect(const struct slots *slots);

/* Whether the limits let the submission hold another of the pool's slots. */
bool slots_have_room(const struct slots *slots, const struct slot_pool *pool,
                     const struct submission *submission);

/* Whether the submission's items of a lane that several cores serve are better left to others. */
bool slots_prefer_elsewhere(const struct slots *slots, const struct slot_pool *pool,
                            const struct submission *submission, int lane);
