/* Finding the loop in which most of a profile's samples fell. It needs no symbols. */
#pragma once

#include "snippet/module.h"

struct hottest_loop {
    struct extent span; /* empty if no loop had a fair part of the samples */
    double share;
};

/* Each sample is the offset of an instruction, which may be outside the code. */
struct hottest_loop hottest_loop_find(struct code code, const uint64_t *samples, size_t count);
