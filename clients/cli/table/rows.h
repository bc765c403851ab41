/* A table is a JSON array of rows, one a form. docs/tables.md describes a row. */
#pragma once

#include <stdbool.h>

#include "base/json.h"
#include "util/figures.h"

#define PATTERN_ADVICE \
    "give a mnemonic, an extension, a form in quotes, or a glob such as 'vpadd* ymm*'"

/* For a form of the daemon's list, with nothing measured yet. */
json_t *row_new(const json_t *form);
/* Adds what a job in that mode found. */
void row_add_job(json_t *row, const char *mode, const json_t *job);

/* A row's figures come from several jobs, so each takes its verdict along. These give a copy of
 * one of the holder's figures, or null; and of the resources that were counted. */
json_t *row_judged(const json_t *holder, const char *key);
json_t *row_judged_resources(const json_t *result);

/* By the rules of the daemon's search, but for other spellings of a form. */
bool row_matches(const json_t *row, const char *pattern);

/* The latency between the same operands as `pair`, or NULL. */
json_t *row_find_pair(const json_t *row, const json_t *pair);

/* A new list of the rows' distinct CPUs, each with its mapping and microcode. */
json_t *rows_name_hosts(const json_t *rows);

/* A new list of an object's values, in the order of their keys. */
json_t *values_by_key(json_t *object);
