#include "queue/history.h"

#include <stdlib.h>
#include <string.h>

#include "base/calendar.h"
#include "base/clock.h"
#include "base/memory.h"
#include "request/batch_parser.h"

enum {
    /* A search lets go of the store this often, and for long enough that another gets it. */
    SUBMISSIONS_AT_ONCE = 2000,
    BREATH_MS = 1,
};

static bool refuse(const char *what, const char *id, struct error *error)
{
    return error_set(error, "not_found", "there is no %s %.64s", what, id);
}

/* Leaves the submission's number 0 where there is none for this user. */
static bool find(struct store *store, const struct user *user, const char *id,
                 struct submission *submission, struct error *error)
{
    store_begin(store);
    if (!job_store_find(store, id, submission) ||
        (!user->is_admin && strcmp(submission->user, user->name) != 0))
        *submission = (struct submission){0};
    return store_end(store, error);
}

bool history_find_job(struct store *store, const struct user *user, const char *id,
                      struct submission *submission, size_t *index, struct error *error)
{
    if (strspn(id, "0123456789abcdef") != JOB_ID_LENGTH || id[JOB_ID_LENGTH])
        return refuse("job", id, error);
    *index = 0;
    if (!find(store, user, id, submission, error))
        return false;
    if (submission->number)
        return true;
    AUTO_FREE char *batch = xstrndup(id, BATCH_ID_LENGTH);
    *index = strtoul(id + BATCH_ID_LENGTH, NULL, 16);
    return find(store, user, batch, submission, error) &&
           (*index < submission->counts.total || refuse("job", id, error));
}

bool history_find_batch(struct store *store, const struct user *user, const char *id,
                        struct submission *submission, struct error *error)
{
    return find(store, user, id, submission, error) &&
           (submission->kind == SUBMISSION_BATCH || refuse("batch", id, error));
}

/* An item's row, copied so that it can be parsed without holding the store. */
struct record {
    bool found, has_ended, failed, is_measured;
    char *request, *defaults, *body;
    int attempts;
    int64_t ended_ms;
};

static void record_free(struct record *record)
{
    free(record->request);
    free(record->defaults);
    free(record->body);
}

static bool read_record(struct store *store, int64_t number, struct record *record,
                        struct error *error)
{
    store_begin(store);
    sqlite3_stmt *row =
        store_row(store,
                  "SELECT turn IS NULL OR orders.ended IS NOT NULL, outcomes.failed, request, "
                  "defaults, nullif(body, ''), "
                  "attempts, coalesce(outcomes.ended, orders.ended), core FROM items "
                  "JOIN orders ON orders.number = items.number >> 20 AND id IS NOT NULL "
                  "LEFT JOIN outcomes ON item = items.number WHERE items.number = ?",
                  WHOLE(number));
    *record = (struct record){row,
                              sqlite3_column_int(row, 0),
                              sqlite3_column_int(row, 1),
                              sqlite3_column_int(row, 7) == LANE_MEASURED,
                              row_copy(row, 2),
                              row_copy(row, 3),
                              row_copy(row, 4),
                              sqlite3_column_int(row, 5),
                              sqlite3_column_int64(row, 6)};
    return store_end(store, error);
}

static enum submission_state state_of(const struct record *record, bool running)
{
    if (!record->has_ended)
        return running || record->is_measured ? SUBMISSION_RUNNING : SUBMISSION_QUEUED;
    return !record->body    ? SUBMISSION_CANCELLED
           : record->failed ? SUBMISSION_FAILED
                            : SUBMISSION_DONE;
}

static void place_in_batch(json_t *job, const struct submission *batch, size_t index, int attempts)
{
    bool is_prediction = request_only_predicts(json_object_get(job, "request"));
    json_object_update_new(
        job,
        json_pack(
            "{so ss ss sI si}", "id", json_sprintf("%s%08zx", batch->id, index), "kind",
            submission_kind_names[is_prediction ? SUBMISSION_PREDICTION : SUBMISSION_MEASUREMENT],
            "batch", batch->id, "index", (json_int_t)index, "attempts", attempts));
}

json_t *history_job(struct store *store, struct queue *queue, const struct submission *submission,
                    size_t index, struct error *error)
{
    /* In this order, so that a job is never seen to go back from running to queued as it ends. */
    bool running = queue_is_running(queue, submission, index);
    __attribute__((cleanup(record_free))) struct record record;
    if (!read_record(store, item_number(submission, index), &record, error) ||
        (!record.found && !refuse("job", submission->id, error)))
        return NULL;
    json_t *job = json_pack("{ss ss ss ss so so so}", "id", submission->id, "state",
                            submission_state_names[state_of(&record, running)], "kind",
                            submission_kind_names[submission->kind], "user", submission->user,
                            "created", calendar_view(submission->created_ms), "ended",
                            calendar_view(record.has_ended ? record.ended_ms : 0), "request",
                            batch_item_restore(record.request, record.defaults));
    if (record.has_ended && record.body)
        json_object_set_new(job, record.failed ? "error" : "result",
                            json_loads(record.body, 0, NULL));
    if (submission->kind == SUBMISSION_BATCH)
        place_in_batch(job, submission, index, record.attempts);
    return job;
}

static json_t *batch_view(const struct submission *batch, const char *label)
{
    const struct item_counts *counts = &batch->counts;
    return json_pack("{ss ss ss ss ss? so so si si si si si si si}", "id", batch->id, "state",
                     submission_state_names[batch->state], "kind",
                     submission_kind_names[batch->kind], "user", batch->user, "label", label,
                     "created", calendar_view(batch->created_ms), "ended",
                     calendar_view(batch->ended_ms), "total", (int)counts->total, "finished",
                     (int)counts->finished, "failed", (int)counts->failed, "noisy",
                     (int)counts->noisy, "cancelled", (int)counts->cancelled, "retrying",
                     (int)counts->retrying, "ready", (int)counts->ready);
}

json_t *history_batch(struct store *store, const struct submission *submission, struct error *error)
{
    struct submission now;
    store_begin(store);
    sqlite3_stmt *row =
        store_row(store, "SELECT " SUBMISSION_COLUMNS ", label FROM orders WHERE id = ?",
                  TEXT(submission->id));
    AUTO_JSON json_t *batch = job_store_read_submission(row, &now)
                                  ? batch_view(&now, row_text(row, sqlite3_column_count(row) - 1))
                                  : NULL;
    return store_end(store, error) && (batch || refuse("batch", submission->id, error))
               ? TAKE(batch)
               : NULL;
}

/* The numbers of the submissions that an index finds, and whether each passes the whole filter.
 * SQLite uses an index only for a plain test, so each that has one gets a statement of its own. */
static sqlite3_stmt *select_submissions(struct store *store, const struct filter *filter)
{
#define SELECT_WHERE(indexed_test)                                                        \
    store_rows(store,                                                                     \
               "SELECT number, id IS NOT NULL AND (kind = 'batch') = ?2 "                 \
               "AND (?3 IS NULL OR user = ?3) AND (?4 IS NULL OR label = ?4) "            \
               "AND (?5 IS NULL OR state = ?5) AND created >= ?6 AND created < ?7 "       \
               "FROM orders WHERE " indexed_test " AND number < ?1 ORDER BY number DESC", \
               WHOLE(filter->before), WHOLE(filter->batches), TEXT(filter->user),         \
               TEXT(filter->label), TEXT(filter->state), WHOLE(filter->since_ms),         \
               WHOLE(filter->until_ms))
    if (filter->label)
        return SELECT_WHERE("label = ?4");
    if (filter->batches)
        return SELECT_WHERE("kind = 'batch'");
    return filter->user ? SELECT_WHERE("user = ?3") : SELECT_WHERE("true");
}

/* Moves the filter's `before` past what it has seen. Returns whether to go on. */
static bool list_some(struct store *store, struct filter *filter, struct submission *submissions,
                      size_t room, size_t *count)
{
    sqlite3_stmt *rows = select_submissions(store, filter);
    for (int seen = 0; seen < SUBMISSIONS_AT_ONCE; seen++) {
        if (*count == room || !store_next(store, rows))
            return false;
        filter->before = sqlite3_column_int64(rows, 0);
        if (sqlite3_column_int(rows, 1))
            *count += job_store_read_submission(
                store_row(store, "SELECT " SUBMISSION_COLUMNS " FROM orders WHERE number = ?",
                          WHOLE(filter->before)),
                &submissions[*count]);
    }
    return true;
}

bool history_list(struct store *store, const struct filter *filter, struct submission *submissions,
                  size_t *count, struct error *error)
{
    struct filter rest = *filter;
    size_t room = *count;
    for (*count = 0;; clock_sleep_ms(BREATH_MS)) {
        store_begin(store);
        bool more = list_some(store, &rest, submissions, room, count);
        if (!store_end(store, error))
            return false;
        if (!more)
            return true;
    }
}
