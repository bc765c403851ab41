/* The fastest that each canary ran in one calibration run. Built into the runner. */
#pragma once

#include "measure/samples.h"

enum {
    /* A rate counts only if so many rounds in a row reach it, since a round whose chains were both
     * held up makes every canary seem fast. */
    STREAK_ROUNDS = 4
};

/* Start with {0}. */
struct best_rates {
    double best[RATE_COUNT]; /* 0 where a canary did not run */
    double latest[STREAK_ROUNDS][RATE_COUNT];
    uint32_t rounds;
};

void best_rates_add(struct best_rates *rates, const struct conditions *conditions);
