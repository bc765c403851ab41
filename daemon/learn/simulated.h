/* An experiment as the simulator runs it. */
#pragma once

#include "sim/code.h"

/* It must not move. */
struct simulated_experiment {
    struct requested_state requested;
    struct initial_state state;
    struct sim_code code;
};

#define AUTO_SIMULATED __attribute__((cleanup(simulated_experiment_free)))

/* Of an experiment with an inner loop, only that loop is read. Returns false if the model lacks a
 * form. It borrows both. Free it either way. */
bool simulated_experiment_read(struct simulated_experiment *simulated, const struct model *model,
                               const struct experiment *experiment);
void simulated_experiment_free(struct simulated_experiment *simulated);

/* The cycles of the whole code, or NAN. */
double experiment_simulate(const struct model *model, const struct experiment *experiment);
