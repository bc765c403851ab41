/* Which submissions the damage in a store has reached. */
#pragma once

#include "queue/queue.h"

/* Reads all of a submission's rows, and fails with "storage_damaged" if it cannot. */
bool soundness_check(struct store *store, const struct submission *submission, struct error *error);

/* Cancels the unfinished submissions whose rows are damaged or missing. They could never end, and
 * would hold up all other work. */
void soundness_cancel_damaged(struct store *store, struct queue *queue);
