/* A request's `registers` and `memory`. Both fail with "invalid_field". */
#pragma once

#include "base/json.h"
#include "snippet/requested_state.h"

bool state_fields_read_registers(json_t *registers, struct requested_state *requested,
                                 struct error *error);
bool state_fields_read_memory(json_t *regions, struct requested_state *requested,
                              struct error *error);

/* A region's `fill`. */
bool state_fields_read_fill(json_t *fill, struct requested_region *region, struct error *error);
/* Of a type such as "f32"; 0 if there is no such type. */
unsigned state_fields_lane_bytes(const char *type);

/* A region as a result lists it. */
json_t *state_fields_region_view(const struct requested_region *region);
