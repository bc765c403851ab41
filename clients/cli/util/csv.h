/* Lines of CSV, as spreadsheets save them and can safely open them. */
#pragma once

#include <stdio.h>

#include "base/error.h"
#include "base/json.h"
#include "util/lines.h"

enum {
    MAX_CELLS = 64
};

struct csv_line {
    char *cells[MAX_CELLS]; /* trimmed, unquoted and printable */
    size_t count;           /* without the empty cells at the end */
    size_t width;           /* with them */
    char separator;
    bool is_garbled[MAX_CELLS]; /* the cell was not UTF-8 */
};

/* Takes the latest line, and gives its whole row, in which a quoted cell may have line breaks.
 * A quote that is not properly closed stays within its line. */
char *csv_complete_row(struct lines *lines, char *line);

/* Splits the text in place. The separator is `expected` if the text has it outside quotes, and
 * otherwise its first comma, semicolon or tab. */
bool csv_split(char *text, char expected, struct csv_line *line, struct error *error);

/* Refuses a cell that was not UTF-8. Columns count from 1, and 0 is none. */
bool csv_check_encoding(const struct csv_line *line, size_t column, struct error *error);

/* The column, from 1, that has this text in any letter case; or 0. */
size_t csv_find(const struct csv_line *line, const char *text);

/* Writes a cell that a spreadsheet will show as text, and never run or turn into a number. */
void csv_write_text(FILE *file, const char *text);
/* Takes off the apostrophe that marks such a cell. */
char *csv_plain_text(char *cell);

/* Writes a line of the members that the header names, up to `most`. A name such as a_low may also
 * stand for `low` within `a`, and an object stands for its `value`. What is absent is left empty.
 */
void csv_write_members(FILE *file, const char *header, size_t most, const json_t *object);
