/* Neither engine follows a branch, so each is given the instructions in the order in which they
 * ran. */
#pragma once

#include "base/error.h"
#include "snippet/listing.h"

/* Whether a measurement's listing needs that, and has the counts for it. */
bool trace_is_needed(const struct listing *listing, bool ran_natively);

/* The instructions of that listing, each as often as it ran in a pass. Calls are best left out for
 * LLVM, which has only a guess of 100 cycles for them. Fails with "no_single_path" or "model_limit"
 * where the passes differ or are too long. Free the trace either way. */
bool trace_from_listing(const struct listing *listing, bool keeps_calls, struct listing *trace,
                        struct notes *warnings, struct error *error);
