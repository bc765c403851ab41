/* The one rule for whether a prediction contradicts a measurement. */
#pragma once

#include <math.h>
#include <stdbool.h>

/* How far outside the measurement's interval a prediction may lie: a share of the measured value,
 * and at least so many cycles or uops. Ports get more, since their choice varies from run to run.
 */
#define TOLERATED_SHARE 0.1
#define TOLERATED_CYCLES 0.05
#define TOLERATED_UOPS 0.15

static inline double tolerance_for(double measured, double least)
{
    return fmax(TOLERATED_SHARE * measured, least);
}

/* One figure, from both sides. A side that lacks it has NAN. */
struct figure_pair {
    double measured, low, high, predicted;
    bool measured_is_bound, predicted_is_bound; /* the true figure may be any amount lower */
    double least_tolerance;                     /* TOLERATED_CYCLES or TOLERATED_UOPS */
};

enum agreement {
    AGREEMENT_UNKNOWN,
    AGREEMENT_YES,
    AGREEMENT_NO,
};

/* An upper bound shows only that the other side is too high. */
static inline enum agreement agreement_of(const struct figure_pair *pair)
{
    if (isnan(pair->measured) || isnan(pair->predicted))
        return AGREEMENT_UNKNOWN;
    double tolerance = tolerance_for(pair->measured, pair->least_tolerance);
    if (pair->predicted > pair->high + tolerance)
        return pair->predicted_is_bound ? AGREEMENT_UNKNOWN : AGREEMENT_NO;
    if (pair->predicted < pair->low - tolerance)
        return pair->measured_is_bound ? AGREEMENT_UNKNOWN : AGREEMENT_NO;
    return pair->measured_is_bound || pair->predicted_is_bound ? AGREEMENT_UNKNOWN : AGREEMENT_YES;
}
