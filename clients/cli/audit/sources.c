/* Gathers an audit's rows: from saved tables, batches' outputs and stored batches, or by measuring.
 */
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "audit/audit.h"
#include "base/memory.h"
#include "batch/inputs.h"
#include "batch/run.h"
#include "batch/stored_batch.h"
#include "net/job.h"
#include "results/output.h"
#include "results/reader.h"
#include "results/row_json.h"
#include "table/measure_rows.h"
#include "table/table.h"
#include "util/intern.h"
#include "util/print.h"
#include "util/tempfile.h"

struct sources {
    struct audit *audit;
    struct input_reader inputs; /* of the blocks to measure */
    char **patterns;            /* NULL-ended */
    json_t *form_places;        /* of the rows that one batch's jobs go into, by CPU and form */
    bool has_saved;
};

static void leave_out(struct audit *audit, const char *reason)
{
    audit->total++;
    tally(audit->left_out, reason, 1);
}

static void keep_row(struct audit *audit, struct row row)
{
    audit->total++;
    rows_add(&audit->rows, row);
}

static void add_table(struct audit *audit, struct rows *table)
{
    for (size_t i = 0; i < table->count; i++) {
        struct row *row = &table->items[i];
        if (row->state == STATE_DONE)
            keep_row(audit, row_take(row));
        else
            leave_out(audit, row->state == STATE_SKIPPED ? "skipped" : "failed");
    }
}

static void add_form_job(struct sources *sources, struct row *job)
{
    struct audit *audit = sources->audit;
    /* Joined outputs may hold one form from several CPUs. */
    AUTO_FREE char *key = xasprintf("%s %s", job->host.mapping ? job->host.mapping : "", job->form);
    if (!json_object_get(sources->form_places, key)) {
        tally(sources->form_places, key, (double)audit->rows.count);
        keep_row(audit, row_empty_form(job->form));
    }
    struct row *row = &audit->rows.items[(size_t)number_in(sources->form_places, key)];
    row_add_job(row, job->job->measured, job);
    if (job->job->asked == MODE_UOPS)
        row_add_job(row, MODE_UOPS, job);
}

/* It may take the row over. */
static void add_job(struct sources *sources, struct row *row)
{
    struct audit *audit = sources->audit;
    const struct job_fields *job = row->job;
    if (row->state == STATE_FAILED) {
        leave_out(audit, intern_printf("failed (%s)", job->error ? job->error : "no cause"));
        audit->first_failure = audit->first_failure ? audit->first_failure : intern(job->detail);
    } else if (row->state != STATE_DONE) {
        leave_out(audit, "cancelled or unfinished");
    } else if (job->is_prediction) {
        leave_out(audit, "predicted, and not measured");
    } else if (row->form && !job->measured) {
        leave_out(audit, "of forms in a batch's CSV, which lacks their mode (save it as jsonl)");
    } else if (row->form) {
        add_form_job(sources, row);
    } else if (!job->hex) {
        leave_out(audit, "without their code");
    } else {
        keep_row(audit, row_take(row));
    }
}

static void visit_job(const json_t *document, void *sources)
{
    AUTO_ROW struct row job = row_from_json(document);
    add_job(sources, &job);
}

/* No form has a dot or a slash, and a program called `test` is no reason not to measure that. */
static bool names_file(const char *word)
{
    struct stat found;
    return strpbrk(word, "./") || strcmp(word, "-") == 0 ||
           (stat(word, &found) == 0 && (S_ISDIR(found.st_mode) || access(word, X_OK) < 0));
}

/* A pipe is copied, since its first lines are read twice. */
static FILE *open_seekable(const char *path)
{
    AUTO_FILE FILE *file = reader_open_file(path);
    struct stat found;
    if (!file || (fstat(fileno(file), &found) == 0 && S_ISREG(found.st_mode)))
        return TAKE(file);
    FILE *copy = tempfile_open();
    char chunk[BUFSIZ];
    /* A NUL ends it, for the reader to refuse: /dev/zero has no other end. */
    for (size_t size; (size = fread(chunk, 1, sizeof chunk, file));)
        if (fwrite(chunk, 1, size, copy) < size || memchr(chunk, '\0', size))
            break;
    tempfile_rewind(copy);
    return copy;
}

/* Reads the first row, and goes back to the start. */
static enum content content_of(FILE *file)
{
    AUTO_READER struct reader reader = {.lines.file = file};
    reader_next(&reader);
    fseek(file, 0, SEEK_SET);
    return reader.content;
}

static enum exit_status read_table(struct sources *sources, FILE *file, const char *name)
{
    sources->has_saved = true;
    AUTO_ROWS struct rows table = {0};
    enum exit_status status = table_read(file, name, sources->patterns, &table);
    add_table(sources->audit, &table);
    return status;
}

static enum exit_status read_batch(struct sources *sources, FILE *file, const char *name)
{
    sources->has_saved = true;
    if (sources->patterns[0])
        return usage_error(
            "patterns such as \"%s\" choose among a table's forms, but %s is a batch",
            sources->patterns[0], name);
    json_object_clear(sources->form_places);
    AUTO_READER struct reader reader = {.lines.file = file};
    while (reader_next(&reader)) {
        if (!reader.row.job)
            return usage_error("%s, line %d: this is a table's row within a batch; give the table "
                               "as a file of its own",
                               name, reader.row.line);
        add_job(sources, &reader.row);
    }
    return reader_status(&reader, name, reader.error.detail);
}

static enum exit_status read_stored(struct sources *sources, const char *id)
{
    AUTO_FILE FILE *file = tempfile_open();
    enum exit_status status = stored_copy_batch(sources->audit->client, id, file);
    tempfile_rewind(file);
    return status == EXIT_DONE ? read_batch(sources, file, id) : status;
}

static enum exit_status add_blocks(struct sources *sources, const char *path)
{
    return inputs_read(&sources->inputs, path) ? EXIT_DONE : EXIT_USAGE;
}

static enum exit_status read_file(struct sources *sources, const char *path, bool must_be_saved)
{
    struct stat found;
    bool exists = strcmp(path, "-") != 0 && stat(path, &found) == 0;
    if (output_would_replace(sources->inputs.output, path))
        return EXIT_USAGE;
    if (exists && S_ISDIR(found.st_mode) && !must_be_saved)
        return add_blocks(sources, path);
    AUTO_FILE FILE *file = open_seekable(path);
    if (!file)
        return EXIT_USAGE;
    enum content content = content_of(file);
    if (content != CONTENT_UNKNOWN)
        return (content == CONTENT_TABLE ? read_table : read_batch)(sources, file, path);
    if (must_be_saved)
        return usage_error("%s is neither a saved table nor a batch's output; to measure what it "
                           "holds, leave out --from",
                           path);
    AUTO_FREE char *copy = xasprintf("/proc/self/fd/%d", fileno(file));
    return add_blocks(sources, exists && S_ISREG(found.st_mode) ? path : copy);
}

static bool names_batch(const char *word)
{
    return stored_is_batch_id(word) && access(word, F_OK) < 0;
}

static enum exit_status read_model(struct sources *sources, const char *name)
{
    sources->has_saved = true;
    return output_would_replace(sources->inputs.output, name)
               ? EXIT_USAGE
               : audit_read_model(sources->audit, name, sources->patterns);
}

static enum exit_status read_source(struct sources *sources, const char *word, bool must_be_saved)
{
    if (text_ends_with(word, ".model.yaml"))
        return read_model(sources, word);
    return names_batch(word) ? read_stored(sources, word) : read_file(sources, word, must_be_saved);
}

static bool is_pattern(const char *word)
{
    return !names_batch(word) && !names_file(word);
}

static enum exit_status read_operands(struct sources *sources, char **operands)
{
    const char *from = sources->audit->options->from;
    enum exit_status status = from ? read_source(sources, from, true) : EXIT_DONE;
    if (status == EXIT_DONE && sources->audit->options->model)
        status = read_model(sources, sources->audit->options->model);
    for (; *operands && status == EXIT_DONE; operands++)
        if (!is_pattern(*operands))
            status = read_source(sources, *operands, from);
    return status;
}

/* Before a long batch: is LLVM there, and does it have this model? */
static enum exit_status try_model(const struct audit *audit)
{
    struct client *client = audit->client;
    AUTO_JSON json_t *request =
        json_pack("{ss sO*}", "asm", "nop", "core", json_object_get(audit->measure_fields, "core"));
    json_object_update(request, audit->model_fields);
    AUTO_JSON json_t *job = client_run(client, "/v1/predictions", request);
    if (!json_object_get(job, "error"))
        return job ? EXIT_DONE : EXIT_NO_DAEMON;
    log_error("%s", json_text(json_object_get(job, "error"), "detail", ""));
    return EXIT_JOB_FAILED;
}

static enum exit_status measure_forms(struct audit *audit, char **patterns)
{
    AUTO_TABLE_RUN struct table_run run = {audit->client, audit->measure_fields,
                                           audit->options->forms, .batch = audit->options->batch};
    enum exit_status status = table_run_plan(&run, patterns);
    if (status == EXIT_DONE)
        status = try_model(audit);
    if (status == EXIT_DONE)
        status = ignore_failed_items(table_run_measure(&run));
    if (status == EXIT_DONE)
        add_table(audit, &run.rows);
    return status;
}

static enum exit_status measure_blocks(struct sources *sources)
{
    enum exit_status status = try_model(sources->audit);
    if (status != EXIT_DONE)
        return status;
    return ignore_failed_items(
        batch_visit(sources->audit->client, sources->inputs.spool, visit_job, sources));
}

static enum exit_status check_saved(const struct audit *audit, const char *pattern)
{
    if (pattern && !audit->total)
        return usage_error("no saved form matches \"%s\"; " PATTERN_ADVICE, pattern);
    bool has_ports = false;
    for (size_t i = 0; i < audit->rows.count; i++)
        has_ports |= audit->rows.items[i].ports.name != NULL;
    if (audit->options->forms->ports && !has_ports)
        return usage_error("these results have no ports; save a table with 'uop table --ports'");
    if (json_object_size(audit->measure_fields))
        return usage_error("these results are measured already, so the audit takes no options for "
                           "measuring");
    const char *name = NULL;
    for (size_t i = 0; i < audit->rows.count && !audit->options->batch->mix_cpus; i++) {
        const char *own = audit->rows.items[i].host.mapping;
        if (name && own && name != own)
            return usage_error(
                "these results are of %s and %s; audit each alone, or add --mix-cpus", name, own);
        name = own ? own : name;
    }
    return EXIT_DONE;
}

static enum exit_status finish_gathering(struct sources *sources)
{
    const struct form_options *forms = sources->audit->options->forms;
    bool has_blocks = sources->inputs.spool->shard.total_items;
    bool has_forms = forms->opcode_names || (sources->patterns[0] && !sources->has_saved);
    if (sources->has_saved + has_blocks + has_forms > 1)
        return usage_error("an audit takes saved results, blocks to measure or forms to measure; "
                           "give one kind");
    if (sources->has_saved)
        return check_saved(sources->audit, sources->patterns[0]);
    if (has_forms)
        return measure_forms(sources->audit, sources->patterns);
    if (!has_blocks)
        return usage_error("the input holds no items");
    return forms->ports ? usage_error("--ports goes with forms; for blocks there is --mode uops")
                        : measure_blocks(sources);
}

enum exit_status audit_gather(struct audit *audit, char **operands)
{
    AUTO_FREE char **patterns = NULL;
    size_t count = 0;
    for (char **word = operands; *word; word++)
        if (is_pattern(*word))
            *APPEND(patterns, count) = *word;
    *APPEND(patterns, count) = NULL;
    AUTO_SPOOL struct request_spool spool = request_spool_new(audit->measure_fields);
    AUTO_JSON json_t *places = json_object();
    struct sources sources = {
        audit, {&spool, .output = audit->options->output}, patterns, .form_places = places};
    enum exit_status status = read_operands(&sources, operands);
    return status == EXIT_DONE ? finish_gathering(&sources) : status;
}
