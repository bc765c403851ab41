/* Averaging several clean rounds into one, for code whose own time varies. Unlike longer samples,
 * that keeps the canaries close together. Built into the runner too, so it needs no C library. */
#pragma once

#include "measure/samples.h"

/* Start with {0}. */
struct pool {
    uint32_t count;
    struct round sum;
    uint64_t fastest_once, fastest_twice;
};

/* Averages the clean rounds of `samples` in pairs, drops the others, and doubles `pooled_rounds`.
 */
void pool_double(struct pool *pool, struct samples *samples);

/* Takes a clean round. Returns true if that makes `size`, and then replaces it with their mean. */
bool pool_add(struct pool *pool, uint32_t size, struct round *round);
