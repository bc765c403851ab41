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
/* So many pairs of lone calls must show a difference, or it would often be noise. */
static const int CONFIRMING_PAIRS = 3;
/* A lone call leaves out the loop, and so may be a little faster on any data. */
static const double GAIN_RATIO = 0.97;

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

static bool is_long(const struct program *program)
{
    return program->call->rough_seconds > LONGEST_PLACED_SECONDS;
}

/* Without the one noisy placement, the other two could tie. So it gets a second try. */
static void repeat_lone_noisy(struct series *series, struct run_options options)
{
    unsigned noisy_count = 0;
    for (unsigned i = 0; i < series->count; i++)
        if (series->readings[i].result.doubt == DOUBT_DISTURBED) {
            options.placement = i;
            noisy_count++;
        }
    if (noisy_count == 1 && series->count == TIMED_PLACEMENTS)
        series_add(series, options, TIMED_PLACEMENTS);
}

static bool measure_placements(struct measurer *measurer, struct run_options options,
                               struct reading *reading, struct failure *failure)
{
    const struct program *program = options.program;
    unsigned count = program->requested.region_count && !is_long(program) ? TIMED_PLACEMENTS : 1;
    struct series series = {measurer, run_measure, .failure = failure};
    for (options.placement = 0; options.placement < count; options.placement++)
        series_add(&series, options, count);
    repeat_lone_noisy(&series, options);
    return series_combine(&series, COMBINE_TYPICAL, reading);
}

/* One runner can be slower than the next throughout, so the lowest trusted reading is kept. */
static bool take_lower(struct measurer *measurer, struct run_options options, struct reading *kept,
                       struct failure *failure)
{
    AUTO_READING struct reading attempt = {0};
    if (!run_measure(measurer, &options, &attempt, failure))
        return false;
    if (attempt.result.doubt != DOUBT_NONE || kept->result.doubt != DOUBT_NONE ||
        !kept->result.passes)
        reading_keep_best(kept, &attempt);
    else if (attempt.result.cycles.value < kept->result.cycles.value)
        reading_exchange(kept, &attempt);
    return true;
}

/* The difference must have the sign that the inspection saw. A gain must also beat the calls that
 * ran back to back, or it is only that the lone call on stale data was slow. */
static bool data_matters(const struct call_program *call, struct interval steady,
                         struct interval fresh, struct interval stale)
{
    return call->seems_faster_on_fresh_data ? fresh.high < GAIN_RATIO * fmin(stale.low, steady.low)
                                            : fresh.low > stale.high;
}

bool call_measure(struct measurer *measurer, const struct run_options *options,
                  struct reading *reading, struct failure *failure)
{
    if (!measure_placements(measurer, in_mode(*options, CALL_STEADY), reading, failure))
        return false;
    const struct call_program *call = options->program->call;
    if (!call->needs_fresh_data)
        return true;
    AUTO_READING struct reading fresh = {0}, stale = {0};
    bool matters = true;
    for (int left = is_long(options->program) ? 1 : CONFIRMING_PAIRS; matters && left; left--) {
        if (!take_lower(measurer, in_mode(*options, CALL_FRESH), &fresh, failure) ||
            !take_lower(measurer, in_mode(*options, CALL_STALE), &stale, failure))
            return false;
        matters =
            data_matters(call, reading->result.cycles, fresh.result.cycles, stale.result.cycles);
        if (fresh.result.doubt != DOUBT_NONE || stale.result.doubt != DOUBT_NONE)
            break; /* they have had their time */
    }
    add_doubt(reading, &fresh);
    add_doubt(reading, &stale);
    if (!matters)
        return true;
    reading->result.stale_cycles = reading->result.cycles;
    add_figures(&reading->result, &fresh.result, &stale.result);
    /* Subtracting the two larger times would only add their errors. */
    if (call->seems_faster_on_fresh_data) {
        reading->result.cycles = fresh.result.cycles;
        reading->result.timed_cycles = fresh.result.timed_cycles;
    }
    return true;
}
