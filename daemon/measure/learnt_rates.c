#include "measure/learnt_rates.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

static const double AGREEMENT = 1.015;
static const double SAME = 1.045; /* about what the canaries tolerate */
/* A core with SMT is at least four wide, and wider than its vector ports. Half of it is neither. */
static const double NARROWEST_SMT_CORE = 3.5;
static const double LEAST_WIDTH_OVER_VECTORS = 1.2;

static int fastest_first(const void *a, const void *b)
{
    return (*(const double *)a < *(const double *)b) - (*(const double *)a > *(const double *)b);
}

static double latest_best(const struct learnt_rate *learnt)
{
    double best = 0;
    for (unsigned i = 0; i < KEPT_RUNS; i++)
        best = fmax(best, learnt->bests[i]);
    return best;
}

/* Finds the fastest runs that agree, and gives the median of all within a quirk of them, which is
 * what most jobs can reach. It is 0 if none agree. */
static double find_agreement(const struct learnt_rate *learnt)
{
    double sorted[KEPT_RUNS];
    memcpy(sorted, learnt->bests, sizeof sorted);
    qsort(sorted, KEPT_RUNS, sizeof *sorted, fastest_first);
    for (unsigned top = 0; top + AGREEING_RUNS <= KEPT_RUNS && sorted[top] > 0; top++) {
        if (sorted[top + AGREEING_RUNS - 1] * AGREEMENT < sorted[top])
            continue;
        unsigned end = top;
        while (end < KEPT_RUNS && sorted[end] * RATE_QUIRK >= sorted[top])
            end++;
        return sorted[(top + end - 1) / 2];
    }
    return 0;
}

static void add_best(struct learnt_rate *learnt, double best)
{
    learnt->bests[learnt->run_count++ % KEPT_RUNS] = best;
    double agreed = find_agreement(learnt);
    if (agreed * RATE_QUIRK < learnt->highest) /* a sibling is busy just now */
        return;
    learnt->rate = agreed;
    learnt->highest = fmax(learnt->highest, agreed);
}

void learnt_rates_add(struct learnt_rates *learnt, const double mapped[RATE_COUNT],
                      const double bests[RATE_COUNT], unsigned run_ms)
{
    learnt->watched_ms = MIN(learnt->watched_ms + run_ms, LONG_WATCH_MS);
    add_best(&learnt->rates[RATE_NOPS], bests[RATE_NOPS]);
    if (bests[RATE_NOPS] * RATE_QUIRK < learnt_rate_in_force(learnt, mapped, RATE_NOPS))
        return;
    for (enum unit unit = 0; unit < UNIT_COUNT; unit++)
        add_best(&learnt->rates[unit], bests[unit]);
}

void learnt_rates_recall(struct learnt_rates *learnt, int rate, double value)
{
    struct learnt_rate *own = &learnt->rates[rate];
    if (value > own->rate * RATE_QUIRK)
        own->rate = own->highest = value;
    if (rate == RATE_NOPS && value * RATE_QUIRK > own->rate)
        learnt->watched_ms = LONG_WATCH_MS;
}

/* A mapping may give the core's nominal width, which its NOPs do not quite reach. */
static bool corrects_mapping(const struct learnt_rate *nops, double mapped)
{
    bool confirms = nops->highest * SAME >= mapped && nops->rate <= mapped * RATE_QUIRK;
    return !confirms && nops->rate * RATE_QUIRK * SAME >= mapped;
}

double learnt_rate_in_force(const struct learnt_rates *learnt, const double mapped[RATE_COUNT],
                            int rate)
{
    const struct learnt_rate *own = &learnt->rates[rate];
    if (mapped[rate])
        return rate == RATE_NOPS && corrects_mapping(own, mapped[rate]) ? own->rate : mapped[rate];
    return own->rate ? own->rate : latest_best(own);
}

static bool looks_halved(const struct learnt_rates *learnt)
{
    double nops = learnt->rates[RATE_NOPS].rate;
    return learnt->has_siblings &&
           (nops < NARROWEST_SMT_CORE ||
            nops < LEAST_WIDTH_OVER_VECTORS * learnt->rates[UNIT_VECTORS].rate);
}

/* A run that was much faster saw the core quieter than those that agree. */
static bool is_settled(const struct learnt_rate *learnt)
{
    return learnt->rate && latest_best(learnt) <= learnt->rate * RATE_QUIRK;
}

bool learnt_rate_is_believed(const struct learnt_rates *learnt, const double mapped[RATE_COUNT],
                             int rate)
{
    if (mapped[rate])
        return true;
    bool knows_quiet = mapped[RATE_NOPS] ||
                       (is_settled(&learnt->rates[RATE_NOPS]) &&
                        learnt->watched_ms >= (looks_halved(learnt) ? LONG_WATCH_MS : WATCH_MS));
    return knows_quiet && is_settled(&learnt->rates[rate]);
}

bool learnt_rates_are_doubted(const struct learnt_rates *learnt, const double mapped[RATE_COUNT],
                              const struct estimate *job)
{
    for (enum unit unit = 0; unit < UNIT_COUNT; unit++)
        if (!mapped[unit] &&
            job->rates[unit] > learnt_rate_in_force(learnt, mapped, unit) * RATE_QUIRK)
            return true;
    double assumed = learnt_rate_in_force(learnt, mapped, RATE_NOPS), seen = job->rates[RATE_NOPS];
    double widest = fmax(learnt->rates[RATE_NOPS].highest, mapped[RATE_NOPS]);
    if (job->doubt == DOUBT_DISTURBED && seen < assumed)
        return job->clean_rounds == 0 && seen * RATE_QUIRK >= widest;
    return seen > assumed * (assumed == mapped[RATE_NOPS] ? RATE_QUIRK : SAME);
}
