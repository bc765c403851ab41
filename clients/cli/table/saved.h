/* Reads a table back, from JSON Lines, CSV or its HTML page. */
#pragma once

#include <stdio.h>

#include "options/arguments.h"

/* Sets the rows that match any of the patterns, or all without one, in order of form. "-" is
 * standard input. */
enum exit_status saved_read(const char *path, char **patterns, json_t **rows);
/* The same from an open file. `path` is for messages. */
enum exit_status saved_read_from(FILE *file, const char *path, char **patterns, json_t **rows);
