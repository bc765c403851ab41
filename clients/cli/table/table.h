/* An instruction table: a row for each form, in order of name. */
#pragma once

#include <stdio.h>

#include "table/view.h"

#define PATTERN_ADVICE \
    "give a mnemonic, an extension, a form in quotes, or a glob such as 'vpadd* ymm*'"

/* Reads the saved rows that match any of the NULL-ended patterns, or all without one. "-" is
 * standard input. Free the table either way. */
enum exit_status table_load(const char *path, char **patterns, struct rows *table);
/* The same from an open file. `name` is for messages. */
enum exit_status table_read(FILE *file, const char *name, char **patterns, struct rows *table);

/* NULL if the form has no row. */
struct row *table_find(const struct rows *table, const char *form);

/* It borrows the table. */
struct view table_view(const struct rows *table);
