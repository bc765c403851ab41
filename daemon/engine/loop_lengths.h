/* Timing a snippet that runs near the core's width, where the front end sets the pace. */
#pragma once

#include "engine/run.h"

/* As run_measure. Such a snippet is timed again, in a short loop, until a reading is exact. */
bool loop_lengths_measure(struct measurer *measurer, const struct run_options *options,
                          struct reading *reading, struct failure *failure);
