/* A request's `registers` and `memory`. Both fail with "invalid_field". */
#pragma once

#include "base/json.h"
#include "snippet/wishes.h"

bool values_read_registers(json_t *registers, struct wishes *wishes, struct error *error);
bool values_read_memory(json_t *regions, struct wishes *wishes, struct error *error);

/* A region as a result lists it. */
json_t *values_region_view(const struct memory_wish *region);
