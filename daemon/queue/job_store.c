#include "queue/job_store.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"

/* An untried item's turn is its index. */
static const int64_t FIRST_RETRY_TURN = 1 << INDEX_BITS;

bool job_store_read_submission(sqlite3_stmt *row, struct submission *submission)
{
    /* A damaged row can hold anything. */
    if (submission_find_name(submission_kind_names, row_text(row, 2)) < 0 ||
        submission_find_name(submission_state_names, row_text(row, 3)) < 0)
        return false;
    *submission =
        (struct submission){.number = sqlite3_column_int64(row, 0),
                            .kind = submission_find_name(submission_kind_names, row_text(row, 2)),
                            .state = submission_find_name(submission_state_names, row_text(row, 3)),
                            .created_ms = sqlite3_column_int64(row, 5),
                            .ended_ms = sqlite3_column_int64(row, 6),
                            .counts = {sqlite3_column_int(row, 7), sqlite3_column_int(row, 8),
                                       sqlite3_column_int(row, 9), sqlite3_column_int(row, 10),
                                       sqlite3_column_int(row, 11), sqlite3_column_int(row, 12),
                                       sqlite3_column_int(row, 13)}};
    snprintf(submission->id, sizeof submission->id, "%s", row_text(row, 1));
    snprintf(submission->user, sizeof submission->user, "%s", row_text(row, 4));
    return true;
}

bool job_store_find(struct store *store, const char *id, struct submission *submission)
{
    return job_store_read_submission(
        store_row(store, "SELECT " SUBMISSION_COLUMNS " FROM orders WHERE id = ?", TEXT(id)),
        submission);
}

bool job_store_recall(struct store *store, const char *user, const struct idempotency *idempotency,
                      struct submission *submission, bool *same)
{
    sqlite3_stmt *row =
        store_row(store,
                  "SELECT " SUBMISSION_COLUMNS
                  ", digest = ? FROM orders WHERE user = ? AND idempotency_key = ?",
                  BYTES(idempotency->digest, DIGEST_BYTES), TEXT(user), TEXT(idempotency->key));
    *same = sqlite3_column_int(row, sqlite3_column_count(row) - 1);
    return job_store_read_submission(row, submission);
}

static void put_outcome(struct store *store, int64_t item, struct retry retry,
                        struct finding finding)
{
    store_change(store,
                 "INSERT OR REPLACE INTO outcomes(item, ended, attempts, patience_ms, spent_ms, "
                 "inherent_doubts, merit, failed, body) VALUES(?, ?, ?, ?, ?, ?, ?, ?, ?)",
                 WHOLE(item), WHOLE(clock_calendar_ms()), WHOLE(retry.attempts),
                 WHOLE(retry.patience_ms), WHOLE(retry.spent_ms), WHOLE(retry.inherent_doubts),
                 REAL(finding.merit), WHOLE(finding.failed), TEXT(finding.body));
}

static void add_item(struct store *store, struct submission *submission,
                     const struct new_item *item)
{
    struct item_counts *counts = &submission->counts;
    size_t index = counts->total++;
    store_change(store, "INSERT INTO items(number, core, turn, request) VALUES(?, ?, ?, ?)",
                 WHOLE(item_number(submission, index)), WHOLE(item->lane),
                 item->refusal ? TEXT(NULL) : WHOLE(index), TEXT(item->request));
    if (!item->refusal)
        return;
    put_outcome(store, item_number(submission, index), (struct retry){0},
                (struct finding){item->refusal, true, .merit = MERIT_OF_FAILURE});
    counts->finished++;
    counts->failed++;
    counts->ready += counts->ready == index;
}

void job_store_add(struct store *store, struct submission *submission, const struct new_item *items,
                   size_t count)
{
    if (!submission->number) {
        store_change(store,
                     "INSERT INTO orders(kind, user, created, state) VALUES(?, ?, ?, 'arriving')",
                     TEXT(submission_kind_names[submission->kind]), TEXT(submission->user),
                     WHOLE(submission->created_ms));
        submission->number = store_number(store, "SELECT last_insert_rowid()");
    }
    for (size_t i = 0; i < count; i++)
        add_item(store, submission, &items[i]);
}

void job_store_save(struct store *store, struct submission *submission)
{
    const struct item_counts *counts = &submission->counts;
    if (counts->finished == counts->total && !submission_has_ended(submission))
        submission->state = submission->kind != SUBMISSION_BATCH && counts->failed
                                ? SUBMISSION_FAILED
                                : SUBMISSION_DONE;
    if (submission_has_ended(submission))
        submission->ended_ms = clock_calendar_ms();
    store_change(store,
                 "UPDATE orders SET state = ?, ended = nullif(?, 0), total = ?, finished = ?, "
                 "failed = ?, noisy = ?, cancelled = ?, retrying = ?, ready = ? WHERE number = ?",
                 TEXT(submission_state_names[submission->state]), WHOLE(submission->ended_ms),
                 WHOLE(counts->total), WHOLE(counts->finished), WHOLE(counts->failed),
                 WHOLE(counts->noisy), WHOLE(counts->cancelled), WHOLE(counts->retrying),
                 WHOLE(counts->ready), WHOLE(submission->number));
}

void job_store_publish(struct store *store, struct submission *submission,
                       const struct idempotency *idempotency, const char *label,
                       const char *defaults)
{
    store_change(store,
                 "UPDATE orders SET id = ?, idempotency_key = ?, digest = ?, label = ?, "
                 "defaults = ? WHERE number = ?",
                 TEXT(submission->id), TEXT(idempotency->key),
                 BYTES(idempotency->key ? idempotency->digest : NULL, DIGEST_BYTES), TEXT(label),
                 TEXT(defaults), WHOLE(submission->number));
    job_store_save(store, submission);
}

void job_store_set_state(struct store *store, struct submission *submission,
                         enum submission_state state)
{
    submission->state = state;
    job_store_save(store, submission);
}

sqlite3_stmt *job_store_waiting(struct store *store, const struct submission *submission, int lane,
                                bool retries_only)
{
    return store_rows(store,
                      "SELECT number FROM items INDEXED BY items_by_turn "
                      "WHERE number >> 20 = ? AND core = ? AND turn >= ? ORDER BY turn",
                      WHOLE(submission->number), WHOLE(lane),
                      WHOLE(retries_only ? FIRST_RETRY_TURN : 0));
}

unsigned job_store_count_crashes(struct store *store, int64_t number)
{
    return store_number(store, "SELECT crashes FROM items WHERE number = ?", WHOLE(number));
}

int64_t job_store_next_in_lane(struct store *store, int64_t number)
{
    return store_number(
        store,
        "SELECT number FROM items INDEXED BY items_by_turn "
        "WHERE number >> 20 = ?1 >> 20 "
        "AND core = (SELECT core FROM items WHERE number = ?1) "
        "AND turn > (SELECT turn FROM items WHERE number = ?1) ORDER BY turn LIMIT 1",
        WHOLE(number));
}

int64_t job_store_last_waiting(struct store *store, int64_t first, int64_t last)
{
    return store_number(store,
                        "SELECT number FROM items NOT INDEXED WHERE number BETWEEN ? AND ? "
                        "AND turn IS NOT NULL ORDER BY number DESC LIMIT 1",
                        WHOLE(first), WHOLE(last));
}

int job_store_next_lane(struct store *store, const struct submission *submission, int lane)
{
    sqlite3_stmt *row = store_row(store,
                                  "SELECT core FROM items INDEXED BY items_by_turn "
                                  "WHERE number >> 20 = ? AND core > ? AND turn IS NOT NULL "
                                  "ORDER BY core LIMIT 1",
                                  WHOLE(submission->number), WHOLE(lane));
    return row ? sqlite3_column_int(row, 0) : NO_LANE;
}

void job_store_read_item(struct store *store, int64_t number, struct item *item)
{
    sqlite3_stmt *row =
        store_row(store,
                  "SELECT request, defaults, crashes, patience_ms, spent_ms, attempts, "
                  "inherent_doubts, merit, iif(core = ?, body, NULL), core FROM items "
                  "JOIN orders ON orders.number = items.number "
                  ">> 20 LEFT JOIN outcomes ON item = items.number WHERE items.number = ?",
                  WHOLE(LANE_MEASURED), WHOLE(number));
    *item = (struct item){number,
                          row_copy(row, 0),
                          row_copy(row, 1),
                          sqlite3_column_int(row, 2),
                          {sqlite3_column_int(row, 3), sqlite3_column_int(row, 4),
                           sqlite3_column_int(row, 5), sqlite3_column_int(row, 6)},
                          sqlite3_column_double(row, 7),
                          row_copy(row, 8),
                          sqlite3_column_int(row, 9)};
}

void job_store_free_item(struct item *item)
{
    free(item->request);
    free(item->defaults);
    free(item->measurement);
    *item = (struct item){0};
}

static void end_item(struct store *store, struct submission *submission, int64_t number)
{
    struct item_counts *counts = &submission->counts;
    store_change(store, "UPDATE items SET turn = NULL WHERE number = ?", WHOLE(number));
    counts->finished++;
    if (item_index(number) != counts->ready)
        return;
    int64_t next = store_number(store,
                                "SELECT number FROM items NOT INDEXED WHERE number BETWEEN ? AND ? "
                                "AND turn IS NOT NULL ORDER BY number LIMIT 1",
                                WHOLE(number), WHOLE(item_number(submission, counts->total - 1)));
    counts->ready = next ? item_index(next) : counts->total;
}

void job_store_record(struct store *store, struct submission *submission, const struct item *item,
                      struct finding finding, uint64_t turn)
{
    struct retry retry = item->retry;
    bool is_first = retry.attempts <= 1;
    if (is_first || finding.merit > item->merit) {
        put_outcome(store, item->number, retry, finding);
    } else {
        store_change(store,
                     "UPDATE outcomes SET ended = ?, attempts = ?, patience_ms = ?, spent_ms = ?, "
                     "inherent_doubts = ? WHERE item = ?",
                     WHOLE(clock_calendar_ms()), WHOLE(retry.attempts), WHOLE(retry.patience_ms),
                     WHOLE(retry.spent_ms), WHOLE(retry.inherent_doubts), WHOLE(item->number));
        finding =
            (struct finding){.merit = item->merit, .awaits_prediction = finding.awaits_prediction};
    }
    submission->counts.retrying += is_first;
    if (turn) {
        store_change(store, "UPDATE items SET turn = ? WHERE number = ?",
                     WHOLE(FIRST_RETRY_TURN + turn), WHOLE(item->number));
    } else if (finding.awaits_prediction && !finding.failed) {
        submission->counts.retrying--;
        store_change(store, "UPDATE items SET core = ?, turn = ? WHERE number = ?",
                     WHOLE(LANE_MEASURED), WHOLE(item_index(item->number)), WHOLE(item->number));
    } else {
        submission->counts.retrying--;
        submission->counts.failed += finding.failed;
        submission->counts.noisy += !finding.failed && finding.merit < MERIT_OF_TRUST;
        end_item(store, submission, item->number);
    }
}

void job_store_record_prediction(struct store *store, struct submission *submission,
                                 const struct item *item, bool failed, const char *body)
{
    struct retry retry = item->measurement ? item->retry : (struct retry){.attempts = 1};
    double merit = item->measurement ? item->merit : failed ? MERIT_OF_FAILURE : MERIT_OF_TRUST;
    put_outcome(store, item->number, retry, (struct finding){body, failed, .merit = merit});
    submission->counts.failed += failed;
    submission->counts.noisy += !failed && merit < MERIT_OF_TRUST;
    end_item(store, submission, item->number);
    job_store_save(store, submission);
}

/* Of the items from `first` to `last` that lack only their prediction, those with less merit. */
static size_t count_measured(struct store *store, int64_t first, int64_t last, double merit)
{
    return store_number(store,
                        "SELECT count(*) FROM items INDEXED BY items_by_turn "
                        "JOIN outcomes ON item = number WHERE number >> 20 = ? AND core = ? "
                        "AND turn BETWEEN ? AND ? AND merit < ?",
                        WHOLE(first >> INDEX_BITS), WHOLE(LANE_MEASURED), WHOLE(item_index(first)),
                        WHOLE(item_index(last)), REAL(merit));
}

/* The items' rows stay as they are, so that this takes no longer for a large batch: in an ended
 * order, every item has ended. Those that were being retried all have a noisy result. */
void job_store_cancel(struct store *store, struct submission *submission)
{
    struct item_counts *counts = &submission->counts;
    int64_t first = item_number(submission, 0), last = item_number(submission, counts->total - 1);
    counts->noisy += counts->retrying + count_measured(store, first, last, MERIT_OF_TRUST);
    counts->cancelled += counts->total - counts->finished - counts->retrying -
                         count_measured(store, first, last, INFINITY);
    counts->retrying = 0;
    counts->ready = counts->finished = counts->total;
    job_store_set_state(store, submission, SUBMISSION_CANCELLED);
}

void job_store_cancel_item(struct store *store, struct submission *submission, size_t index)
{
    int64_t number = item_number(submission, index);
    if (!job_store_last_waiting(store, number, number))
        return;
    bool was_tried = store_number(store, "SELECT 1 FROM outcomes WHERE item = ?", WHOLE(number));
    bool was_retrying = was_tried && !count_measured(store, number, number, INFINITY);
    submission->counts.retrying -= was_retrying;
    submission->counts.noisy +=
        was_retrying + count_measured(store, number, number, MERIT_OF_TRUST);
    submission->counts.cancelled += !was_tried;
    if (!was_tried)
        put_outcome(store, number, (struct retry){0}, (struct finding){.body = ""});
    end_item(store, submission, number);
    job_store_save(store, submission);
}

void job_store_hide(struct store *store, int64_t number)
{
    store_change(store,
                 "UPDATE orders SET id = NULL, idempotency_key = NULL, state = 'removed' "
                 "WHERE number = ?",
                 WHOLE(number));
}
