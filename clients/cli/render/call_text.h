/* What a call adds to a result or a comparison. Each prints nothing for other results. */
#pragma once

#include "base/json.h"

/* Returns whether it printed code, in place of the result's listing. */
bool print_hottest_loop(const json_t *result, bool whole_listing);
void print_call_details(const json_t *result, const char *prefix);
void print_mismatches(const json_t *comparison);
