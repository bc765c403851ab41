#include "queue/history.h"

#include <stdlib.h>
#include <string.h>

#include "base/calendar.h"
#include "base/clock.h"
#include "base/memory.h"
#include "queue/job_text.h"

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
    store = store_reader(store);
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

json_t *history_job(struct store *store, struct queue *queue, const struct submission *submission,
                    size_t index, struct error *error)
{
    struct job_text *job =
        job_text_open((struct job_source){store, queue, NULL}, submission, index, error);
    AUTO_BUFFER struct buffer text = {0};
    bool well = job;
    while (well && job_text_left(job))
        well = job_text_read(job, &text, error);
    job_text_close(job);
    return well ? json_loads(text.data, 0, NULL) : NULL;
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
    store = store_reader(store);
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
               "AND (?8 IS NULL OR instr(lower(label), lower(?8)) > 0) "                  \
               "FROM orders WHERE " indexed_test " AND number < ?1 ORDER BY number DESC", \
               WHOLE(filter->before), WHOLE(filter->batches), TEXT(filter->user),         \
               TEXT(filter->label), TEXT(filter->state), WHOLE(filter->since_ms),         \
               WHOLE(filter->until_ms), TEXT(filter->search))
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
    store = store_reader(store);
    for (*count = 0;; clock_sleep_ms(BREATH_MS)) {
        store_begin(store);
        bool more = list_some(store, &rest, submissions, room, count);
        if (!store_end(store, error))
            return false;
        if (!more)
            return true;
    }
}
