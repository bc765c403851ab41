#include "queue/retention.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/param.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/thread.h"
#include "queue/soundness.h"
#include "queue/store_shares.h"
#include "store/examination.h"
#include "store/files.h"

enum {
    ITEMS_AT_ONCE = 200,
    BYTES_AT_ONCE = 1 << 20,
    GROWTH_BYTES = 1 << 20,
    MS_PER_DAY = 24 * 60 * 60 * 1000,
    /* However large the store, a user gets this long to fetch what has just ended. */
    GRACE_MS = 60 * 60 * 1000,
    /* The calendar can be set, so no sleep is trusted for longer. */
    LONGEST_SLEEP_MS = 60 * 60 * 1000,
    FAILURE_SLEEP_MS = 10000,
    BREATH_MS = 1,
    /* Between searches for damaged work, which read all that is unfinished. */
    SEARCH_PAUSE_MS = 2000,
};

/* Of submissions. */
struct numbers {
    int64_t *items;
    size_t count;
};

struct retention {
    struct store *store;
    struct queue *queue;
    const struct quotas *quotas;
    pthread_t thread;
    pid_t thread_id;
    pthread_mutex_t lock; /* taken after the store's */
    pthread_cond_t bell;
    bool called, stopping;
    struct numbers held;
    struct numbers awaited; /* those of them that are due */
    atomic_int arrivals;
    atomic_size_t growth;
    atomic_bool suspects_damage;
    /* The thread's own. */
    struct numbers damaged;
    int64_t next_search_ns;
};

/* The submission or file to remove next. */
struct removal {
    double ms_left;
    int64_t submission; /* 0 for the user's oldest file */
    const char *user;
};

static int64_t *find_number(const struct numbers *numbers, int64_t number)
{
    for (size_t i = 0; i < numbers->count; i++)
        if (numbers->items[i] == number)
            return &numbers->items[i];
    return NULL;
}

/* Returns whether it was there. */
static bool remove_number(struct numbers *numbers, int64_t number)
{
    int64_t *place = find_number(numbers, number);
    if (place)
        *place = numbers->items[--numbers->count];
    return place;
}

static bool must_stay(struct retention *retention, int64_t submission)
{
    HOLD(&retention->lock);
    if (!find_number(&retention->held, submission))
        return find_number(&retention->damaged, submission);
    if (!find_number(&retention->awaited, submission))
        *APPEND(retention->awaited.items, retention->awaited.count) = submission;
    return true;
}

static void remove_some_rows(struct store *store, int64_t number, int64_t item_bytes)
{
    struct submission submission = {.number = number};
    int64_t first = store_number(store, "SELECT min(number) FROM items WHERE number >= ?",
                                 WHOLE(item_number(&submission, 0)));
    int64_t end = item_number(&submission, 1 << INDEX_BITS);
    if (!first || first >= end) {
        store_change(store, "DELETE FROM orders WHERE number = ?", WHOLE(number));
        return;
    }
    end = MIN(end, first + MIN(ITEMS_AT_ONCE, 1 + BYTES_AT_ONCE / MAX(item_bytes, 1)));
    store_change(store, "DELETE FROM items WHERE number >= ? AND number < ?", WHOLE(first),
                 WHOLE(end));
    store_change(store, "DELETE FROM outcomes WHERE item >= ? AND item < ?", WHOLE(first),
                 WHOLE(end));
}

/* Ends a transaction that worked on a submission, or on none if that is 0. One that is damaged is
 * passed over from now on. Returns the time until there is more to do. */
static double end_step(struct retention *retention, int64_t submission)
{
    struct error error; /* those who need the store say what is wrong with it */
    if (store_end(retention->store, &error))
        return 0;
    if (!store_is_damage(&error))
        return FAILURE_SLEEP_MS;
    if (!submission)
        return INFINITY;
    log_warning("damage to the store keeps the rows of order %lld from being removed",
                (long long)submission);
    *APPEND(retention->damaged.items, retention->damaged.count) = submission;
    return 0;
}

/* Returns whether there were any, and then sets the pause. */
static bool remove_hidden_rows(struct retention *retention, double *pause)
{
    struct store *store = retention->store;
    store_begin(store);
    sqlite3_stmt *rows = store_rows(store,
                                    "SELECT number, bytes / max(total, 1) FROM orders "
                                    "WHERE id IS NULL AND (state = 'removed' OR ?)",
                                    WHOLE(retention->arrivals == 0));
    int64_t number;
    do
        number = sqlite3_column_int64(store_next(store, rows), 0);
    while (number && must_stay(retention, number));
    if (number)
        remove_some_rows(store, number, sqlite3_column_int64(rows, 1));
    *pause = end_step(retention, number);
    return number;
}

static double lifetime_ms(const struct quotas *quotas)
{
    return quotas->keep_days > 0 ? quotas->keep_days * MS_PER_DAY : INFINITY;
}

/* Replaces `first` with the user's oldest submission or file, if that is due sooner. */
static void consider_user(struct retention *retention, const struct store_share *share,
                          struct removal *first)
{
    struct store *store = store_reader(retention->store);
    double lifetime = MIN(lifetime_ms(retention->quotas), share->is_exceeded ? GRACE_MS : INFINITY);
    double now = (double)clock_calendar_ms();
    sqlite3_stmt *rows =
        store_rows(store,
                   "SELECT number, ended FROM orders INDEXED BY orders_by_age WHERE user = ? "
                   "AND ended IS NOT NULL AND id IS NOT NULL ORDER BY ended",
                   TEXT(share->user));
    int64_t number;
    do
        number = sqlite3_column_int64(store_next(store, rows), 0);
    while (number && find_number(&retention->damaged, number));
    double left = number ? (double)sqlite3_column_int64(rows, 1) + lifetime - now : INFINITY;
    if (left < first->ms_left)
        *first = (struct removal){left, number, share->user};
    /* A file must last from its upload until the request that names it. */
    int64_t used = files_oldest_use_ms(store, share->user);
    left = used ? (double)used + MAX(lifetime, GRACE_MS) - now : INFINITY;
    if (left < first->ms_left)
        *first = (struct removal){left, 0, share->user};
}

/* Removes the submission or the file that is due first. Returns the time until there is more. */
static double expire_oldest(struct retention *retention)
{
    struct store *store = retention->store, *reader = store_reader(store);
    struct removal first = {.ms_left = MAX(lifetime_ms(retention->quotas), 100)};
    size_t count;
    struct error error;
    store_begin(reader);
    AUTO_FREE struct store_share *shares =
        store_shares_list(reader, retention->quotas->keep_megabytes * 1000000ULL, &count);
    for (size_t i = 0; i < count; i++)
        consider_user(retention, &shares[i], &first);
    if (!store_end(reader, &error) && !store_is_damage(&error))
        return FAILURE_SLEEP_MS;
    if (first.ms_left > 0)
        return first.ms_left;
    store_begin(store);
    if (first.submission)
        job_store_hide(store, first.submission);
    else
        files_remove_oldest(store, first.user);
    return end_step(retention, first.submission);
}

/* Returns the time until there is more to do. */
static int64_t tidy(struct retention *retention)
{
    if (clock_now_ns() >= retention->next_search_ns &&
        atomic_exchange(&retention->suspects_damage, false)) {
        soundness_cancel_damaged(retention->store, retention->queue);
        retention->next_search_ns = clock_now_ns() + SEARCH_PAUSE_MS * NS_PER_MS;
    }
    double pause;
    if (!remove_hidden_rows(retention, &pause))
        pause = expire_oldest(retention);
    return (int64_t)MAX(
        BREATH_MS, MIN(pause, retention->suspects_damage ? SEARCH_PAUSE_MS : LONGEST_SLEEP_MS));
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

static void suspect_damage(void *context)
{
    struct retention *retention = context;
    if (gettid() == retention->thread_id)
        return;
    retention->suspects_damage = true;
    retention_wake(retention);
}

static void *work(void *context)
{
    struct retention *retention = context;
    retention->thread_id = gettid();
    store_on_damage(retention->store, suspect_damage, retention);
    store_examine(retention->store);
    while (rest(retention, tidy(retention)))
        continue;
    store_on_damage(retention->store, NULL, NULL);
    return NULL;
}

struct retention *retention_start(struct store *store, struct queue *queue,
                                  const struct quotas *quotas)
{
    struct retention *retention = xcalloc(1, sizeof *retention);
    /* A recovered store may lack rows of unfinished work. */
    *retention = (struct retention){store,
                                    queue,
                                    quotas,
                                    .lock = PTHREAD_MUTEX_INITIALIZER,
                                    .bell = PTHREAD_COND_INITIALIZER,
                                    .suspects_damage = true};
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
    free(retention->held.items);
    free(retention->awaited.items);
    free(retention->damaged.items);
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

void retention_hold(struct retention *retention, int64_t submission)
{
    HOLD(&retention->lock);
    *APPEND(retention->held.items, retention->held.count) = submission;
}

void retention_release(struct retention *retention, int64_t submission)
{
    pthread_mutex_lock(&retention->lock);
    remove_number(&retention->held, submission);
    bool is_awaited = remove_number(&retention->awaited, submission);
    pthread_mutex_unlock(&retention->lock);
    if (is_awaited)
        retention_wake(retention);
}
