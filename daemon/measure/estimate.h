/* Figures and a verdict from samples. The runner uses it to know when to stop, and the server to
 * give the answer, so it needs no C library. */
#pragma once

#include "measure/modes.h"
#include "measure/samples.h"

enum {
    ENOUGH_CLEAN_ROUNDS = 16,
    /* Enough if they agree closely, and hardly any round was disturbed. */
    ENOUGH_AGREEING_ROUNDS = 10,
    BY_TIMER = -1,
};

/* For one pass through the snippet; `low` to `high` holds the truth 95 times in 100. */
struct interval {
    double value, low, high;
};

enum doubt {
    DOUBT_NONE,
    DOUBT_DISTURBED,    /* too few rounds ran on a quiet core */
    DOUBT_SCATTERED,    /* quiet rounds disagree */
    DOUBT_NOT_LINEAR,   /* twice the copies do not take twice the time */
    DOUBT_CONTRADICTED, /* the cycle counter and the timer disagree */
    DOUBT_FORCED,       /* the loop ran on where it would have ended */
};

struct estimate {
    struct interval cycles;
    enum doubt doubt;
    uint32_t clean_rounds;
    double rates[RATE_COUNT]; /* of the canaries, in the rounds used */
    enum unit slowest_unit;   /* for its tolerance */
    double unit_share;        /* of its quiet rate, in the rounds used */
    double ticks_per_cycle;
    double fixed_share; /* what both loops cost beside their copies, as a share of N copies */
};

/* Both need at least one round. `cycle_event` is the event that counts cycles, or BY_TIMER. */
struct estimate estimate_cycles(const struct samples *samples, int cycle_event);
struct interval estimate_event(const struct samples *samples, int event);

/* The cycles of one pass in each round that an estimate rests on; the clean ones come first. */
struct scatter {
    uint32_t count, clean;
    double cycles[MAX_ROUNDS];
};

void estimate_scatter(const struct samples *samples, int cycle_event, struct scatter *scatter);

/* The figures that other placements in the cache gave, beside the `typical` one. Returns their
 * number with that, or 0. */
unsigned estimate_modes(const struct samples *samples, double typical,
                        struct mode modes[MAX_MODES]);

struct summary {
    double mean;   /* of the middle three fifths: unlike a median, it resolves under a timer step */
    double margin; /* half the mean's 95% interval */
    double lowest, highest; /* of the middle three fifths */
};

/* A trimmed mean, with its margin from the winsorised variance. Reorders `values`. */
struct summary summarise(double *values, uint32_t count);
