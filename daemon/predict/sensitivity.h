/* Names a block's limit by experiment: it simulates the block again with one thing relaxed. */
#pragma once

#include "predict/prediction.h"
#include "sim/code.h"

/* Sets the prediction's limit and sensitivity from its cycles and its simulation. It tries the
 * likeliest causes first, and unless `tries_all` it stops at the first that helps. */
void sensitivity_find(const struct sim_code *code, const double *parameters, bool tries_all,
                      struct prediction *prediction);
