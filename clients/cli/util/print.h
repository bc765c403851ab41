/* Output for people. Whatever came from a daemon or a file goes through here, and stays text. */
#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>

#include "base/buffer.h"
#include "base/json.h"

/* Prints one line, with control characters replaced and no space at its end. */
void print_line_to(FILE *file, const char *format, ...) __attribute__((format(printf, 2, 3)));
#define print_line(...) print_line_to(stdout, __VA_ARGS__)
void print_blank(void);
void print_json(const json_t *document);
void print_json_line(const json_t *document);

/* Formats text, with control characters replaced. The caller frees it. */
char *format_printable(const char *format, va_list arguments) __attribute__((format(printf, 1, 0)));

/* A number of a JSON object, or 0. */
double number_in(const json_t *object, const char *key);

/* The decimals that show a figure of this size to about three digits. */
int decimals_for(double value);

/* A bar that is full at a share of 1. It holds until the next call. */
const char *bar_for(double share);

/* The strings of a list, or the `key` of each of its objects. The caller frees the result. */
char *joined(const json_t *list, const char *key, const char *separator);

/* These change the text in place, and return it. */
char *to_lower(char *text);
char *replace_all(char *text, char from, char to);

/* Whether the text is one or more ASCII letters, digits and `marks`. */
bool is_word(const char *text, const char *marks);

bool is_in_list(const char *text, const char *const *list);
#define is_one_of(text, ...) is_in_list(text, (const char *const[]){__VA_ARGS__, NULL})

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

/* The length of the longest `key` of a list's objects. */
int widest_text(const json_t *list, const char *key);
