#include "results/reader.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "results/row_json.h"

enum {
    /* A spreadsheet may have a title above its header. */
    MAX_TITLE_LINES = 100,
    MAX_DOCUMENT_BYTES = 64 << 20,
};

enum line_kind {
    LINE_ROW,
    LINE_OTHER,
    LINE_BAD,
};

static const char NOT_A_ROW[] = "not_a_row";

FILE *reader_open_file(const char *path)
{
    FILE *file = fopen(strcmp(path, "-") == 0 ? "/dev/stdin" : path, "re");
    if (!file)
        log_error("cannot read %s: %s", path, strerror(errno));
    return file;
}

static enum line_kind refuse_line(struct reader *reader)
{
    error_set(&reader->error, NOT_A_ROW, "this is not a whole %s; mend or remove it",
              reader->content == CONTENT_BATCH ? "line of a batch's output" : "row");
    return LINE_BAD;
}

static bool lacks_value(const struct figure *figure)
{
    return isnan(figure->value) &&
           (!isnan(figure->low) || !isnan(figure->high) || figure->source || figure->quality);
}

static enum line_kind check_row(struct reader *reader)
{
    const struct row *row = &reader->row;
    if (!row->state || !(row->job || (row->form && *row->form)))
        return refuse_line(reader);
    reader->content = row->job ? CONTENT_BATCH : CONTENT_TABLE;
    bool is_unsound =
        lacks_value(&row->latency) || lacks_value(&row->throughput) || lacks_value(&row->uops);
    for (size_t i = 0; i < row->pair_count; i++)
        is_unsound |= isnan(row->pairs[i].cycles.value);
    if (is_unsound && !row->job)
        error_set(&reader->error, "invalid_row", "a figure of %s lacks its value", row->form);
    else if (reader->needs_shard &&
             !(shard_is_valid(&row->shard) && row->index < row->shard.total_items))
        error_set(&reader->error, NOT_A_ROW, "this row does not say which run it belongs to");
    else
        return LINE_ROW;
    return LINE_BAD;
}

/* `uop measure --json` and jq spread a document over lines, and end it in the first column. */
static enum line_kind read_json(struct reader *reader)
{
    bool is_spread = strcmp(reader->text.data, "{") == 0;
    for (const char *line;
         is_spread && reader->text.size < MAX_DOCUMENT_BYTES && (line = lines_next(&reader->lines));
         is_spread = *line != '}')
        buffer_append(&reader->text, line, strlen(line));
    AUTO_JSON json_t *document = json_loads(reader->text.data, 0, NULL);
    reader->row = row_from_json(document);
    return check_row(reader);
}

static void mark_whole(struct reader *reader)
{
    reader->whole_bytes = reader->lines.end;
    reader->lacks_line_end = !reader->lines.is_ended;
}

static enum line_kind skip_title(struct reader *reader)
{
    if (!reader->title_line)
        reader->title_line = reader->lines.number;
    return reader->row_count || reader->lines.number - reader->title_line > MAX_TITLE_LINES
               ? refuse_line(reader)
               : LINE_OTHER;
}

/* Files that were joined repeat the header. */
static enum line_kind read_csv(struct reader *reader, char *text)
{
    struct csv_line line;
    if (!csv_split(text, reader->layout.separator, &line, &reader->error))
        return reader->header ? LINE_BAD : skip_title(reader);
    if (row_csv_read_header(&line, &reader->layout)) {
        free(reader->header);
        reader->header = xstrdup(reader->text.data);
        reader->content = reader->layout.is_batch ? CONTENT_BATCH : CONTENT_TABLE;
        mark_whole(reader);
        return LINE_OTHER;
    }
    if (!line.count)
        return LINE_OTHER;
    if (!reader->header)
        return skip_title(reader);
    /* A last row may have been cut after all the cells that are checked. */
    if (reader->needs_shard && !reader->lines.is_ended && line.width < reader->layout.count)
        return refuse_line(reader);
    return row_from_csv(&reader->layout, &line, &reader->row, &reader->error) ? check_row(reader)
                                                                              : LINE_BAD;
}

static enum line_kind read_line(struct reader *reader, char *line)
{
    char *start = line + strspn(line, " \t");
    text_trim(start);
    if (!*start)
        return LINE_OTHER;
    if (*start == '<' && !reader->content && !reader->title_line) {
        reader->title_line = reader->lines.number;
        reader->content = CONTENT_TABLE;
        reader->is_page = reader->is_in_markup = true;
    }
    if (reader->is_in_markup || (reader->is_page && *start == '<')) {
        reader->is_in_markup = strcmp(start, PAGE_ROWS_TAG) != 0;
        return LINE_OTHER;
    }
    bool is_json = *start == '{' && !reader->header;
    if (!is_json)
        line = csv_complete_row(&reader->lines, line);
    reader->text.size = 0;
    buffer_printf(&reader->text, "%s", line + strspn(line, " \t"));
    /* A leading tab may be an empty cell. */
    return is_json ? read_json(reader) : read_csv(reader, line);
}

/* A machine that lost power may leave zeros at the end. */
static bool ends_in_zeros(struct reader *reader)
{
    int byte = 0;
    while (reader->whole_bytes && byte == 0)
        byte = getc(reader->lines.file);
    return byte == EOF && !ferror(reader->lines.file);
}

/* Before any row or header, only a file's one unended line can be a torn one. */
static bool stop_at(struct reader *reader, int line)
{
    struct lines *lines = &reader->lines;
    reader->error.line = line;
    if (lines->error)
        reader->is_torn = ends_in_zeros(reader);
    else if (reader->whole_bytes)
        reader->is_torn = !lines->is_ended || !lines_next(lines);
    else
        reader->is_torn = !lines->is_ended && lines->number == 1;
    return false;
}

bool reader_next(struct reader *reader)
{
    struct lines *lines = &reader->lines;
    row_free(&reader->row);
    for (char *line; (line = lines_next(lines));) {
        int number = lines->number;
        enum line_kind kind = read_line(reader, line);
        if (kind == LINE_BAD)
            return stop_at(reader, number);
        if (kind == LINE_ROW) {
            reader->row.line = number;
            reader->row_count++;
            mark_whole(reader);
            return true;
        }
    }
    if (lines->error)
        return stop_at(reader, lines->number + 1);
    if (!reader->title_line || reader->whole_bytes)
        return false;
    refuse_line(reader);
    return stop_at(reader, reader->title_line);
}

enum exit_status reader_status(const struct reader *reader, const char *name, const char *mismatch)
{
    if (reader->lines.error)
        return usage_error("cannot read %s: %s", name, reader->lines.error);
    if (!reader->error.line)
        return EXIT_DONE;
    bool is_foreign = !reader->row_count && reader->error.code == NOT_A_ROW;
    return usage_error("%s, line %d: %s", name, reader->error.line,
                       is_foreign ? mismatch : reader->error.detail);
}

void reader_free(struct reader *reader)
{
    lines_free(&reader->lines);
    buffer_free(&reader->text);
    row_free(&reader->row);
    free(reader->header);
}
