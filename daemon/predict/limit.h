/* What keeps a simulated block from running faster. */
#pragma once

#include "predict/block.h"

enum {
    UNBOUNDED_TIMELINE_PASSES = 4
};

/* Where neither a unit nor the dispatch is saturated, the code waits for something, and the report
 * cannot tell what: any long wait fills the queues, and llvm-mca's critical chain often misses the
 * one that goes on from pass to pass. */
bool limit_needs_unbounded_run(const struct prediction *prediction);

/* From the block's prediction, which must be complete but for this. */
struct limit limit_find(const struct block *block);
