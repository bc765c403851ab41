#include "sheet.h"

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

static const char *cell(const struct sheet *sheet, const struct row *row, const char *name)
{
    for (size_t i = 0; i < sheet->names.count && i < row->count; i++)
        if (strcmp(sheet->names.cells[i], name) == 0)
            return row->cells[i] + (*row->cells[i] == '\'');
    return "";
}

static json_t *count_in(const struct sheet *sheet, const struct row *row, const char *name)
{
    uint64_t count;
    return text_to_number(cell(sheet, row, name), &count) ? json_integer((json_int_t)count) : NULL;
}

/* As much of the job as a record needs, or NULL. */
static json_t *job_in_row(const struct sheet *sheet, const char *line)
{
    AUTO_FREE char *copy = xstrdup(line);
    struct row row;
    struct error ignored;
    if (!csv_split(copy, &row, &ignored))
        return NULL;
    return json_pack(
        "{so ss s{ss s{ss ss}} s{ss} s{so so so ss}}", "index", count_in(sheet, &row, "index"),
        "state", cell(sheet, &row, "state"), "result", "quality", cell(sheet, &row, "quality"),
        "host", "cpu", cell(sheet, &row, "cpu"), "mapping", cell(sheet, &row, "mapping"), "error",
        "code", cell(sheet, &row, "error"), "run", "shard", count_in(sheet, &row, "shard"),
        "shards", count_in(sheet, &row, "shards"), "items", count_in(sheet, &row, "items"),
        "digest", cell(sheet, &row, "digest"));
}

/* A last row may have been cut after all the cells that a record needs. */
static bool is_cut_short(const struct sheet *sheet, const char *line)
{
    size_t cells = 1;
    for (bool is_quoted = false; *line; line++) {
        is_quoted ^= *line == '"';
        cells += !is_quoted && strchr(",;\t", *line);
    }
    return !sheet->lines.is_ended && cells < sheet->names.count;
}

static bool read_record(const struct sheet *sheet, const char *line, struct record *record)
{
    AUTO_JSON json_t *job = sheet->header ? job_in_row(sheet, line) : json_loads(line, 0, NULL);
    const json_t *index = json_object_get(job, "index");
    *record = (struct record){.line = line,
                              .index = (size_t)json_integer_value(index),
                              .ending = ending_of(job),
                              .is_form = json_object_get(job, "form")};
    name_cpu(host_of(job), record->cpu);
    return !is_cut_short(sheet, line) && json_is_integer(index) &&
           run_read(&record->run, json_object_get(job, "run")) && record->index < record->run.items;
}

/* Files that were joined repeat it. */
static bool read_header(struct sheet *sheet, const char *line)
{
    if (sheet->header || sheet->whole_bytes)
        return sheet->header && strcmp(line, sheet->header) == 0;
    AUTO_FREE char *copy = xstrdup(line);
    struct error ignored;
    if (*line == '{' || !csv_split(copy, &sheet->names, &ignored) ||
        !*cell(sheet, &sheet->names, "digest"))
        return false;
    sheet->name_text = TAKE(copy);
    sheet->header = xstrdup(line);
    sheet->format = REPORT_CSV;
    return true;
}

bool sheet_next(struct sheet *sheet, struct record *record)
{
    struct lines *lines = &sheet->lines;
    for (char *line; (line = lines_next(lines));) {
        if (!*(line = text_trim(line)))
            continue;
        bool is_header = read_header(sheet, line);
        if (!is_header && !read_record(sheet, line, record)) {
            sheet->bad_line = lines->number;
            sheet->is_torn = !lines->is_ended || (sheet->whole_bytes && !lines_next(lines));
            return false;
        }
        sheet->whole_bytes = lines->end;
        sheet->lacks_line_end = !lines->is_ended;
        if (!is_header)
            return true;
    }
    if (lines->fault) { /* a machine that lost power may leave zeros at the end */
        int byte = 0;
        while (sheet->whole_bytes && byte == 0)
            byte = getc(lines->file);
        sheet->bad_line = lines->number + 1;
        sheet->is_torn = byte == EOF && !ferror(lines->file);
    }
    return false;
}

void sheet_free(struct sheet *sheet)
{
    buffer_free(&sheet->lines.text);
    free(sheet->header);
    free(sheet->name_text);
}
