#include "jobs/janitor.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/param.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/thread.h"
#include "jobs/ledger.h"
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

struct janitor {
    struct store *store;
    const struct policy *policy;
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t bell;
    bool called, stopping;
    atomic_int arrivals;
    atomic_size_t growth;
};

/* Returns whether there were any. */
static bool remove_hidden_rows(struct janitor *janitor)
{
    struct store *store = janitor->store;
    struct order order = {
        .number = store_number(
            store, "SELECT number FROM orders WHERE id IS NULL AND (state = 'removed' OR ?)",
            WHOLE(janitor->arrivals == 0))};
    if (!order.number)
        return false;
    int64_t first = store_number(store, "SELECT min(number) FROM items WHERE number >= ?",
                                 WHOLE(item_number(&order, 0)));
    int64_t end = item_number(&order, 1 << INDEX_BITS);
    if (!first || first >= end) {
        store_change(store, "DELETE FROM orders WHERE number = ?", WHOLE(order.number));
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
static double lifetime_ms(struct janitor *janitor)
{
    const struct policy *policy = janitor->policy;
    double lifetime = policy->keep_days > 0 ? policy->keep_days * MS_PER_DAY : INFINITY;
    bool too_large = policy->keep_megabytes &&
                     store_used_bytes(janitor->store) > policy->keep_megabytes * 1000000ULL;
    return too_large ? MIN(lifetime, GRACE_MS) : lifetime;
}

/* Removes the order that ended first or the file that was used first, whichever is due first.
 * Returns the time until then. */
static double expire_oldest(struct janitor *janitor)
{
    double lifetime = lifetime_ms(janitor), now = (double)clock_calendar_ms();
    sqlite3_stmt *row =
        store_row(janitor->store, "SELECT number, ended FROM orders WHERE +id IS NOT NULL "
                                  "AND ended IS NOT NULL ORDER BY ended LIMIT 1");
    double order_left =
        row ? (double)sqlite3_column_int64(row, 1) + lifetime - now : MAX(lifetime, 100);
    /* A file must last from its upload until the request that names it. */
    int64_t used = files_oldest_use_ms(janitor->store);
    double file_left = used ? (double)used + MAX(lifetime, GRACE_MS) - now : INFINITY;
    if (file_left <= MIN(order_left, 0))
        files_remove_oldest(janitor->store);
    else if (order_left <= 0)
        ledger_hide(janitor->store, sqlite3_column_int64(row, 0));
    return MIN(order_left, file_left);
}

/* Returns the time until there is more to do. */
static int64_t tidy(struct janitor *janitor)
{
    struct error ignored; /* those who need the store say what is wrong with it */
    store_begin(janitor->store);
    double pause = remove_hidden_rows(janitor) ? 0 : expire_oldest(janitor);
    if (!store_end(janitor->store, &ignored))
        return FAILURE_SLEEP_MS;
    return (int64_t)MAX(BREATH_MS, MIN(pause, LONGEST_SLEEP_MS));
}

/* Returns false at the stop. */
static bool rest(struct janitor *janitor, int64_t ms)
{
    HOLD(&janitor->lock);
    if (!janitor->called)
        thread_wait_until(&janitor->bell, &janitor->lock, clock_now_ns() + ms * NS_PER_MS);
    janitor->called = false;
    return !janitor->stopping;
}

static void *work(void *janitor)
{
    while (rest(janitor, tidy(janitor)))
        continue;
    return NULL;
}

struct janitor *janitor_start(struct store *store, const struct policy *policy)
{
    struct janitor *janitor = xcalloc(1, sizeof *janitor);
    *janitor = (struct janitor){store, policy, .lock = PTHREAD_MUTEX_INITIALIZER,
                                .bell = PTHREAD_COND_INITIALIZER};
    files_sweep(store);
    thread_start(&janitor->thread, work, janitor);
    return janitor;
}

static void ring(struct janitor *janitor, bool to_stop)
{
    HOLD(&janitor->lock);
    janitor->called = true;
    janitor->stopping |= to_stop;
    pthread_cond_signal(&janitor->bell);
}

void janitor_stop(struct janitor *janitor)
{
    if (!janitor)
        return;
    ring(janitor, true);
    pthread_join(janitor->thread, NULL);
    free(janitor);
}

void janitor_call(struct janitor *janitor)
{
    ring(janitor, false);
}

void janitor_note_growth(struct janitor *janitor, size_t bytes)
{
    if (atomic_fetch_add(&janitor->growth, bytes) + bytes < GROWTH_BYTES)
        return;
    janitor->growth = 0;
    janitor_call(janitor);
}

void janitor_count_arrivals(struct janitor *janitor, int change)
{
    if (atomic_fetch_add(&janitor->arrivals, change) + change == 0)
        janitor_call(janitor);
}
