/* A front end may deliver a loop at a slower rate for a millisecond at a time, and a long loop is
 * the more prone to that. If only one of the two loops is slow, their difference is off by twice as
 * much. A short loop is no cure by itself, since some cores round its time up to whole cycles. */
#include "engine/loop_lengths.h"

#include <math.h>

#include "engine/calibration.h"
#include "engine/series.h"

enum {
    SHORT_LOOP_CYCLES = 10,
    MOST_READINGS = 3,
};

/* Of the NOPs' rate. Narrower code can still fill its ports, which a long loop may use unevenly. */
static const double WIDE_SHARE = 0.8, VECTOR_SHARE = 0.6, BUSY_SHARE = 0.35;

static bool needs_short_loop(const struct run_options *options, const struct result *result,
                             const struct calibration *known)
{
    const struct initial_state *state = &options->program->state;
    if (options->straight || options->copies || options->request->unroll || state->has_branches ||
        result->doubt == DOUBT_DISTURBED)
        return false;
    double slots = known->rates[RATE_NOPS] * result->cycles.value;
    bool may_fill_vector_ports = state->vector_used && !known->loop_instructions;
    if (state->instruction_count >= (may_fill_vector_ports ? VECTOR_SHARE : WIDE_SHARE) * slots)
        return !(known->loop_instructions && result_is_exact(result));
    return state->instruction_count >= BUSY_SHARE * slots && !known->loop_instructions &&
           result->doubt != DOUBT_SCATTERED && !result_is_exact(result);
}

bool loop_lengths_measure(struct measurer *measurer, const struct run_options *options,
                          struct reading *reading, struct failure *failure)
{
    struct calibration known = calibration_in_force(measurer, options->mapping);
    struct series series = {measurer, run_measure, .failure = failure};
    series_add(&series, *options, 1);
    const struct result *last = &series.readings[0].result;
    bool is_due = needs_short_loop(options, last, &known);
    while (is_due && !series.has_failed && series.count < MOST_READINGS) {
        struct run_options again = *options;
        again.loop_instructions =
            known.loop_instructions
                ? known.loop_instructions
                : SHORT_LOOP_CYCLES * (unsigned)lround(known.rates[RATE_NOPS] + 0.25);
        /* One-byte instructions, for one, can overfill a line of the uop cache in a short loop. */
        if (last->doubt == DOUBT_NOT_LINEAR && (known.loop_instructions || series.count > 1))
            again.loop_instructions = LOOP_INSTRUCTIONS;
        series_add(&series, again, 2);
        last = &series.readings[series.count - 1].result;
        is_due = !result_is_exact(last) && last->doubt != DOUBT_DISTURBED;
    }
    return series_combine(&series, COMBINE_EXACT, reading);
}
