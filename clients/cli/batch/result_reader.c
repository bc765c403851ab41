#include "batch/result_reader.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"

enum ending ending_of(const json_t *job)
{
    const char *state = json_text(job, "state", "");
    const char *quality = json_text(json_object_get(job, "result"), "quality", "");
    const char *error = json_text(json_object_get(job, "error"), "code", "");
    if (strcmp(state, "done") == 0 && !*quality) /* every measurement has one */
        return ENDING_PREDICTED;
    if (strcmp(state, "done") == 0 || strcmp(state, "skipped") == 0) /* a table's row may be */
        return strcmp(quality, "noisy") == 0 ? ENDING_NOISY : ENDING_TRUSTED;
    return strcmp(state, "failed") == 0 && strcmp(error, "shutting_down") != 0 ? ENDING_FAILED
                                                                               : ENDING_CANCELLED;
}

/* A hypervisor may give several generations one name, so the mapping counts too. */
void name_cpu(const json_t *host, char name[CPU_NAME_SIZE])
{
    const char *cpu = json_text(host, "cpu", ""), *mapping = json_text(host, "mapping", "");
    *name = '\0';
    if (*cpu)
        snprintf(name, CPU_NAME_SIZE, "%.120s (%.64s)", cpu, *mapping ? mapping : "no mapping");
    text_make_printable(name);
}

static const char *cell(const struct result_reader *reader, const struct row *row, const char *name)
{
    for (size_t i = 0; i < reader->names.count && i < row->count; i++)
        if (strcmp(reader->names.cells[i], name) == 0)
            return row->cells[i] + (*row->cells[i] == '\'');
    return "";
}

static json_t *count_in(const struct result_reader *reader, const struct row *row, const char *name)
{
    uint64_t count;
    return text_to_number(cell(reader, row, name), &count) ? json_integer((json_int_t)count) : NULL;
}

/* As much of the job as a record needs, or NULL. */
static json_t *job_in_row(const struct result_reader *reader, const char *line)
{
    AUTO_FREE char *copy = xstrdup(line);
    struct row row;
    struct error ignored;
    if (!csv_split(copy, &row, &ignored))
        return NULL;
    return json_pack(
        "{so ss s{ss s{ss ss}} s{ss} s{so so so ss}}", "index", count_in(reader, &row, "index"),
        "state", cell(reader, &row, "state"), "result", "quality", cell(reader, &row, "quality"),
        "host", "cpu", cell(reader, &row, "cpu"), "mapping", cell(reader, &row, "mapping"), "error",
        "code", cell(reader, &row, "error"), "run", "shard", count_in(reader, &row, "shard"),
        "shards", count_in(reader, &row, "shards"), "items", count_in(reader, &row, "items"),
        "digest", cell(reader, &row, "digest"));
}

/* A last row may have been cut after all the cells that a record needs. */
static bool is_cut_short(const struct result_reader *reader, const char *line)
{
    size_t cells = 1;
    for (bool is_quoted = false; *line; line++) {
        is_quoted ^= *line == '"';
        cells += !is_quoted && strchr(",;\t", *line);
    }
    return !reader->lines.is_ended && cells < reader->names.count;
}

static bool read_record(const struct result_reader *reader, const char *line, struct record *record)
{
    AUTO_JSON json_t *job = reader->header ? job_in_row(reader, line) : json_loads(line, 0, NULL);
    const json_t *index = json_object_get(job, "index");
    *record = (struct record){.line = line,
                              .index = (size_t)json_integer_value(index),
                              .ending = ending_of(job),
                              .is_form = json_object_get(job, "form")};
    name_cpu(host_of(job), record->cpu);
    return !is_cut_short(reader, line) && json_is_integer(index) &&
           run_read(&record->run, json_object_get(job, "run")) && record->index < record->run.items;
}

/* Files that were joined repeat it. */
static bool read_header(struct result_reader *reader, const char *line)
{
    if (reader->header || reader->whole_bytes)
        return reader->header && strcmp(line, reader->header) == 0;
    AUTO_FREE char *copy = xstrdup(line);
    struct error ignored;
    if (*line == '{' || !csv_split(copy, &reader->names, &ignored) ||
        !*cell(reader, &reader->names, "digest"))
        return false;
    reader->name_text = TAKE(copy);
    reader->header = xstrdup(line);
    reader->format = REPORT_CSV;
    return true;
}

bool result_reader_next(struct result_reader *reader, struct record *record)
{
    struct lines *lines = &reader->lines;
    for (char *line; (line = lines_next(lines));) {
        if (!*(line = text_trim(line)))
            continue;
        bool is_header = read_header(reader, line);
        if (!is_header && !read_record(reader, line, record)) {
            reader->bad_line = lines->number;
            reader->is_torn = !lines->is_ended || (reader->whole_bytes && !lines_next(lines));
            return false;
        }
        reader->whole_bytes = lines->end;
        reader->lacks_line_end = !lines->is_ended;
        if (!is_header)
            return true;
    }
    if (lines->fault) { /* a machine that lost power may leave zeros at the end */
        int byte = 0;
        while (reader->whole_bytes && byte == 0)
            byte = getc(lines->file);
        reader->bad_line = lines->number + 1;
        reader->is_torn = byte == EOF && !ferror(lines->file);
    }
    return false;
}

void result_reader_free(struct result_reader *reader)
{
    buffer_free(&reader->lines.text);
    free(reader->header);
    free(reader->name_text);
}
