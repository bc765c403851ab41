/* What keeps a simulated block from running faster. */
#pragma once

#include "predict/block.h"

enum {
    UNBOUNDED_TIMELINE_PASSES = 4
};

/* Where neither a unit nor the dispatch is saturated, the code waits for something, and the report
 * cannot tell what: any long wait fills the queues, and llvm-mca's critical chain often misses the
 * one that goes on from pass to pass. */
bool limit_needs_unbounded_run(const struct block *block);

/* Gives the result's `limit`. */
json_t *limit_view(const struct block *block);
