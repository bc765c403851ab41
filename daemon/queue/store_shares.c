#include "queue/store_shares.h"

#include <stdlib.h>
#include <sys/param.h>

#include "base/memory.h"

/* Indexes and half-empty pages make the database larger than its rows. Rows that wait to be removed
 * are nobody's. */
static double bytes_per_row_byte(struct store *store)
{
    double rows = (double)store_number(
        store, "SELECT (SELECT total(bytes) FROM usage) + (SELECT total(bytes) FROM orders WHERE "
               "ended IS NULL) + "
               "(SELECT total(bytes) FROM orders WHERE id IS NULL AND +ended IS NOT NULL)");
    return (double)store_database_bytes(store) / MAX(rows, 1);
}

static void mark_exceeded(struct store_share *smallest_first, size_t count, double room)
{
    for (size_t i = 0; i < count; i++) {
        double equal_part = room / (double)(count - i);
        smallest_first[i].is_exceeded = smallest_first[i].bytes > equal_part;
        room -= MIN(smallest_first[i].bytes, equal_part);
    }
}

struct store_share *store_shares_list(struct store *store, uint64_t limit, size_t *count)
{
    double scale = bytes_per_row_byte(store);
    sqlite3_stmt *rows =
        store_rows(store,
                   "SELECT user, total(bytes) AS taken FROM ("
                   "SELECT user, bytes * ?1 AS bytes FROM usage WHERE bytes > 0 UNION ALL "
                   "SELECT user, bytes * ?1 FROM orders WHERE ended IS NULL UNION ALL "
                   "SELECT user, size FROM files) GROUP BY user ORDER BY taken",
                   REAL(scale));
    struct store_share *shares = NULL;
    for (*count = 0; store_next(store, rows);) {
        struct store_share *share = APPEND(shares, *count);
        snprintf(share->user, sizeof share->user, "%s", row_text(rows, 0));
        share->bytes = sqlite3_column_double(rows, 1);
    }
    if (limit)
        mark_exceeded(shares, *count, (double)limit);
    return shares;
}
