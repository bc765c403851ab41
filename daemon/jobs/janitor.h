/* A thread that removes from the store what is no longer wanted, a little at a time: work and files
 * past their retention, work that a user removed, and what an upload that failed left behind. */
#pragma once

#include "jobs/policy.h"
#include "store/store.h"

struct janitor;

/* Borrows both. */
struct janitor *janitor_start(struct store *store, const struct policy *policy);
void janitor_stop(struct janitor *janitor);

/* Has it look now. */
void janitor_call(struct janitor *janitor);
/* Has it look once the store has grown enough. */
void janitor_note_growth(struct janitor *janitor, size_t bytes);
/* While any batch is arriving, unpublished rows may be its own, and are left alone. */
void janitor_count_arrivals(struct janitor *janitor, int change);
