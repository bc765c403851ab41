/* Calls that run back to back are what a program has, but they meet the same data each time. A call
 * on fresh data has to be timed alone, and then suffers from the filling before it. So that is done
 * twice, with and without a change of the data, and only the difference is added. */
#include "engine/call_measure.h"

#include <math.h>
#include <sys/param.h>

#include "engine/call_program.h"
#include "engine/series.h"

/* A longer call needs all of its time for one placement. */
static const double LONGEST_PLACED_SECONDS = 200e-6;

static struct interval add_difference(struct interval steady, struct interval fresh,
                                      struct interval stale)
{
    double value = steady.value + fresh.value - stale.value;
    double below =
        hypot(hypot(steady.value - steady.low, fresh.value - fresh.low), stale.high - stale.value);
    double above =
        hypot(hypot(steady.high - steady.value, fresh.high - fresh.value), stale.value - stale.low);
    return (struct interval){fmax(value, 0), fmax(value - below, 0), fmax(value + above, 0)};
}

static void add_figures(struct result *result, const struct result *fresh,
                        const struct result *stale)
{
    result->cycles = add_difference(result->cycles, fresh->cycles, stale->cycles);
    result->timed_cycles =
        add_difference(result->timed_cycles, fresh->timed_cycles, stale->timed_cycles);
    for (size_t i = 0; i < MIN(result->figure_count, MIN(fresh->figure_count, stale->figure_count));
         i++) {
        struct figure *figure = &result->figures[i];
        figure->interval = add_difference(figure->interval, fresh->figures[i].interval,
                                          stale->figures[i].interval);
        if (figure->measured && !(fresh->figures[i].measured && stale->figures[i].measured)) {
            figure->measured = false;
            notes_add(&result->unavailable, figure->name,
                      "its counter was lost in one of the runs");
        }
    }
    result->scatter.count = result->mode_count = 0;
}

static void add_doubt(struct reading *reading, const struct reading *part)
{
    if (reading->result.doubt != DOUBT_NONE || part->result.doubt == DOUBT_NONE)
        return;
    reading->result.doubt = part->result.doubt;
    for (size_t i = 0; i < part->warnings.count; i++) {
        const struct note *warning = &part->warnings.items[i];
        if (!notes_find(&reading->warnings, warning->name))
            notes_add(&reading->warnings, warning->name, "%s", warning->detail);
    }
}

static struct run_options in_mode(struct run_options options, enum call_mode mode)
{
    enum {
        MODES = 3
    };
    if (options.program->call->needs_fresh_data && !options.patience_ms)
        options.patience_ms = howmany(options.request->budget_ms, MODES);
    options.call_mode = mode;
    return options;
}

static bool run_in_mode(struct measurer *measurer, const struct run_options *options,
                        enum call_mode mode, struct reading *reading, struct failure *failure)
{
    struct run_options own = in_mode(*options, mode);
    return run_measure(measurer, &own, reading, failure);
}

static bool measure_placements(struct measurer *measurer, struct run_options options,
                               struct reading *reading, struct failure *failure)
{
    const struct program *program = options.program;
    bool is_long = program->call->rough_seconds > LONGEST_PLACED_SECONDS;
    unsigned count = program->requested.region_count && !is_long ? PLACEMENT_COUNT : 1;
    struct series series = {measurer, run_measure, .failure = failure};
    for (options.placement = 0; options.placement < count; options.placement++)
        series_add(&series, options, count);
    return series_combine(&series, COMBINE_TYPICAL, reading);
}

bool call_measure(struct measurer *measurer, const struct run_options *options,
                  struct reading *reading, struct failure *failure)
{
    if (!measure_placements(measurer, in_mode(*options, CALL_STEADY), reading, failure))
        return false;
    if (!options->program->call->needs_fresh_data)
        return true;
    AUTO_READING struct reading fresh = {0}, stale = {0};
    if (!run_in_mode(measurer, options, CALL_FRESH, &fresh, failure) ||
        !run_in_mode(measurer, options, CALL_STALE, &stale, failure))
        return false;
    add_doubt(reading, &fresh);
    add_doubt(reading, &stale);
    /* Otherwise it would only add noise. */
    if (fresh.result.cycles.low <= stale.result.cycles.high &&
        stale.result.cycles.low <= fresh.result.cycles.high)
        return true;
    reading->result.stale_cycles = reading->result.cycles;
    add_figures(&reading->result, &fresh.result, &stale.result);
    return true;
}
