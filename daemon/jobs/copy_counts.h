/* Timing a snippet whose cost may depend on how many copies of it the loop holds. */
#pragma once

#include "jobs/trial.h"

/* As trial_measure. If a short loop is much faster, as a program's own would be, the reading is
 * that one's, and both are its modes. */
bool copy_counts_measure(struct station *station, const struct trial_order *order,
                         struct reading *reading, struct failure *failure);
