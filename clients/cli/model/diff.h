/* What differs between two models. */
#pragma once

#include <stdbool.h>

#include "base/json.h"

/* Gives {a, b, parameters, forms, only_a, only_b, shared}, which is the caller's. The forms that
 * differ most come first. */
json_t *model_diff(const json_t *a, const json_t *b);
/* Long lists are cut short unless `whole`. */
void print_model_diff(const json_t *diff, bool whole);
