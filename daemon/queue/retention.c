#include "queue/retention.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/param.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/thread.h"
#include "queue/job_store.h"
#include "store/files.h"

enum {
    ITEMS_AT_ONCE = 200,
    GROWTH_BYTES = 1 << 20,
    MS_PER_DAY = 24 * 60 * 60 * 1000,
    /* However large the store, a user gets this long to fetch what has just ended. */
    GRACE_MS = 60 * 60 * 1000,
    /* The calendar can be set, so no sleep is trusted for longer. */
    LONGEST_SLEEP_MS = 60 * 60 * 1000,
    FAILURE_SLEEP_MS = 10000,
    BREATH_MS = 1,
};

struct retention {
    struct store *store;
    const struct quotas *quotas;
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t bell;
    bool called, stopping;
    atomic_int arrivals;
    atomic_size_t growth;
};

/* Returns whether there were any. */
static bool remove_hidden_rows(struct retention *retention)
{
    struct store *store = retention->store;
    struct submission submission = {
        .number = store_number(
            store, "SELECT number FROM orders WHERE id IS NULL AND (state = 'removed' OR ?)",
            WHOLE(retention->arrivals == 0))};
    if (!submission.number)
        return false;
    int64_t first = store_number(store, "SELECT min(number) FROM items WHERE number >= ?",
                                 WHOLE(item_number(&submission, 0)));
    int64_t end = item_number(&submission, 1 << INDEX_BITS);
    if (!first || first >= end) {
        store_change(store, "DELETE FROM orders WHERE number = ?", WHOLE(submission.number));
        return true;
    }
    end = MIN(end, first + ITEMS_AT_ONCE);
    store_change(store, "DELETE FROM items WHERE number >= ? AND number < ?", WHOLE(first),
                 WHOLE(end));
    store_change(store, "DELETE FROM outcomes WHERE item >= ? AND item < ?", WHOLE(first),
                 WHOLE(end));
    return true;
}

/* How long ended work is kept, as things stand. */
static double lifetime_ms(struct retention *retention)
{
    const struct quotas *quotas = retention->quotas;
    double lifetime = quotas->keep_days > 0 ? quotas->keep_days * MS_PER_DAY : INFINITY;
    bool too_large = quotas->keep_megabytes &&
                     store_used_bytes(retention->store) > quotas->keep_megabytes * 1000000ULL;
    return too_large ? MIN(lifetime, GRACE_MS) : lifetime;
}

/* Removes the submission that ended first or the file that was used first, whichever is due first.
 * Returns the time until then. */
static double expire_oldest(struct retention *retention)
{
    double lifetime = lifetime_ms(retention), now = (double)clock_calendar_ms();
    sqlite3_stmt *row =
        store_row(retention->store, "SELECT number, ended FROM orders WHERE +id IS NOT NULL "
                                    "AND ended IS NOT NULL ORDER BY ended LIMIT 1");
    double submission_left =
        row ? (double)sqlite3_column_int64(row, 1) + lifetime - now : MAX(lifetime, 100);
    /* A file must last from its upload until the request that names it. */
    int64_t used = files_oldest_use_ms(retention->store);
    double file_left = used ? (double)used + MAX(lifetime, GRACE_MS) - now : INFINITY;
    if (file_left <= MIN(submission_left, 0))
        files_remove_oldest(retention->store);
    else if (submission_left <= 0)
        job_store_hide(retention->store, sqlite3_column_int64(row, 0));
    return MIN(submission_left, file_left);
}

/* Returns the time until there is more to do. */
static int64_t tidy(struct retention *retention)
{
    struct error ignored; /* those who need the store say what is wrong with it */
    store_begin(retention->store);
    double pause = remove_hidden_rows(retention) ? 0 : expire_oldest(retention);
    if (!store_end(retention->store, &ignored))
        return FAILURE_SLEEP_MS;
    return (int64_t)MAX(BREATH_MS, MIN(pause, LONGEST_SLEEP_MS));
}

/* Returns false at the stop. */
static bool rest(struct retention *retention, int64_t ms)
{
    HOLD(&retention->lock);
    if (!retention->called)
        thread_wait_until(&retention->bell, &retention->lock, clock_now_ns() + ms * NS_PER_MS);
    retention->called = false;
    return !retention->stopping;
}

static void *work(void *retention)
{
    while (rest(retention, tidy(retention)))
        continue;
    return NULL;
}

struct retention *retention_start(struct store *store, const struct quotas *quotas)
{
    struct retention *retention = xcalloc(1, sizeof *retention);
    *retention = (struct retention){store, quotas, .lock = PTHREAD_MUTEX_INITIALIZER,
                                    .bell = PTHREAD_COND_INITIALIZER};
    files_sweep(store);
    thread_start(&retention->thread, work, retention);
    return retention;
}

static void ring(struct retention *retention, bool to_stop)
{
    HOLD(&retention->lock);
    retention->called = true;
    retention->stopping |= to_stop;
    pthread_cond_signal(&retention->bell);
}

void retention_stop(struct retention *retention)
{
    if (!retention)
        return;
    ring(retention, true);
    pthread_join(retention->thread, NULL);
    free(retention);
}

void retention_wake(struct retention *retention)
{
    ring(retention, false);
}

void retention_note_growth(struct retention *retention, size_t bytes)
{
    if (atomic_fetch_add(&retention->growth, bytes) + bytes < GROWTH_BYTES)
        return;
    retention->growth = 0;
    retention_wake(retention);
}

void retention_count_arrivals(struct retention *retention, int change)
{
    if (atomic_fetch_add(&retention->arrivals, change) + change == 0)
        retention_wake(retention);
}
