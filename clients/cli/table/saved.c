#include "table/saved.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "table/cells.h"
#include "table/page.h"
#include "table/rows.h"
#include "util/lines.h"
#include "util/tempfile.h"

#define NOT_A_TABLE "this is not a table that 'uop table' saved as jsonl, csv or html"

struct reader {
    struct lines lines;
    enum {
        IN_NOTHING,
        IN_JSON_LINES,
        IN_CSV,
        IN_MARKUP,
        IN_PAGE_ROWS
    } place;
    char *header; /* holds the names */
    struct row names;
    json_t *by_form;
    struct error error;
};

static void reader_free(struct reader *reader)
{
    buffer_free(&reader->lines.text);
    free(reader->header);
    json_decref(reader->by_form);
}

/* Where there is a figure, it has a value. */
static bool has_sound_figures(const json_t *row)
{
    static const char *const names[] = {"latency", "inverse_throughput", "uops"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const json_t *figure = json_object_get(row, names[i]);
        if (figure && !json_is_null(figure) && !json_is_number(json_object_get(figure, "value")))
            return false;
    }
    return true;
}

/* Takes the row over. */
static bool keep_row(struct reader *reader, json_t *taken)
{
    AUTO_JSON json_t *row = taken;
    const char *form = json_text(row, "form", "");
    if (!*form || !json_text(row, "state", NULL))
        return error_set(&reader->error, "invalid_row", "%s",
                         json_object_size(reader->by_form) ? "this is not a whole row"
                                                           : NOT_A_TABLE);
    if (!has_sound_figures(row))
        return error_set(&reader->error, "invalid_row", "a figure of %s lacks its value", form);
    if (json_object_get(reader->by_form, form))
        return error_set(&reader->error, "invalid_row",
                         "%s has a row already; keep one, or compare two tables with --diff", form);
    json_object_del(row, "class"); /* it holds only among the rows that were clustered */
    json_object_set(reader->by_form, form, row);
    return true;
}

/* A title may stand above the header, and files that were joined repeat it. */
static bool read_csv_line(struct reader *reader, const char *line)
{
    AUTO_FREE char *copy = xstrdup(line);
    struct row cells;
    if (!csv_split(copy, &cells, &reader->error))
        return false;
    if (csv_has_cell(&cells, "form") && csv_has_cell(&cells, "state")) {
        free(reader->header);
        reader->header = TAKE(copy);
        reader->names = cells;
        return true;
    }
    if (!cells.count || !reader->header)
        return true;
    json_t *row = cells_read(&reader->names, &cells, &reader->error);
    return row && keep_row(reader, row);
}

static bool read_line(struct reader *reader, const char *line)
{
    if (reader->place == IN_NOTHING)
        reader->place = *line == '{' ? IN_JSON_LINES : *line == '<' ? IN_MARKUP : IN_CSV;
    if (reader->place == IN_CSV)
        return read_csv_line(reader, line);
    if (reader->place == IN_JSON_LINES || (reader->place == IN_PAGE_ROWS && *line != '<'))
        return keep_row(reader, json_loads(line, 0, NULL));
    reader->place = strcmp(line, PAGE_ROWS_TAG) == 0 ? IN_PAGE_ROWS : IN_MARKUP;
    return true;
}

static json_t *select_rows(json_t *by_form, char **patterns)
{
    AUTO_JSON json_t *chosen = *patterns ? json_object() : json_incref(by_form);
    for (; *patterns; patterns++) {
        const char *form;
        json_t *row;
        json_object_foreach (by_form, form, row) {
            if (row_matches(row, *patterns))
                json_object_set(chosen, form, row);
        }
    }
    return values_by_key(chosen);
}

enum exit_status saved_read(const char *path, char **patterns, json_t **rows)
{
    AUTO_FILE FILE *file = fopen(strcmp(path, "-") == 0 ? "/dev/stdin" : path, "re");
    if (!file)
        return usage_error("cannot read %s: %s", path, strerror(errno));
    return saved_read_from(file, path, patterns, rows);
}

enum exit_status saved_read_from(FILE *file, const char *path, char **patterns, json_t **rows)
{
    __attribute__((cleanup(reader_free))) struct reader reader = {.lines.file = file,
                                                                  .by_form = json_object()};
    for (char *line; (line = lines_next(&reader.lines));)
        if (*(line = text_trim(line)) && !read_line(&reader, line))
            return usage_error("%s, line %d: %s", path, reader.lines.number, reader.error.detail);
    if (reader.lines.fault)
        return usage_error("cannot read %s: %s", path, reader.lines.fault);
    if (!json_object_size(reader.by_form))
        return usage_error("%s holds no rows; " NOT_A_TABLE, path);
    *rows = select_rows(reader.by_form, patterns);
    return EXIT_DONE;
}
