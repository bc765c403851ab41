/* A result's listing, and what it says of code that never ran. */
#pragma once

#include <stdbool.h>

#include "base/json.h"

/* A long one is cut short unless `whole`. */
void print_listing(const json_t *result, bool whole);

/* Where inner loops ran, names the numbers that the code was given, which set their trip
 * counts. */
void print_sizes(const json_t *result, const char *prefix);

/* The instructions that never ran, not counting padding. */
size_t count_skipped(const json_t *result);
/* Names them, and says how to give other data. Each line starts with the prefix. */
void print_skipped(const json_t *result, const char *prefix);
