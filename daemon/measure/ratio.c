#include "measure/ratio.h"

#include <math.h>

/* What differs between two snippets' loops and does not average out, such as their rounding. */
static const double PLACEMENT_ERROR = 0.005;
/* Trusted pairs that leave a wider interval disagree with each other. */
static const double WIDEST_TRUSTED = 1.5;
/* Keeps a ratio finite where a noisy interval reaches zero. */
static const double FEWEST_CYCLES = 0.001;

static double divide(double b, double a)
{
    return fmax(b, FEWEST_CYCLES) / fmax(a, FEWEST_CYCLES);
}

void pairs_add(struct pairs *pairs, struct interval a, struct interval b, bool trusted)
{
    struct interval ratio = {divide(b.value, a.value), divide(b.low, a.high),
                             divide(b.high, a.low)};
    if (trusted && pairs->trusted_count < ENOUGH_PAIRS)
        pairs->trusted[pairs->trusted_count++] = log(ratio.value);
    struct interval *best = &pairs->narrowest;
    if (pairs->count++ == 0 || ratio.high / ratio.low < best->high / best->low)
        *best = ratio;
}

static struct interval mean_ratio(const struct pairs *pairs)
{
    double logarithms[ENOUGH_PAIRS];
    for (unsigned i = 0; i < ENOUGH_PAIRS; i++)
        logarithms[i] = pairs->trusted[i];
    struct summary summary = summarise(logarithms, ENOUGH_PAIRS);
    double margin = summary.margin + PLACEMENT_ERROR;
    return (struct interval){exp(summary.mean), exp(summary.mean - margin),
                             exp(summary.mean + margin)};
}

struct ratio pairs_conclude(const struct pairs *pairs)
{
    bool trusted = pairs->trusted_count == ENOUGH_PAIRS;
    struct interval ratio = trusted ? mean_ratio(pairs) : pairs->narrowest;
    unsigned count = trusted ? ENOUGH_PAIRS : pairs->count;
    trusted &= ratio.high <= WIDEST_TRUSTED * ratio.low;
    return (struct ratio){.b_over_a = ratio,
                          .verdict = ratio.low > 1    ? VERDICT_A_FASTER
                                     : ratio.high < 1 ? VERDICT_B_FASTER
                                     : trusted        ? VERDICT_SAME
                                                      : VERDICT_UNSURE,
                          .trusted = trusted,
                          .pairs = count};
}
