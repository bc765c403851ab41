/* A thread that removes from the store what is no longer wanted, a little at a time: work and files
 * past their retention, work that a user removed, and what an upload that failed left behind. It
 * also looks for damage in the store, and cancels the work that this has reached. */
#pragma once

#include "queue/queue.h"

struct retention;

/* Borrows all three. */
struct retention *retention_start(struct store *store, struct queue *queue,
                                  const struct quotas *quotas);
void retention_stop(struct retention *retention);

/* Has it look now. */
void retention_wake(struct retention *retention);
/* Has it look once the store has grown enough. */
void retention_note_growth(struct retention *retention, size_t bytes);
/* While any batch is arriving, unpublished rows may be its own, and are left alone. */
void retention_count_arrivals(struct retention *retention, int change);

/* Between the two, a submission's rows stay, even if it is removed. */
void retention_hold(struct retention *retention, int64_t submission);
void retention_release(struct retention *retention, int64_t submission);
