/* What the figures of a result or a row say of themselves. */
#pragma once

#include <stdbool.h>

#include "base/json.h"

bool has_text(const json_t *object, const char *key, const char *text);
/* These take a figure, or a form's ports. */
bool is_upper_bound(const json_t *figure);
const char *bound_words(const json_t *figure); /* "at most ", or nothing */
bool is_doubtful(const json_t *figure);
/* Its "low" or "high"; or its value, where a spreadsheet's user dropped the interval. */
double figure_end(const json_t *figure, const char *end);

/* Whether a latency's chain has a load that reads what a store wrote. */
bool pair_passes_memory(const json_t *pair);
