/* Timing a snippet whose cost may depend on how many copies of it the loop holds. */
#pragma once

#include "engine/run.h"

/* As run_measure. If a short loop is much faster, as a program's own would be, the reading is
 * that one's, and both are its modes. */
bool copy_counts_measure(struct measurer *measurer, const struct run_options *options,
                         struct reading *reading, struct failure *failure);
