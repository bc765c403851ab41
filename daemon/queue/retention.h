/* A thread that removes from the store what is no longer wanted, a little at a time: work and files
 * past their retention, work that a user removed, and what an upload that failed left behind. */
#pragma once

#include "queue/quotas.h"
#include "store/store.h"

struct retention;

/* Borrows both. */
struct retention *retention_start(struct store *store, const struct quotas *quotas);
void retention_stop(struct retention *retention);

/* Has it look now. */
void retention_wake(struct retention *retention);
/* Has it look once the store has grown enough. */
void retention_note_growth(struct retention *retention, size_t bytes);
/* While any batch is arriving, unpublished rows may be its own, and are left alone. */
void retention_count_arrivals(struct retention *retention, int change);
