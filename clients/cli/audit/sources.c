#include "audit/sources.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "audit/saved_batch.h"
#include "base/memory.h"
#include "base/text.h"
#include "batch/inputs.h"
#include "batch/run.h"
#include "batch/stored_batch.h"
#include "net/client.h"
#include "table/measure_rows.h"
#include "table/rows.h"
#include "table/saved.h"
#include "util/interruption.h"
#include "util/lines.h"
#include "util/tempfile.h"

struct sources {
    struct client *client;
    struct evidence *evidence;
    const char *output;
    struct request_spool spool; /* the blocks to measure */
    struct input_reader inputs;
    char **patterns; /* NULL-ended */
    bool has_saved;
};

static void sources_free(struct sources *sources)
{
    request_spool_free(&sources->spool);
    free(sources->patterns);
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
    AUTO_FILE FILE *file = fopen(strcmp(path, "-") == 0 ? "/dev/stdin" : path, "re");
    struct stat found;
    if (!file || (fstat(fileno(file), &found) == 0 && S_ISREG(found.st_mode)))
        return TAKE(file);
    FILE *copy = tempfile_open();
    char chunk[BUFSIZ];
    /* A NUL ends it, for the readers to refuse: /dev/zero has no other end. */
    for (size_t size; (size = fread(chunk, 1, sizeof chunk, file));)
        if (fwrite(chunk, 1, size, copy) < size || memchr(chunk, '\0', size))
            break;
    tempfile_rewind(copy);
    return copy;
}

/* `uop measure --json` and jq spread a document over lines. This joins each into one, and keeps
 * the numbers of the lines. It takes the file over. */
static FILE *join_documents(FILE *original)
{
    AUTO_FILE FILE *file = original;
    struct lines lines = {.file = file};
    char *line = lines_next(&lines);
    while (line && !*text_trim(line))
        line = lines_next(&lines);
    FILE *joined = line && strcmp(text_trim(line), "{") == 0 ? tempfile_open() : NULL;
    for (int ended = 0; joined && line; line = lines_next(&lines)) {
        fputs(line, joined);
        for (; *line == '}' && ended < lines.number; ended++)
            fputc('\n', joined);
    }
    buffer_free(&lines.text);
    if (joined && lines.fault) /* the readers will say what it is */
        fclose(TAKE(joined));
    tempfile_rewind(joined ? joined : file);
    return joined ? joined : TAKE(file);
}

static enum exit_status read_table(struct sources *sources, FILE *file, const char *name)
{
    AUTO_JSON json_t *rows = NULL;
    enum exit_status status = saved_read_from(file, name, sources->patterns, &rows);
    for (size_t i = 0; i < json_array_size(rows); i++)
        evidence_add_row(sources->evidence, json_array_get(rows, i));
    return status;
}

static enum exit_status read_batch(struct sources *sources, FILE *file, const char *name)
{
    sources->has_saved = true;
    if (sources->patterns[0])
        return usage_error(
            "patterns such as \"%s\" choose among a table's forms, and %s is a batch",
            sources->patterns[0], name);
    return saved_batch_read(file, name, sources->evidence);
}

static enum exit_status read_stored(struct sources *sources, const char *id)
{
    AUTO_FILE FILE *file = tempfile_open();
    enum exit_status status = stored_copy_batch(sources->client, id, file);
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
    bool is_input = strcmp(path, "-") == 0, exists = !is_input && stat(path, &found) == 0;
    if (report_would_replace(sources->output, is_input ? "/dev/stdin" : path))
        return EXIT_USAGE;
    if (exists && S_ISDIR(found.st_mode) && !must_be_saved)
        return add_blocks(sources, path);
    AUTO_FILE FILE *file = open_seekable(path);
    if (!file)
        return usage_error("cannot read %s: %s", path, strerror(errno));
    file = join_documents(file);
    enum content content = content_of(file);
    sources->has_saved |= content != CONTENT_OTHER;
    if (content != CONTENT_OTHER)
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

static enum exit_status read_source(struct sources *sources, const char *word, bool must_be_saved)
{
    return names_batch(word) ? read_stored(sources, word) : read_file(sources, word, must_be_saved);
}

static bool is_pattern(const char *word)
{
    return !names_batch(word) && !names_file(word);
}

static enum exit_status read_operands(struct sources *sources, char **operands)
{
    size_t count = 0;
    for (char **word = operands; *word; word++)
        if (is_pattern(*word))
            *APPEND(sources->patterns, count) = *word;
    *APPEND(sources->patterns, count) = NULL;
    const char *from = sources->client->arguments->from;
    enum exit_status status = from ? read_source(sources, from, true) : EXIT_DONE;
    for (; *operands && status == EXIT_DONE; operands++)
        if (!is_pattern(*operands))
            status = read_source(sources, *operands, from);
    return status;
}

/* Before a long batch: is LLVM there, and does it have this model? */
static enum exit_status try_model(struct client *client, json_t *model)
{
    AUTO_JSON json_t *request = json_pack("{ss sO*}", "asm", "nop", "core",
                                          json_object_get(client->arguments->fields, "core"));
    json_object_update(request, model);
    AUTO_JSON json_t *job = client_await(client, client_submit(client, "/v1/predictions", request));
    if (!json_object_get(job, "error"))
        return job ? EXIT_DONE : EXIT_NO_DAEMON;
    log_error("%s", json_text(json_object_get(job, "error"), "detail", ""));
    return EXIT_JOB_FAILED;
}

/* An item that failed is only left out. */
static enum exit_status forgive_failures(enum exit_status status)
{
    return interruption_signal() ? EXIT_JOB_FAILED : status == EXIT_JOB_FAILED ? EXIT_DONE : status;
}

static enum exit_status measure_forms(struct sources *sources, json_t *model)
{
    __attribute__((cleanup(table_run_free))) struct table_run table_run = {.client =
                                                                               sources->client};
    enum exit_status status = table_run_plan(&table_run, sources->patterns);
    if (status == EXIT_DONE)
        status = try_model(sources->client, model);
    if (status != EXIT_DONE)
        return status;
    status = table_run_run(&table_run);
    AUTO_JSON json_t *rows = table_run_finished_rows(&table_run);
    for (size_t i = 0; i < json_array_size(rows); i++)
        evidence_add_row(sources->evidence, json_array_get(rows, i));
    return forgive_failures(status);
}

static enum exit_status measure_blocks(struct sources *sources, json_t *model)
{
    enum exit_status status = try_model(sources->client, model);
    if (status != EXIT_DONE)
        return status;
    struct batch_style style = {&batch_columns, evidence_add_job, sources->evidence,
                                .is_silent = true};
    status = batch_run(sources->client, &sources->spool, &style);
    evidence_end_batch(sources->evidence);
    return forgive_failures(status);
}

static enum exit_status gather(struct sources *sources, char **operands, json_t *model)
{
    const struct arguments *arguments = sources->client->arguments;
    enum exit_status status = read_operands(sources, operands);
    if (status != EXIT_DONE)
        return status;
    if (sources->has_saved && sources->patterns[0] && !sources->evidence->total)
        return usage_error("no saved form matches \"%s\"; " PATTERN_ADVICE, sources->patterns[0]);
    bool has_blocks = sources->spool.run.items;
    bool has_forms = arguments->opcode_names || (sources->patterns[0] && !sources->has_saved);
    if (sources->has_saved + has_blocks + has_forms > 1)
        return usage_error("audit saved results, or blocks to measure, or forms to measure; give "
                           "one kind");
    if (sources->has_saved && (arguments->ports || json_object_size(arguments->fields)))
        return usage_error("these results are measured already, so the audit takes no options for "
                           "measuring");
    if (has_blocks && arguments->ports)
        return usage_error("--ports goes with forms; for blocks there is --mode uops");
    sources->evidence->is_fresh = !sources->has_saved;
    if (has_blocks || has_forms)
        return (has_blocks ? measure_blocks : measure_forms)(sources, model);
    return sources->has_saved ? EXIT_DONE : usage_error("the input holds no items");
}

enum exit_status sources_gather(struct client *client, char **operands, json_t *model,
                                struct evidence *evidence)
{
    /* The user's output is the audit's, and its batches have none. */
    const struct arguments *given = client->arguments;
    AUTO_JSON json_t *fields = json_copy(given->fields);
    const char *key;
    json_t *value;
    json_object_foreach (model, key, value) {
        json_object_del(fields, key);
    }
    struct arguments own = *given;
    own.fields = fields;
    own.output = own.format = NULL;
    __attribute__((cleanup(sources_free))) struct sources sources = {client, evidence,
                                                                     .output = report_path(given)};
    request_spool_start(&sources.spool, &own);
    sources.inputs = (struct input_reader){&sources.spool, .output = sources.output};
    client->arguments = &own;
    enum exit_status status = gather(&sources, operands, model);
    client->arguments = given;
    return status;
}
