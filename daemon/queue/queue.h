/* Work that has not ended: it admits submissions, hands their items to the cores, and records what
 * comes back. The store holds the items, so a waiting one costs no memory. Safe from any thread. */
#pragma once

#include <stdatomic.h>

#include "queue/fair_share.h"
#include "queue/job_store.h"

struct queue;

/* A place at the queue: a measuring core's, or one of a predict thread's. */
struct slot {
    int lane;      /* LANE_PREDICTION at a predict thread */
    int interrupt; /* readable once the current item has been cancelled */
    /* The current item, or 0. It lies in memory that outlives the server, so that the next server
     * knows what this one died of. */
    volatile int64_t *current_item;
    /* On a hybrid CPU: the type whose items the core takes, and whether that is not the default.
     * A core with only the second takes just the items that name it. */
    enum core_type type;
    bool is_secondary;
};

/* Takes up what the store holds. It borrows the store, the quotas and the slots. */
struct queue *queue_open(struct store *store, const struct quotas *quotas, struct slot *slots,
                         size_t slot_count, struct error *error);
/* Refuses new work, and wakes all who wait. */
void queue_close(struct queue *queue);
void queue_free(struct queue *queue);

/* The rest of a submission that is arriving. */
struct arrival {
    struct idempotency idempotency;
    const char *label, *defaults;
    const struct new_item *items;
    size_t count;
};

/* Whether the user may add such a submission now; fails with "queue_full" or "shutting_down". */
bool queue_has_room(struct queue *queue, const struct submission *submission, size_t items,
                    struct error *error);

/* Replaces `submission` with the one that its key made before, if there is one. Fails with
 * "idempotency_conflict" where that was for another request. */
bool queue_recall(struct queue *queue, const struct idempotency *idempotency,
                  struct submission *submission, bool *found, struct error *error);

/* Does both of those again, then stores the submission and queues it. */
bool queue_admit(struct queue *queue, struct submission *submission, const struct arrival *arrival,
                 struct error *error);

/* Waits until the items from `from` up to `end` have ended, the time has passed, the queue has
 * closed, or `*abandoned` is true. That may be NULL. */
void queue_wait(struct queue *queue, const struct submission *submission, size_t from, size_t end,
                double seconds, const atomic_bool *abandoned);
/* Sets the flag, and ends the wait that was given it. */
void queue_abandon_wait(struct queue *queue, atomic_bool *abandoned);

#define WHOLE_SUBMISSION SIZE_MAX

/* Ends an item, or all of them, at once. What has ended already stays as it is. */
bool queue_cancel(struct queue *queue, const struct submission *submission, size_t index,
                  struct error *error);

bool queue_is_running(struct queue *queue, const struct submission *submission, size_t index);
/* Of all users. */
struct load queue_load(struct queue *queue);

/* One try at an item. */
struct attempt {
    struct submission submission;
    struct item item;
    int64_t start_ns;
    struct procedure *procedure; /* its progress in earlier turns, or NULL */
};

/* Waits for an item that may run at the slot, and returns false once the queue has closed. A quiet
 * core is spent on retries, so that results come out in order; a noisy one on first attempts, which
 * are the shortest. The caller frees the item and the procedure. */
bool queue_take(struct queue *queue, struct slot *slot, bool quiet, struct attempt *attempt);

/* For a predict thread: takes another item of the same submission as `last`, if one waits. */
bool queue_take_another(struct queue *queue, struct slot *slot, const struct attempt *last,
                        struct attempt *attempt);
/* Leaves the current item to be taken again. */
void queue_put_back(struct queue *queue, struct slot *slot);

/* Ends a turn of a job that needs more, and takes the procedure over. */
void queue_pause(struct queue *queue, struct slot *slot, struct attempt *attempt);

/* Ends the attempt, and keeps `body`, the outcome's JSON. While the disk is full, it waits. Returns
 * whether the item ended by this attempt. */
bool queue_record(struct queue *queue, struct slot *slot, const struct attempt *attempt,
                  unsigned budget_ms, const struct outcome *outcome, const char *body);
/* The same at a predict thread, where `ns` is the item's share of the time. */
bool queue_record_prediction(struct queue *queue, struct slot *slot, const struct attempt *attempt,
                             int64_t ns, bool failed, const char *body);
