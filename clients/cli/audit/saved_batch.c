#include "audit/saved_batch.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "table/cells.h"
#include "util/lines.h"

enum {
    /* A spreadsheet may have a title above its header. */
    LINES_BEFORE_HEADER = 20
};

struct reader {
    struct lines lines;
    char *header; /* holds the names */
    struct row names;
    bool has_jobs;
    struct error error;
};

static void reader_free(struct reader *reader)
{
    buffer_free(&reader->lines.text);
    free(reader->header);
}

static bool is_batch_header(const struct row *cells)
{
    return csv_has_cell(cells, "hex") && csv_has_cell(cells, "state") &&
           csv_has_cell(cells, "cycles");
}

static enum content content_of_line(char *line)
{
    if (*line == '{') {
        AUTO_JSON json_t *document = json_loads(line, 0, NULL);
        return !json_object_get(document, "state") ? CONTENT_OTHER
               : json_object_get(document, "form") ? CONTENT_TABLE
                                                   : CONTENT_BATCH;
    }
    struct row cells;
    struct error ignored;
    if (*line == '<')
        return CONTENT_TABLE;
    if (!csv_split(line, &cells, &ignored))
        return CONTENT_OTHER;
    if (csv_has_cell(&cells, "form") && csv_has_cell(&cells, "state"))
        return CONTENT_TABLE;
    return is_batch_header(&cells) ? CONTENT_BATCH : CONTENT_OTHER;
}

enum content content_of(FILE *file)
{
    __attribute__((cleanup(reader_free))) struct reader reader = {.lines.file = file};
    enum content content = CONTENT_OTHER;
    char *line;
    for (int seen = 0; content == CONTENT_OTHER && seen < LINES_BEFORE_HEADER &&
                       (line = lines_next(&reader.lines));) {
        line = text_trim(line);
        seen += *line != '\0';
        content = content_of_line(line);
    }
    fseek(file, 0, SEEK_SET);
    return content;
}

/* NULL for one that is empty or absent. */
static char *cell(const struct reader *reader, const struct row *cells, const char *name)
{
    for (size_t i = 0; i < reader->names.count && i < cells->count; i++)
        if (strcasecmp(reader->names.cells[i], name) == 0 && *cells->cells[i])
            return cells->cells[i] + (*cells->cells[i] == '\'');
    return NULL;
}

static json_t *number(const struct reader *reader, const struct row *cells, const char *name)
{
    char *text = cell(reader, cells, name);
    return text ? cells_read_number(text) : NULL;
}

/* As much of the result as an audit needs. A CSV has no interval for uops. */
static json_t *result_in_row(const struct reader *reader, const struct row *cells)
{
    const char *form = cell(reader, cells, "instruction");
    if (form)
        return json_pack("{ss}", "instruction", form);
    AUTO_JSON json_t *uops = number(reader, cells, "uops");
    return json_pack("{s{so so so ss?} ss? so? s[{ss}] s{ss? ss?}}", "cycles", "value",
                     number(reader, cells, "cycles"), "low", number(reader, cells, "low"), "high",
                     number(reader, cells, "high"), "source", cell(reader, cells, "source"),
                     "quality", cell(reader, cells, "quality"), "uops",
                     json_pack("{sO sO sO}", "value", uops, "low", uops, "high", uops), "listing",
                     "hex", cell(reader, cells, "hex"), "host", "cpu", cell(reader, cells, "cpu"),
                     "mapping", cell(reader, cells, "mapping"));
}

static json_t *job_in_row(const struct reader *reader, const struct row *cells)
{
    const char *state = cell(reader, cells, "state");
    if (!state || strcmp(state, "done") != 0)
        return json_pack("{ss s{ss?}}", "state", state, "error", "code",
                         cell(reader, cells, "error"));
    return json_pack("{ss so s{ss* ss*}}", "state", state, "result", result_in_row(reader, cells),
                     "request", "hex", cell(reader, cells, "hex"), "label",
                     cell(reader, cells, "label"));
}

static bool keep_job(struct reader *reader, json_t *taken, struct evidence *evidence)
{
    AUTO_JSON json_t *job = taken;
    if (!json_text(job, "state", NULL))
        return error_set(&reader->error, "invalid_row",
                         "this is not a whole line of a batch's output; mend or remove it");
    reader->has_jobs = true;
    evidence_add_job(job, evidence);
    return true;
}

/* Files that were joined repeat the header. */
static bool read_line(struct reader *reader, const char *line, struct evidence *evidence)
{
    if (*line == '{' && !reader->header)
        return keep_job(reader, json_loads(line, 0, NULL), evidence);
    AUTO_FREE char *copy = xstrdup(line);
    struct row cells;
    if (!csv_split(copy, &cells, &reader->error))
        return false;
    if (is_batch_header(&cells)) {
        free(reader->header);
        reader->header = TAKE(copy);
        reader->names = cells;
        return true;
    }
    bool is_title = !reader->header && !reader->has_jobs;
    return !cells.count || is_title || keep_job(reader, job_in_row(reader, &cells), evidence);
}

enum exit_status saved_batch_read(FILE *file, const char *name, struct evidence *evidence)
{
    __attribute__((cleanup(reader_free))) struct reader reader = {.lines.file = file};
    for (char *line; (line = lines_next(&reader.lines));)
        if (*(line = text_trim(line)) && !read_line(&reader, line, evidence))
            return usage_error("%s, line %d: %s", name, reader.lines.number, reader.error.detail);
    evidence_end_batch(evidence);
    return reader.lines.fault ? usage_error("cannot read %s: %s", name, reader.lines.fault)
                              : EXIT_DONE;
}
