#include "measure/best_rates.h"

void best_rates_add(struct best_rates *rates, const struct conditions *conditions)
{
    if (!conditions->knows_clock)
        return;
    double *newest = rates->latest[rates->rounds++ % STREAK_ROUNDS];
    for (int rate = 0; rate < RATE_COUNT; rate++) {
        double lowest = newest[rate] = conditions->rates[rate];
        for (int i = 0; i < STREAK_ROUNDS; i++)
            lowest = rates->latest[i][rate] < lowest ? rates->latest[i][rate] : lowest;
        if (lowest > rates->best[rate])
            rates->best[rate] = lowest;
    }
}
