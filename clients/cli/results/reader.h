/* Reads a saved table or batch a row at a time, from JSON, JSON Lines, CSV or a table's page. */
#pragma once

#include "results/row_csv.h"
#include "util/lines.h"
#include "util/status.h"

#define AUTO_READER __attribute__((cleanup(reader_free)))

/* The rows of a page follow this line, as JSON Lines, up to the next tag. */
#define PAGE_ROWS_TAG "<script id=\"rows\" type=\"application/x-ndjson\">"

enum content {
    CONTENT_UNKNOWN,
    CONTENT_TABLE,
    CONTENT_BATCH,
};

/* Start with {.lines.file}, and `needs_shard` if each row must say where it belongs. */
struct reader {
    struct lines lines;
    bool needs_shard;

    struct row row;     /* the latest, which row_take may take over */
    struct buffer text; /* of that row, as one line */
    size_t row_count;
    enum content content;
    char *header; /* of a CSV file, or NULL */
    struct csv_layout layout;
    bool is_page, is_in_markup;
    int title_line;      /* the first line that stands above the header or rows, or 0 */
    off_t whole_bytes;   /* up to the end of the latest row or header */
    bool lacks_line_end; /* after that */

    struct error error; /* its line is 0 unless reading stopped early */
    bool is_torn;       /* that line is the last, and its writer never finished it */
};

/* Opens a path, or standard input for "-". NULL after saying why not. */
FILE *reader_open_file(const char *path);

/* False at the end, or at a bad line. */
bool reader_next(struct reader *reader);
/* Says why reading stopped early, if it did. `mismatch` is for a file of another kind. */
enum exit_status reader_status(const struct reader *reader, const char *name, const char *mismatch);
/* Leaves the file open. */
void reader_free(struct reader *reader);
