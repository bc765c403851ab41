/* Runs code through the stages until it has reached its pace. */
#pragma once

#include "sim/machine.h"

enum {
    MAX_SIMULATED_CYCLES = 4000000
};

/* Gives the cycles of a pass, or NAN if a few passes take over MAX_SIMULATED_CYCLES. It completes
 * at least `least_passes`. The listeners may be NULL. */
double driver_run(const struct sim_code *code, const double *parameters, unsigned least_passes,
                  struct listener *listeners);
