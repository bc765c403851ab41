/* llvm-mca follows no branch, so it is given the instructions in the order in which they ran. */
#pragma once

#include "base/error.h"
#include "base/json.h"

/* Whether a measurement's listing needs that, and has the counts for it. */
bool trace_is_needed(const json_t *measurement);

/* The entries of that listing, each as often as it ran in a pass. Returns NULL, with the error
 * "no_single_path" or "model_limit", where the passes differ or are too long. */
json_t *trace_from_listing(const json_t *listing, struct error *error);

/* Removes the calls, for which LLVM has only a guess of 100 cycles. Returns whether it had any. */
bool trace_drop_calls(json_t *trace);
