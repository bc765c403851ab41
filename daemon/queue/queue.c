#include "queue/queue.h"

#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/param.h>

#include "base/memory.h"
#include "base/thread.h"
#include "queue/item_search.h"

enum {
    STORE_RETRY_MS = 250
};

struct waiter {
    int64_t submission, item; /* it is woken at the end of either */
    const atomic_bool *abandoned;
    pthread_cond_t woken;
    LIST_ENTRY(waiter) neighbours;
};

/* The lock is taken before the store's. */
struct queue {
    struct store *store;
    const struct quotas *quotas;
    struct slots slots;
    pthread_mutex_t lock;
    pthread_cond_t closing;
    struct fair_share fair_share;
    LIST_HEAD(, waiter) waiters;
    uint64_t retry_turn;
    bool stalled, closed;
};

static void resume_submissions(struct queue *queue)
{
    struct store *store = queue->store;
    sqlite3_stmt *rows = store_rows(store, "SELECT " SUBMISSION_COLUMNS
                                           " FROM orders WHERE ended IS NULL AND id IS NOT NULL "
                                           "ORDER BY number");
    for (struct submission submission;
         job_store_read_submission(store_next(store, rows), &submission);)
        fair_share_add(&queue->fair_share, &submission);
}

/* The daemon can do without this and the next, as it must on a full disk. */
static void note_interruptions(struct store *store)
{
    struct error error;
    store_begin(store);
    store_change(store, "UPDATE orders SET state = 'queued' "
                        "WHERE ended IS NULL AND state = 'running' AND kind != 'batch'");
    if (!store_end(store, &error))
        log_warning("%s", error.detail);
}

void queue_note_crash(struct queue *queue, volatile int64_t *cells, size_t count)
{
    struct error error;
    store_begin(queue->store);
    for (volatile int64_t *cell = cells; cell < cells + count; cell++) {
        if (*cell)
            store_change(queue->store, "UPDATE items SET crashes = crashes + 1 WHERE number = ?",
                         WHOLE(*cell));
        *cell = 0;
    }
    if (!store_end(queue->store, &error))
        log_warning("%s", error.detail);
}

struct queue *queue_open(struct store *store, const struct quotas *quotas, struct slot_pool *pools,
                         size_t pool_count, struct error *error)
{
    struct queue *queue = xcalloc(1, sizeof *queue);
    *queue = (struct queue){store,
                            quotas,
                            {pools, .pool_count = pool_count},
                            .lock = PTHREAD_MUTEX_INITIALIZER,
                            .closing = PTHREAD_COND_INITIALIZER};
    for (size_t i = 0; i < pool_count; i++)
        pools[i].has_work = (pthread_cond_t)PTHREAD_COND_INITIALIZER;
    fair_share_init(&queue->fair_share);
    note_interruptions(store);
    store_begin(store);
    resume_submissions(queue);
    if (store_end(store, error))
        return queue;
    queue_free(queue);
    return NULL;
}

void queue_close(struct queue *queue)
{
    HOLD(&queue->lock);
    queue->closed = true;
    struct waiter *waiter;
    LIST_FOREACH (waiter, &queue->waiters, neighbours)
        pthread_cond_signal(&waiter->woken);
    pthread_cond_broadcast(&queue->closing);
    for (size_t i = 0; i < queue->slots.pool_count; i++)
        pthread_cond_broadcast(&queue->slots.pools[i].has_work);
}

/* One thread of each is enough, since one that takes an item wakes the next. */
static void wake_pools(struct queue *queue, bool measuring, bool predicting)
{
    for (size_t i = 0; i < queue->slots.pool_count; i++)
        if (queue->slots.pools[i].lane == LANE_PREDICTION ? predicting : measuring)
            pthread_cond_signal(&queue->slots.pools[i].has_work);
}

void queue_free(struct queue *queue)
{
    if (queue)
        fair_share_free(&queue->fair_share);
    free(queue);
}

static bool check_limit(size_t held, size_t more, uint32_t limit, const char *what,
                        struct error *error)
{
    return held + more <= limit ||
           error_set(error, "queue_full",
                     "you have %zu unfinished %s, and a user may have %u; wait, or cancel some",
                     held, what, limit);
}

static bool has_room(const struct queue *queue, const struct submission *submission, size_t items,
                     struct error *error)
{
    const struct quotas *quotas = queue->quotas;
    struct load load = fair_share_load(&queue->fair_share, submission->user);
    if (queue->closed)
        return error_set(error, "shutting_down", "the daemon is stopping");
    if (submission->kind != SUBMISSION_BATCH)
        return check_limit(load.jobs, 1, quotas->queued_jobs, "jobs", error);
    return check_limit(load.batches, 1, quotas->queued_batches, "batches", error) &&
           check_limit(load.items, items, quotas->queued_items, "items in batches", error);
}

bool queue_has_room(struct queue *queue, const struct submission *submission, size_t items,
                    struct error *error)
{
    HOLD(&queue->lock);
    return has_room(queue, submission, items, error);
}

bool queue_recall(struct queue *queue, const struct idempotency *idempotency,
                  struct submission *submission, bool *found, struct error *error)
{
    *found = false;
    if (!idempotency->key)
        return true;
    struct submission earlier;
    bool same = false;
    store_begin(queue->store);
    *found = job_store_recall(queue->store, submission->user, idempotency, &earlier, &same);
    if (!store_end(queue->store, error))
        return false;
    if (*found && (!same || earlier.kind != submission->kind))
        return error_set(error, "idempotency_conflict",
                         "this Idempotency-Key made %s, from another request; choose a new key",
                         earlier.id);
    if (*found)
        *submission = earlier;
    return true;
}

bool queue_admit(struct queue *queue, struct submission *submission, const struct arrival *arrival,
                 struct error *error)
{
    HOLD(&queue->lock);
    bool found;
    if (!queue_recall(queue, &arrival->idempotency, submission, &found, error))
        return false;
    if (found)
        return true;
    if (!has_room(queue, submission, submission->counts.total + arrival->count, error))
        return false;
    store_begin(queue->store);
    store_require_room(queue->store, 0);
    job_store_add(queue->store, submission, arrival->items, arrival->count);
    job_store_publish(queue->store, submission, &arrival->idempotency, arrival->label,
                      arrival->defaults);
    if (!store_end(queue->store, error))
        return false;
    if (!submission_has_ended(submission))
        fair_share_add(&queue->fair_share, submission);
    wake_pools(queue, submission->kind != SUBMISSION_PREDICTION,
               submission->kind == SUBMISSION_PREDICTION || submission->kind == SUBMISSION_BATCH);
    return true;
}

/* Returns whether there is anything left to wait for. */
static bool find_awaited(struct queue *queue, const struct submission *submission, size_t from,
                         size_t end, struct waiter *waiter)
{
    const struct open_submission *open = fair_share_find(&queue->fair_share, submission);
    if (waiter->abandoned && *waiter->abandoned)
        return false;
    if (!open || queue->closed || from >= end || end <= open->submission.counts.ready)
        return false;
    if (from <= open->submission.counts.ready && end >= submission->counts.total)
        return true;
    struct error ignored; /* whoever reads the items will meet it too */
    store_begin(queue->store);
    waiter->item =
        job_store_last_waiting(queue->store, item_number(submission, from),
                               waiter->item ? waiter->item : item_number(submission, end - 1));
    return store_end(queue->store, &ignored) && waiter->item;
}

void queue_wait(struct queue *queue, const struct submission *submission, size_t from, size_t end,
                double seconds, const atomic_bool *abandoned)
{
    if (seconds <= 0)
        return;
    int64_t deadline = clock_now_ns() + (int64_t)(seconds * NS_PER_SECOND);
    struct waiter waiter = {submission->number, .abandoned = abandoned,
                            .woken = PTHREAD_COND_INITIALIZER};
    HOLD(&queue->lock);
    LIST_INSERT_HEAD(&queue->waiters, &waiter, neighbours);
    for (bool waiting = true; waiting && find_awaited(queue, submission, from, end, &waiter);)
        waiting = thread_wait_until(&waiter.woken, &queue->lock, deadline);
    LIST_REMOVE(&waiter, neighbours);
}

void queue_abandon_wait(struct queue *queue, atomic_bool *abandoned)
{
    HOLD(&queue->lock);
    *abandoned = true;
    struct waiter *waiter;
    LIST_FOREACH (waiter, &queue->waiters, neighbours)
        if (waiter->abandoned == abandoned)
            pthread_cond_signal(&waiter->woken);
}

/* Takes in a change that the store has kept, which may have ended `item` and the buffered ones. */
static void update(struct queue *queue, struct open_submission *open,
                   const struct submission *changed, int64_t item)
{
    bool ended = submission_has_ended(changed);
    struct waiter *waiter;
    LIST_FOREACH (waiter, &queue->waiters, neighbours)
        if (waiter->submission == changed->number &&
            (ended || (item && waiter->item == item) ||
             attempt_buffer_has(&open->buffer, waiter->item)))
            pthread_cond_signal(&waiter->woken);
    open->submission = *changed;
    if (ended)
        fair_share_remove(&queue->fair_share, open);
}

/* Stores the buffered attempts, which may end the submission and free `open`. */
static bool store_buffered(struct queue *queue, struct open_submission *open, struct error *error)
{
    struct submission changed = open->submission;
    store_begin(queue->store);
    attempt_buffer_write(&open->buffer, queue->store, &changed);
    if (!store_end(queue->store, error))
        return false;
    if (queue->stalled && changed.kind == SUBMISSION_BATCH)
        log_info("the store can be written again");
    queue->stalled &= changed.kind != SUBMISSION_BATCH;
    bool retries = false, predicts = false;
    for (size_t i = 0; i < open->buffer.count; i++) {
        retries |= open->buffer.attempts[i].turn != 0;
        predicts |= open->buffer.attempts[i].finding.awaits_prediction;
    }
    wake_pools(queue, retries, predicts);
    update(queue, open, &changed, 0);
    if (!submission_has_ended(&changed))
        attempt_buffer_free(&open->buffer);
    return true;
}

/* Those that are due by then. */
static bool store_due(struct queue *queue, int64_t time_ns, struct error *error)
{
    for (struct open_submission *open;
         (open = fair_share_first_due(&queue->fair_share)) && open->buffer.due_ns <= time_ns;)
        if (!store_buffered(queue, open, error))
            return false;
    return true;
}

bool queue_flush(struct queue *queue, struct error *error)
{
    HOLD(&queue->lock);
    return store_due(queue, INT64_MAX, error);
}

static void interrupt(struct queue *queue, int64_t first, int64_t last)
{
    struct slot *slot;
    LIST_FOREACH (slot, &queue->slots.held, neighbours) {
        if (*slot->current_item >= first && *slot->current_item <= last) {
            *slot->current_item = 0;
            eventfd_write(slot->interrupt, 1);
        }
    }
}

bool queue_cancel(struct queue *queue, const struct submission *submission, size_t index,
                  struct error *error)
{
    HOLD(&queue->lock);
    struct open_submission *open = fair_share_find(&queue->fair_share, submission);
    /* Cancelling must work on a full disk too. What cannot be stored is measured again, or not. */
    if (open && open->buffer.count && !store_buffered(queue, open, error))
        attempt_buffer_free(&open->buffer);
    if (!(open = fair_share_find(&queue->fair_share, submission)))
        return true;
    struct submission changed = open->submission;
    bool whole = index == WHOLE_SUBMISSION || submission->kind != SUBMISSION_BATCH;
    store_begin(queue->store);
    if (whole)
        job_store_cancel(queue->store, &changed);
    else
        job_store_cancel_item(queue->store, &changed, index);
    if (!store_end(queue->store, error))
        return false;
    int64_t first = item_number(submission, whole ? 0 : index);
    interrupt(queue, first, whole ? item_number(submission, submission->counts.total - 1) : first);
    update(queue, open, &changed, first);
    return true;
}

bool queue_is_running(struct queue *queue, const struct submission *submission, size_t index)
{
    HOLD(&queue->lock);
    const struct open_submission *open = fair_share_find(&queue->fair_share, submission);
    int64_t item = item_number(submission, index);
    return slots_have_item(&queue->slots, item) ||
           (open && attempt_buffer_has(&open->buffer, item));
}

void queue_read_progress(struct queue *queue, const struct submission *submission,
                         struct progress *progress)
{
    HOLD(&queue->lock);
    const struct slot *slot;
    LIST_FOREACH (slot, &queue->slots.held, neighbours)
        if (slot->holder.number == submission->number)
            progress_set(progress, slot->progress.step, slot->progress.done, slot->progress.total);
}

struct load queue_load(struct queue *queue)
{
    HOLD(&queue->lock);
    return fair_share_load(&queue->fair_share, NULL);
}

/* Returns false once the queue has closed. */
static bool wait_for_store(struct queue *queue, const struct error *cause)
{
    if (!queue->stalled)
        log_warning("work is paused: %s", cause->detail);
    queue->stalled = true;
    if (!queue->closed)
        thread_wait_until(&queue->closing, &queue->lock,
                          clock_now_ns() + STORE_RETRY_MS * NS_PER_MS);
    return !queue->closed;
}

/* Leaves the item's number 0 where nothing waits. */
static bool try_taking(struct queue *queue, const struct slot *slot, struct attempt *attempt,
                       struct error *error)
{
    struct item_search search = {queue->store, &queue->slots, .pool = slot->pool};
    *attempt = (struct attempt){.start_ns = clock_now_ns()};
    store_begin(queue->store);
    struct open_submission *open = fair_share_offer(&queue->fair_share, item_search_in, &search);
    if (open) {
        attempt->submission = open->submission;
        job_store_read_item(queue->store, search.found, &attempt->item);
        if (open->submission.state == SUBMISSION_QUEUED)
            job_store_set_state(queue->store, &attempt->submission, SUBMISSION_RUNNING);
    }
    if (!store_end(queue->store, error)) {
        job_store_free_item(&attempt->item);
        return false;
    }
    if (open)
        open->submission = attempt->submission;
    return true;
}

/* Gives a free slot to the attempt, if that has an item. */
static bool hold(struct queue *queue, struct slot *slot, const struct attempt *attempt)
{
    slot->is_suspect = attempt->item.crashes;
    if ((*slot->current_item = attempt->item.number))
        slots_hold(&queue->slots, slot, &attempt->submission);
    return attempt->item.number;
}

/* The threads that wait for work also see to it that buffers are stored in time. */
static void wait_for_work(struct queue *queue, struct slot_pool *pool)
{
    struct error error;
    const struct open_submission *open = fair_share_first_due(&queue->fair_share);
    if (!open)
        pthread_cond_wait(&pool->has_work, &queue->lock);
    else if (!thread_wait_until(&pool->has_work, &queue->lock, open->buffer.due_ns) &&
             !store_due(queue, clock_now_ns(), &error))
        wait_for_store(queue, &error);
}

bool queue_take(struct queue *queue, struct slot *slot, struct attempt *attempt)
{
    HOLD(&queue->lock);
    eventfd_t stale;
    eventfd_read(slot->interrupt, &stale);
    bool measures = slot->pool->lane != LANE_PREDICTION, was_suspect = slot->is_suspect;
    int64_t last_holder = slot->holder.number;
    slot_release(slot);
    while (!queue->closed) {
        struct error error;
        bool searched = try_taking(queue, slot, attempt, &error),
             found = hold(queue, slot, attempt);
        /* What the others may take depends on who holds the slots. */
        if (slot->holder.number != last_holder || was_suspect)
            wake_pools(queue, measures || was_suspect, !measures || was_suspect);
        if (found && slots_are_all_held(&queue->slots, slot->pool))
            store_due(queue, INT64_MAX, &error);
        if (found)
            return true;
        last_holder = 0;
        was_suspect = false;
        if (searched)
            wait_for_work(queue, slot->pool);
        else
            wait_for_store(queue, &error);
    }
    return false;
}

bool queue_take_another(struct queue *queue, struct slot *slot, const struct attempt *last,
                        struct attempt *attempt)
{
    HOLD(&queue->lock);
    if (!fair_share_find(&queue->fair_share, &last->submission))
        return false;
    *attempt = (struct attempt){last->submission, .start_ns = last->start_ns};
    struct store *store = queue->store;
    struct error ignored; /* the next queue_take meets it too */
    store_begin(store);
    int64_t number = job_store_next_in_lane(store, last->item.number);
    if (number && !slots_have_item(&queue->slots, number))
        job_store_read_item(store, number, &attempt->item);
    if (!store_end(store, &ignored) || attempt->item.crashes)
        job_store_free_item(&attempt->item);
    return hold(queue, slot, attempt);
}

static void end_attempt(struct slot *slot)
{
    *slot->current_item = 0;
    if (!slot->pool)
        slot_release(slot);
}

void queue_put_back(struct queue *queue, struct slot *slot)
{
    HOLD(&queue->lock);
    end_attempt(slot);
}

/* Returns whether the attempt is the item's last, with no prediction to follow. */
static bool buffer_attempt(struct queue *queue, struct open_submission *open, struct item item,
                           unsigned budget_ms, const struct outcome *outcome, const char *body)
{
    bool again = open->submission.kind == SUBMISSION_BATCH &&
                 retry_record(&item.retry, &open->noise, budget_ms, outcome);
    struct finding finding = {body, !outcome->succeeded, retry_merit(outcome),
                              outcome->awaits_prediction};
    attempt_buffer_add(&open->buffer, (struct ended_attempt){
                                          {item.number, .retry = item.retry, .merit = item.merit},
                                          finding,
                                          again ? ++queue->retry_turn : 0});
    return !again && (!finding.awaits_prediction || (finding.failed && item.retry.attempts <= 1));
}

/* A job's one attempt always is. */
static bool is_due_at_once(const struct queue *queue, const struct open_submission *open)
{
    const struct item_counts *counts = &open->submission.counts;
    return open->buffer.count &&
           (open->buffer.count >= MIN(BUFFERED_ATTEMPTS, counts->total - counts->finished) ||
            queue->closed);
}

bool queue_record(struct queue *queue, struct slot *slot, const struct attempt *attempt,
                  unsigned budget_ms, const struct outcome *outcome, const char *body)
{
    HOLD(&queue->lock);
    if (!*slot->current_item) /* it was cancelled */
        return false;
    end_attempt(slot);
    if (attempt->submission.kind == SUBMISSION_BATCH && outcome->succeeded)
        slot->pool->is_noisy = outcome->result.doubt == DOUBT_DISTURBED;
    struct open_submission *open = fair_share_find(&queue->fair_share, &attempt->submission);
    bool is_last = buffer_attempt(queue, open, attempt->item, budget_ms, outcome, body);
    if (open->buffer.count == 1 && !is_due_at_once(queue, open))
        pthread_cond_signal(&slot->pool->has_work);
    struct error error;
    while (open && is_due_at_once(queue, open) && !store_buffered(queue, open, &error) &&
           wait_for_store(queue, &error))
        open = fair_share_find(&queue->fair_share, &attempt->submission);
    return is_last;
}

bool queue_record_prediction(struct queue *queue, struct slot *slot, const struct attempt *attempt,
                             bool failed, const char *body)
{
    HOLD(&queue->lock);
    bool ended = false;
    for (bool trying = true; trying && *slot->current_item;) {
        struct open_submission *open = fair_share_find(&queue->fair_share, &attempt->submission);
        struct submission changed = open->submission;
        struct error error;
        store_begin(queue->store);
        job_store_record_prediction(queue->store, &changed, &attempt->item, failed, body);
        ended = store_end(queue->store, &error);
        if (ended)
            update(queue, open, &changed, attempt->item.number);
        trying = !ended && wait_for_store(queue, &error);
    }
    end_attempt(slot);
    return ended;
}
