/* How much of the store each user takes, and who takes too much. */
#pragma once

#include "queue/quotas.h"
#include "store/store.h"

struct store_share {
    char user[MAX_USER_NAME + 1];
    double bytes;
    bool is_exceeded;
};

/* Lists the users who have work or files, inside a transaction. If together they take more than
 * `limit` bytes, it is divided equally, and what one does not need goes to the others. A limit of 0
 * is none. The caller frees the list. */
struct store_share *store_shares_list(struct store *store, uint64_t limit, size_t *count);
