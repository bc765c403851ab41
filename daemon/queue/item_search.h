/* Finding the item that a pool of slots should take next from a submission. */
#pragma once

#include "queue/fair_share.h"
#include "queue/slots.h"

struct item_search {
    struct store *store; /* inside a transaction */
    const struct slots *slots;
    const struct slot_pool *pool;
    const struct attempt_buffer *buffer; /* of the submission that is being searched */
    int64_t found;                       /* the item's number */
};

/* For fair_share_offer, with an item_search as the context. A quiet core is spent on retries, so
 * that results come out in order; a noisy one on first attempts, which are the shortest. */
bool item_search_in(void *search, struct open_submission *open);
