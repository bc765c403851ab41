/* A batch's `sweep`: lists of values by parameter, which give an item for each combination. */
#pragma once

#include "base/error.h"
#include "base/json.h"

/* Checks it, and counts its combinations. Fails with "invalid_field" or "too_large". */
bool sweep_count(json_t *sweep, size_t most, size_t *count, struct error *error);

/* The item for a combination, in which the last parameter changes fastest. It repeats the other
 * parameters of the defaults, and nothing else of them. The caller owns it. */
json_t *sweep_item(json_t *sweep, const json_t *defaults, size_t index);
