/* Work that has not ended: it admits submissions, hands their items to the cores, and records what
 * comes back. The store holds the items, so a waiting one costs no memory. Safe from any thread. */
#pragma once

#include <stdatomic.h>

#include "queue/fair_share.h"
#include "queue/slots.h"

struct queue;

/* Takes up what the store holds. It borrows the store, the quotas and the pools. */
struct queue *queue_open(struct store *store, const struct quotas *quotas, struct slot_pool *pools,
                         size_t pool_count, struct error *error);
/* Counts a crash against the items that the last server left in these cells, and empties them. */
void queue_note_crash(struct queue *queue, volatile int64_t *cells, size_t count);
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
/* Of a job that is running and reports any; else its step is NULL. */
void queue_read_progress(struct queue *queue, const struct submission *submission,
                         struct progress *progress);
/* Of all users. */
struct load queue_load(struct queue *queue);

/* One try at an item. */
struct attempt {
    struct submission submission;
    struct item item;
    int64_t start_ns;
};

/* Waits for an item that may run at the slot, and returns false once the queue has closed. The
 * caller frees the item. */
bool queue_take(struct queue *queue, struct slot *slot, struct attempt *attempt);

/* For a predict thread: takes another item of the same submission as `last`, if one waits. */
bool queue_take_another(struct queue *queue, struct slot *slot, const struct attempt *last,
                        struct attempt *attempt);
/* Leaves the current item to be taken again. */
void queue_put_back(struct queue *queue, struct slot *slot);

/* Stores the attempts that are buffered, which otherwise happens within BUFFER_MS. */
bool queue_flush(struct queue *queue, struct error *error);

/* Ends the attempt, and keeps `body`, the outcome's JSON. While the disk is full, it waits. Returns
 * whether the item ended by this attempt. */
bool queue_record(struct queue *queue, struct slot *slot, const struct attempt *attempt,
                  unsigned budget_ms, const struct outcome *outcome, const char *body);
/* The same at a predict thread. */
bool queue_record_prediction(struct queue *queue, struct slot *slot, const struct attempt *attempt,
                             bool failed, const char *body);
