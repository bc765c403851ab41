/* A comparison's result, for people. */
#pragma once

#include "base/json.h"

void print_comparison(const json_t *result);

/* What goes before the ratio: "at least ", "at most " or nothing. NULL where the ratio says
 * nothing of which is faster. */
const char *ratio_words(const json_t *result);
/* What goes after it, such as " per byte". */
const char *work_words(const json_t *result);
