/* Timing native code at each place in a cache line where a linker might put it. */
#pragma once

#include "engine/run.h"

/* As run_measure. The reading is the typical one, and its modes list the others. */
bool alignments_measure(struct measurer *measurer, const struct run_options *options,
                        struct reading *reading, struct failure *failure);
