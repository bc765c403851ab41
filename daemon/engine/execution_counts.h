/* Finding out how often each part of a program's code runs, in a run that is not timed. */
#pragma once

#include "engine/measurer.h"

/* For native code, before it is timed. The counts also show whether the way in which it is run
 * gives the trips that were meant, and other ways are tried until one does. */
bool execution_counts_of_native(const struct task *task);

/* For a snippet that has been timed. Where they cannot be had, the counts stay unknown. */
void execution_counts_of_snippet(const struct task *task, const struct result *result);
