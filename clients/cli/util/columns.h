/* Prints rows of text in aligned columns. */
#pragma once

#include <stdio.h>

#include "base/buffer.h"
#include "base/json.h"

/* A table is a JSON list of rows, and a row is a list of strings. A new row gets its first cell. */
json_t *add_row(json_t *table, const char *format, ...) __attribute__((format(printf, 2, 3)));
void add_cell(json_t *row, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* A cell that the row lacks is empty. */
const char *cell_at(const json_t *row, size_t column);

/* Start with {alignment, gap}, and perhaps an indent and a limit. */
struct column_layout {
    const char *alignment; /* l or r for each column; the last letter also serves the rest */
    int gap, indent;
    int max_width; /* a longer cell shifts only its own row; 0 for no limit */
    int *widths;
    size_t count;
};

#define AUTO_COLUMNS __attribute__((cleanup(columns_free)))

/* Prints a whole table to standard output. */
void columns_print(struct column_layout columns, const json_t *table);

/* The steps of that: widen the columns for every row, and then print each. */
void columns_widen(struct column_layout *columns, const json_t *row);
void columns_print_row(FILE *file, const struct column_layout *columns, const json_t *row);
/* Appends one padded cell, and the gap after it. */
void columns_append_cell(struct buffer *line, const struct column_layout *columns,
                         const json_t *row, size_t column);
void columns_free(struct column_layout *columns);
