#include "queue/job_text.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/calendar.h"
#include "request/batch_parser.h"
#include "store/stored_json.h"

enum {
    PIECE_BYTES = 64 << 10,
    /* SQLite reaches each piece by walking from the value's start, so there must be few. */
    MOST_PIECES = 8,
};

static const char LOST[] =
    "{\"code\":\"storage_damaged\",\"detail\":\"this job was lost to damage in the daemon's store; "
    "send it again, and tell the administrator\"}";

/* Stored JSON, and then text that is in memory. Either may be empty. */
struct section {
    struct stored_json stored;
    struct buffer text;
};

enum {
    SECTION_HEAD,
    SECTION_REQUEST,
    SECTION_OUTCOME,
    SECTION_COUNT,
};

struct job_text {
    struct job_source source;
    int64_t submission;
    bool has_ended;
    struct section sections[SECTION_COUNT];
    size_t section, offset; /* of the next piece */
    size_t left;
};

/* What the rows say of an item. */
struct record {
    bool is_listed; /* its submission has not been removed */
    bool is_lost, is_finished, has_ended, is_measured, only_predicts, has_body, failed;
    int attempts;
    int64_t ended_ms;
};

static void append_json(struct buffer *text, const json_t *value)
{
    AUTO_FREE char *dump = json_dumps(value, JSON_COMPACT | JSON_DIGITS | JSON_ENCODE_ANY);
    buffer_printf(text, "%s", dump ? dump : "null");
}

/* Appends the defaults that a long request lacks, in place of its closing brace. Returns false
 * where that would not give the whole request. */
static bool add_defaults(struct section *section, json_t *own, json_t *whole)
{
    AUTO_JSON json_t *added = json_copy(whole);
    const char *name;
    json_t *value;
    json_object_foreach (own, name, value) {
        if (value != json_object_get(whole, name))
            return false;
        json_object_del(added, name);
    }
    if (!json_object_size(added))
        return true;
    section->stored.size--;
    append_json(&section->text, added);
    section->text.data[0] = ',';
    return true;
}

/* The store's lock keeps this to one long request at a time. */
static void complete_request(const char *stored, const char *defaults, struct section *section,
                             struct record *record)
{
    AUTO_JSON json_t *own = json_loads(stored, JSON_DECODE_ANY, NULL);
    AUTO_JSON json_t *shared = defaults ? json_loads(defaults, 0, NULL) : NULL;
    AUTO_JSON json_t *whole = batch_item_complete(own, shared);
    record->only_predicts = request_only_predicts(whole);
    if (section->stored.size > SHORT_JSON_BYTES && add_defaults(section, own, whole))
        return;
    section->stored.size = 0;
    append_json(&section->text, whole);
}

static void read_request(struct store *store, int64_t number, const char *defaults,
                         struct section *section, struct record *record)
{
    AUTO_BUFFER struct buffer copy = {0};
    struct stored_json stored = {.cell = {"items", "request", number}};
    bool is_short = stored_json_scan(store, &stored, &copy);
    if (!is_short && defaults)
        stored_json_read(store, &stored, 0, stored.size, &copy);
    if (store_has_failed(store))
        return;
    section->stored = stored;
    if (is_short || defaults)
        complete_request(buffer_text(&copy), defaults, section, record);
}

static void read_item(struct store *store, int64_t number, struct section *request,
                      struct record *record)
{
    sqlite3_stmt *row = store_row(store,
                                  "SELECT items.number IS NULL, turn IS NULL, ended, core, "
                                  "typeof(request) = 'text', defaults "
                                  "FROM orders LEFT JOIN items ON items.number = ?1 "
                                  "WHERE orders.number = ?1 >> 20 AND id IS NOT NULL",
                                  WHOLE(number));
    *record = (struct record){.is_listed = row,
                              .is_lost = sqlite3_column_int(row, 0),
                              .is_finished = sqlite3_column_int(row, 1),
                              .ended_ms = sqlite3_column_int64(row, 2),
                              .is_measured = sqlite3_column_int(row, 3) == LANE_MEASURED};
    record->has_ended = record->is_finished || record->ended_ms;
    if (sqlite3_column_int(row, 4))
        read_request(store, number, row_text(row, 5), request, record);
}

static void read_outcome(struct store *store, int64_t number, struct section *section,
                         struct record *record)
{
    sqlite3_stmt *row = store_row(
        store, "SELECT failed, attempts, ended FROM outcomes WHERE item = ?", WHOLE(number));
    /* A recovered store lacks the rows that were damaged. */
    record->is_lost |= record->is_finished && !row;
    record->failed = sqlite3_column_int(row, 0);
    record->attempts = sqlite3_column_int(row, 1);
    if (!row || !record->has_ended || record->is_lost)
        return;
    record->ended_ms = sqlite3_column_int64(row, 2);
    struct stored_json stored = {.cell = {"outcomes", "body", number}};
    if (!stored_json_scan(store, &stored, &section->text) && !store_has_failed(store))
        section->stored = stored;
    record->has_body = stored.size;
}

static bool refuse(const struct submission *submission, struct error *error)
{
    return error_set(error, "not_found", "there is no job %s", submission->id);
}

static bool read_record(struct job_text *text, const struct submission *submission, size_t index,
                        struct record *record, struct error *error)
{
    struct store *store = store_reader(text->source.store);
    int64_t number = item_number(submission, index);
    store_begin(store);
    read_item(store, number, &text->sections[SECTION_REQUEST], record);
    read_outcome(store, number, &text->sections[SECTION_OUTCOME], record);
    if (store_end(store, error))
        return record->is_listed || refuse(submission, error);
    record->is_lost = true;
    return store_is_damage(error);
}

static void show_as_lost(struct job_text *text, const struct submission *submission,
                         struct record *record)
{
    record->has_ended = record->has_body = record->failed = true;
    if (!record->ended_ms)
        record->ended_ms = MAX(submission->ended_ms, submission->created_ms);
    struct section *outcome = &text->sections[SECTION_OUTCOME];
    outcome->stored.size = outcome->text.size = 0;
    buffer_printf(&outcome->text, "%s", LOST);
}

static enum submission_state state_of(const struct record *record, bool running)
{
    if (!record->has_ended)
        return running || record->is_measured ? SUBMISSION_RUNNING : SUBMISSION_QUEUED;
    return !record->has_body ? SUBMISSION_CANCELLED
           : record->failed  ? SUBMISSION_FAILED
                             : SUBMISSION_DONE;
}

static void write_head(struct buffer *head, const struct submission *submission, size_t index,
                       const struct record *record, bool running)
{
    bool is_item = submission->kind == SUBMISSION_BATCH;
    enum submission_kind kind = !is_item                ? submission->kind
                                : record->only_predicts ? SUBMISSION_PREDICTION
                                                        : SUBMISSION_MEASUREMENT;
    AUTO_JSON json_t *fields = json_pack(
        "{so ss ss so so so}", "id",
        is_item ? json_sprintf("%s%08zx", submission->id, index) : json_string(submission->id),
        "state", submission_state_names[state_of(record, running)], "kind",
        submission_kind_names[kind], "user", json_printable(submission->user), "created",
        calendar_view(submission->created_ms), "ended",
        calendar_view(record->has_ended ? record->ended_ms : 0));
    append_json(head, fields);
    head->size--; /* more fields follow */
    buffer_printf(head, ",\"request\":");
}

static void add_progress(struct buffer *text, struct queue *queue,
                         const struct submission *submission)
{
    struct progress progress = {.done = 0};
    queue_read_progress(queue, submission, &progress);
    if (progress.step)
        buffer_printf(text, ",\"progress\":{\"step\":\"%s\",\"done\":%zu,\"total\":%zu}",
                      progress.step, progress.done, progress.total);
}

/* Adds what stands around the request and the outcome. */
static void join_sections(struct job_text *text, const struct submission *submission, size_t index,
                          const struct record *record)
{
    struct section *request = &text->sections[SECTION_REQUEST];
    struct buffer *tail = &text->sections[SECTION_OUTCOME].text;
    if (!request->stored.size && !request->text.size)
        buffer_printf(&request->text, "null");
    if (record->has_body)
        buffer_printf(&request->text, record->failed ? ",\"error\":" : ",\"result\":");
    if (submission->kind == SUBMISSION_BATCH)
        buffer_printf(tail, ",\"batch\":\"%s\",\"index\":%zu,\"attempts\":%d", submission->id,
                      index, record->attempts);
    if (submission->kind == SUBMISSION_LEARNING && !record->has_ended)
        add_progress(tail, text->source.queue, submission);
    buffer_printf(tail, "}");
    for (size_t i = 0; i < SECTION_COUNT; i++)
        text->left += text->sections[i].stored.size + text->sections[i].text.size;
}

struct job_text *job_text_open(struct job_source source, const struct submission *submission,
                               size_t index, struct error *error)
{
    struct job_text *text = xcalloc(1, sizeof *text);
    *text = (struct job_text){source, .submission = submission->number};
    if (source.retention)
        retention_hold(source.retention, text->submission);
    /* In this order, so that a job is never seen to go back from running to queued as it ends. */
    bool running = queue_is_running(source.queue, submission, index);
    struct record record;
    if (!read_record(text, submission, index, &record, error)) {
        job_text_close(text);
        return NULL;
    }
    if (record.is_lost)
        show_as_lost(text, submission, &record);
    text->has_ended = record.has_ended;
    write_head(&text->sections[SECTION_HEAD].text, submission, index, &record, running);
    join_sections(text, submission, index, &record);
    return text;
}

void job_text_close(struct job_text *text)
{
    if (!text)
        return;
    if (text->source.retention)
        retention_release(text->source.retention, text->submission);
    for (size_t i = 0; i < SECTION_COUNT; i++)
        buffer_free(&text->sections[i].text);
    free(text);
}

bool job_text_has_ended(const struct job_text *text)
{
    return text->has_ended;
}

size_t job_text_left(const struct job_text *text)
{
    return text->left;
}

static bool read_stored(struct job_text *text, const struct stored_json *stored,
                        struct buffer *piece, struct error *error)
{
    struct store *store = store_reader(text->source.store);
    size_t size =
        MIN(stored->size - text->offset, MAX(PIECE_BYTES, stored->size / MOST_PIECES + 1));
    store_begin(store);
    stored_json_read(store, stored, text->offset, size, piece);
    text->offset += size;
    text->left -= size;
    return store_end(store, error);
}

bool job_text_read(struct job_text *text, struct buffer *piece, struct error *error)
{
    for (; text->section < SECTION_COUNT; text->section++, text->offset = 0) {
        const struct section *section = &text->sections[text->section];
        if (text->offset < section->stored.size)
            return read_stored(text, &section->stored, piece, error);
        buffer_append(piece, buffer_text(&section->text), section->text.size);
        text->left -= section->text.size;
    }
    return true;
}

json_t *job_text_request(struct store *store, const struct submission *submission, size_t index,
                         struct error *error)
{
    struct store *reader = store_reader(store);
    store_begin(reader);
    sqlite3_stmt *row =
        store_row(reader,
                  "SELECT request, defaults FROM orders, items "
                  "WHERE items.number = ?1 AND orders.number = ?1 >> 20 AND id IS NOT NULL",
                  WHOLE(item_number(submission, index)));
    AUTO_JSON json_t *request = row ? batch_item_restore(row_text(row, 0), row_text(row, 1)) : NULL;
    return store_end(reader, error) && (request || refuse(submission, error)) ? TAKE(request)
                                                                              : NULL;
}
