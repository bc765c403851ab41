/* Whether a counter counted what one of a mapping's `verify` snippets expects. */
#pragma once

#include "engine/outcome.h"
#include "request/request.h"

/* The request that runs a snippet with all of the mapping's counters, proven or not. */
struct request counter_check_request(const struct verification *snippet);

/* The caller frees it. */
struct counter_check counter_check_make(const struct verification *snippet,
                                        const struct expectation *expected,
                                        const struct outcome *outcome, bool has_pmu);
