/* What calibration runs have shown of the canaries' rates on a quiet core. No I/O.
 *
 * Only the daemon's own runs count. A figure from a user's job could be forged and would spoil
 * other jobs, so such a job can only prompt a run. `mapped` holds a mapping's rates, with 0 for
 * those that it lacks. */
#pragma once

#include "measure/estimate.h"

enum {
    KEPT_RUNS = 48,
    /* A quiet core repeats its rate closely, and a shared one seldom does. */
    AGREEING_RUNS = 8,
    /* To believe a NOP rate, and to believe one that looks like half of a wider core's. */
    WATCH_MS = 500,
    LONG_WATCH_MS = 30000,
};

/* Quirks of a front end can cost a canary this much of its nominal rate, or vary it by as much. A
 * busy sibling costs more. */
static const double RATE_QUIRK = 1.12;

struct learnt_rate {
    double bests[KEPT_RUNS]; /* of the latest runs */
    unsigned run_count;
    double rate;    /* that runs have agreed on; 0 until they have */
    double highest; /* that they have ever agreed on */
};

/* Start with {0}, or with `has_siblings` where the core may have SMT. */
struct learnt_rates {
    bool has_siblings;
    struct learnt_rate rates[RATE_COUNT];
    unsigned watched_ms;
};

/* Takes in the best rates of one run. */
void learnt_rates_add(struct learnt_rates *learnt, const double mapped[RATE_COUNT],
                      const double bests[RATE_COUNT], unsigned run_ms);

/* Takes in a rate that was believed earlier or on another core, unless it is no higher. */
void learnt_rates_recall(struct learnt_rates *learnt, int rate, double value);

/* The rate by which rounds are judged: the mapping's, the learnt one, or the best so far. It is 0
 * for a canary that has never run. */
double learnt_rate_in_force(const struct learnt_rates *learnt, const double mapped[RATE_COUNT],
                            int rate);

/* Whether there is good reason to think that the rate in force is a quiet core's. */
bool learnt_rate_is_believed(const struct learnt_rates *learnt, const double mapped[RATE_COUNT],
                             int rate);

/* Whether a job that was judged by the rates in force suggests that one is wrong. */
bool learnt_rates_are_doubted(const struct learnt_rates *learnt, const double mapped[RATE_COUNT],
                              const struct estimate *job);
