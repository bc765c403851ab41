/* A simulation's statistics, as the API shows them. The caller owns each view. */
#pragma once

#include "base/json.h"
#include "sim/simulation.h"

/* As the API spells them. */
extern const char *const stall_names[STALL_KINDS];

/* A result's `summary`, `pressure`, `bottleneck`, `stalls`, `dispatch`, `issue`,
 * `retire`, `registers` and `timeline`. Each is null where the simulator did not give it. */
json_t *simulation_view(const struct simulation *simulation);

/* What that entry of a listing gains. */
json_t *instruction_use_view(const struct simulation *simulation, size_t number);

json_t *occupancy_view(const struct occupancy *occupancy);

/* Null for NAN. */
json_t *whole_view(double number);
