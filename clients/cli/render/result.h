/* A measurement's result, as a table to read at a glance. */
#pragma once

#include <stdbool.h>

#include "base/json.h"

/* A long listing is cut short unless `whole_listing`. */
void print_result(const json_t *result, bool whole_listing);

/* Parts of it. */
void print_subject(const json_t *result);
void print_result_body(const json_t *result, bool whole_listing);
/* Each line starts with the prefix. */
void print_cycles(const json_t *result, const char *prefix);
/* What goes beside the figure: the cycles of an element, the stride, modes and skipped code. */
void print_details(const json_t *result, const char *prefix);
void print_unavailable(const json_t *result, const char *prefix);
void print_changes_and_warnings(const json_t *result, const char *prefix);
void print_origin(const json_t *result);

/* What the figures are for: "iteration", "call" or "pass". */
const char *unit_name(const json_t *result);
/* To follow a figure: " per iteration", " per call", or nothing for a pass. */
const char *unit_words(const json_t *result);
