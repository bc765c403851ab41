/* Keeping a core's predictors from learning the data of a native run by heart, which they could not
 * do in a program that gets new data. */
#pragma once

#include "loop/native.h"

/* Sets `refreshed`, for the way that was found. Where that cannot help, it makes the runs longer.
 */
void fresh_data_arrange(struct native *native);
