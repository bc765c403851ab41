/* How values pass between the general registers of a snippet, on any architecture. */
#pragma once

#include <stddef.h>

#include "arch/demand.h"
#include "arch/state.h"

/* The registers whose new values come from their old ones, perhaps by way of others. */
uint32_t dataflow_self_dependent(const struct effect *effects, size_t count);

/* Sets the state's `feeds_branches`, `random_indices` and `loads_and_stores`. `demand` is that at
 * the snippet's start. */
void dataflow_classify(const struct effect *effects, size_t count, struct demand demand,
                       struct initial_state *state);
