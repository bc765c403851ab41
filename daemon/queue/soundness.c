#include "queue/soundness.h"

#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"

enum {
    /* After reading this much, it lets others have the store. */
    BYTES_AT_ONCE = 4 << 20,
    ROW_BYTES = 256,
    BREATH_MS = 1,
};

/* Moves `*next` past what it has read. Returns whether to go on. */
static bool read_some(struct store *store, int64_t *next, int64_t end, size_t *count)
{
    sqlite3_stmt *rows = store_rows(
        store,
        "SELECT number, ifnull(length(request), 0) + ifnull(length(body), 0) FROM items NOT "
        "INDEXED "
        "LEFT JOIN outcomes ON item = number WHERE number >= ? AND number < ? ORDER BY number",
        WHOLE(*next), WHOLE(end));
    for (int64_t bytes = 0; bytes < BYTES_AT_ONCE; (*count)++) {
        if (!store_next(store, rows))
            return false;
        *next = sqlite3_column_int64(rows, 0) + 1;
        bytes += ROW_BYTES + sqlite3_column_int64(rows, 1);
    }
    return true;
}

static bool count_items(struct store *store, const struct submission *submission, size_t *count,
                        struct error *error)
{
    int64_t next = item_number(submission, 0), end = item_number(submission, 1 << INDEX_BITS);
    for (*count = 0;; clock_sleep_ms(BREATH_MS)) {
        store_begin(store);
        bool more = read_some(store, &next, end, count);
        if (!more)
            store_number(store,
                         "SELECT count(*) FROM items INDEXED BY items_by_turn "
                         "WHERE number >> 20 = ? AND turn IS NOT NULL",
                         WHOLE(submission->number));
        if (!store_end(store, error))
            return false;
        if (!more)
            return true;
    }
}

bool soundness_check(struct store *store, const struct submission *submission, struct error *error)
{
    size_t count;
    return count_items(store_reader(store), submission, &count, error);
}

static struct submission *list_unfinished(struct store *store, size_t *count)
{
    struct submission *list = NULL;
    store_begin(store);
    sqlite3_stmt *rows = store_rows(store, "SELECT " SUBMISSION_COLUMNS
                                           " FROM orders WHERE ended IS NULL AND id IS NOT NULL");
    for (struct submission each; job_store_read_submission(store_next(store, rows), &each);)
        *APPEND(list, *count) = each;
    store_end(store, &(struct error){0});
    return list;
}

void soundness_cancel_damaged(struct store *store, struct queue *queue)
{
    struct store *reader = store_reader(store);
    size_t count = 0;
    AUTO_FREE struct submission *list = list_unfinished(reader, &count);
    for (size_t i = 0; i < count; i++) {
        size_t items;
        struct error error;
        bool is_lost = count_items(reader, &list[i], &items, &error) ? items < list[i].counts.total
                                                                     : store_is_damage(&error);
        if (is_lost && queue_cancel(queue, &list[i], WHOLE_SUBMISSION, &error))
            log_warning("cancelled %s of %s, since damage to the store has reached it", list[i].id,
                        list[i].user);
    }
}
