/* The cells of comma-separated text. */
#pragma once

#include <stdio.h>

#include "base/error.h"

enum {
    MAX_CELLS = 64
};

struct row {
    char *cells[MAX_CELLS]; /* trimmed, and unquoted */
    size_t count;           /* without empty cells at the end */
};

/* Splits a line in place, at the first of comma, semicolon or tab that it holds outside quotes. */
bool csv_split(char *line, struct row *row, struct error *error);

/* In any letter case. */
bool csv_has_cell(const struct row *row, const char *text);

/* Writes a cell that a spreadsheet will show as text, and never run or turn into a number. */
void csv_write_text(FILE *file, const char *text);
