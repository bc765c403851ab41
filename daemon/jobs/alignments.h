/* Timing native code at each place in a cache line where a linker might put it. */
#pragma once

#include "jobs/trial.h"

/* As trial_measure. The reading is the typical one, and its modes list the others. */
bool alignments_measure(struct station *station, const struct trial_order *order,
                        struct reading *reading, struct failure *failure);
