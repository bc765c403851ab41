/* Measures how quiet each core is, with short jobs of the asking user's that wait their turn like
 * any other, and are removed afterwards. */
#pragma once

#include "service/service.h"

enum {
    NOISE_TRIALS = 10,
    NOISE_BUDGET_MS = 25,
};

struct core_noise {
    int core;
    unsigned trials, trusted;
    double least_cycles, most_cycles, least_ghz, most_ghz; /* over the trials */
    struct error obstacle; /* that cut them short, if it has a code */
};

/* One for each of the service's measure threads. The caller frees the array. */
struct core_noise *noise_survey(struct service *service, const struct user *user);
