/* What ran, and from which state, as the API shows it. The caller owns each view. */
#pragma once

#include "base/json.h"
#include "engine/program.h"
#include "snippet/listing.h"

/* The fields that a measurement or a prediction gets from its program. */
json_t *program_view(const struct program *program);

json_t *initial_state_view(const struct program *program, const struct request *request);
json_t *listing_view(const struct listing *listing);
json_t *choices_view(const struct choices *choices);
