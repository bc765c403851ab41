/* How long a batch's item waits for a quiet core, and whether it gets another attempt. No I/O.
 *
 * In a quiet spell an item takes about a millisecond, and in a noisy one no patience helps. So
 * attempts are short, and an item's budget is spread over time instead of being spent at once. */
#pragma once

#include "engine/series.h"

enum {
    FIRST_PATIENCE_MS = 4,
    /* Unless the snippet is too slow for it. */
    LONGEST_PATIENCE_MS = 128,
    /* How many times its patience an attempt may take while its rounds are clean. */
    STRETCH = 8,
    /* For a doubt that comes from the snippet itself. */
    MAX_INHERENT_DOUBTS = 3,
    /* What a batch may spend on retries that meet noise: a start, and more for each item. */
    NOISE_ALLOWANCE_MS = 10000,
    NOISE_ALLOWANCE_PER_ITEM_MS = 10,
    /* What a trusted result gives back, since it shows that retrying can pay. */
    NOISE_REFUND_MS = 100,
};

/* Of one item. Start with {0}. */
struct retry {
    uint32_t patience_ms; /* of the next attempt, once there has been one */
    uint32_t spent_ms;
    uint16_t attempts, inherent_doubts;
};

/* Of one batch. It keeps a host that is never quiet from costing each item its whole budget. */
struct noise_account {
    size_t item_count;
    uint64_t wasted_ms;
};

unsigned retry_patience_ms(const struct retry *retry, unsigned budget_ms);
unsigned retry_stretch(const struct retry *retry, unsigned budget_ms);

/* Records an attempt that had retry_patience_ms, and returns whether another is worthwhile. */
bool retry_record(struct retry *retry, struct noise_account *account, unsigned budget_ms,
                  const struct outcome *outcome);

enum {
    MERIT_OF_FAILURE = -1
};

/* As result_merit, for any outcome. */
double retry_merit(const struct outcome *outcome);
