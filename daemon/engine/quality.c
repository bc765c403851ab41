#include "engine/quality.h"

#include <math.h>
#include <unistd.h>

#include "base/buffer.h"

static const char *const UNIT_WORK[UNIT_COUNT] = {"loads", "stores", "integer operations",
                                                  "vector operations", "power-hungry code"};
/* One miss in a thousand cycles costs about as much as the trusted error. */
static const double VALIDATION_EVENTS_PER_CYCLE = 0.001;
static const double COUNTER_TOLERANCE = 0.03;
/* In pages, not bytes: where they are 64 KiB, a single load touches that much. */
static const uint64_t SMALL_FOOTPRINT_PAGES = 48;

/* Names each canary that even the best rounds failed. They may have failed none, and be too few. */
static void warn_of_disturbance(const struct estimate *estimate, const struct samples *samples,
                                struct notes *warnings)
{
    AUTO_BUFFER struct buffer text = {0};
    buffer_printf(&text, "%u of %u rounds had the core to themselves", estimate->clean_rounds,
                  (unsigned)samples->rounds_run);
    if (nops_are_slowed(&samples->shape, estimate->rates[RATE_NOPS]))
        buffer_printf(&text, " (NOPs ran at %.1f per cycle, not %.1f)", estimate->rates[RATE_NOPS],
                      samples->shape.nops_per_cycle);
    if (estimate->unit_share < 1 - unit_tolerance(estimate->slowest_unit))
        buffer_printf(&text, ", and %s ran at %.0f%% of the mapping's rate",
                      UNIT_WORK[estimate->slowest_unit], 100 * estimate->unit_share);
    notes_add(warnings, "core_disturbed", "%s; try again, or raise `budget_ms`", text.data);
}

static void warn_of_doubt(const struct estimate *estimate, const struct samples *samples,
                          struct notes *warnings)
{
    if (estimate->doubt == DOUBT_SCATTERED)
        notes_add(warnings, "samples_scattered",
                  "samples on a quiet core disagree: the snippet's own time varies, as with cache "
                  "misses or unpredictable branches");
    else if (estimate->doubt == DOUBT_NOT_LINEAR)
        notes_add(warnings, "not_linear",
                  "%u copies do not take twice as long as %u, so the cost depends on how far the "
                  "snippet is unrolled, or the loop is too short to show it",
                  2 * samples->shape.copies, samples->shape.copies);
    else if (estimate->clean_rounds >= ENOUGH_CLEAN_ROUNDS)
        notes_add(
            warnings, "core_disturbed",
            "an SMT sibling was busy, and held the snippet up; try again, or raise `budget_ms`");
    else if (samples->rounds_run < 2 * ENOUGH_CLEAN_ROUNDS)
        notes_add(
            warnings, "too_few_samples",
            "only %u rounds fitted the budget, and %d clean ones are needed; raise `budget_ms`",
            (unsigned)samples->rounds_run, ENOUGH_CLEAN_ROUNDS);
    else
        warn_of_disturbance(estimate, samples, warnings);
}

/* Either may be wrong, so the interval takes in both. */
static void compare_with_timer(const struct samples *samples, struct result *result,
                               struct notes *warnings)
{
    struct estimate timed = estimate_cycles(samples, BY_TIMER);
    result->timed_cycles = timed.cycles;
    bool is_sure = timed.doubt == DOUBT_NONE;
    double low = is_sure ? timed.cycles.value : timed.cycles.low,
           high = is_sure ? timed.cycles.value : timed.cycles.high;
    if (timed.doubt == DOUBT_DISTURBED || (result->cycles.value >= low * (1 - COUNTER_TOLERANCE) &&
                                           result->cycles.value <= high * (1 + COUNTER_TOLERANCE)))
        return;
    notes_add(warnings, "counter_disagrees",
              "the timer gives %.2f cycles; the mapping's cycle counter may count something else",
              timed.cycles.value);
    result->doubt = DOUBT_CONTRADICTED;
    result->cycles.low = fmin(result->cycles.low, timed.cycles.low);
    result->cycles.high = fmax(result->cycles.high, timed.cycles.high);
}

/* Cycles come from the first pass that counted them, or else from the first. Any pass can make the
 * result noisy, since each gives some of its figures. */
static void judge_passes(const struct counters *counters, const struct work_result *work,
                         struct result *result, struct notes *warnings)
{
    for (uint32_t i = 0; i < work->reply.pass_count; i++) {
        const struct samples *samples = &work->passes[i].report.samples;
        int event = counters_cycle_event(counters, &work->passes[i]);
        struct estimate estimate = estimate_cycles(samples, event);
        if (i == 0 || (event != BY_TIMER && !result->cycles_counted)) {
            result->cycles = estimate.cycles;
            estimate_scatter(samples, event, &result->scatter);
            result->cycles_counted = event != BY_TIMER;
            result->unroll = samples->shape.copies;
            result->fixed_share = estimate.fixed_share;
            result->ticks_per_cycle = estimate.ticks_per_cycle;
            if (estimate.doubt == DOUBT_NONE)
                result->mode_count = estimate_modes(samples, estimate.cycles.value, result->modes);
            if (result->cycles_counted)
                compare_with_timer(samples, result, warnings);
        }
        if (estimate.doubt != DOUBT_NONE && result->doubt == DOUBT_NONE) {
            result->doubt = estimate.doubt;
            warn_of_doubt(&estimate, samples, warnings);
        }
        result->passes++;
        result->clean_rounds += estimate.clean_rounds;
        result->rounds += samples->rounds_run;
    }
}

static void warn_of_validation(const struct result *result, struct notes *warnings)
{
    for (size_t i = 0; i < result->figure_count; i++) {
        const struct figure *figure = &result->figures[i];
        if (figure->kind == FIGURE_VALIDATION &&
            figure->interval.low > VALIDATION_EVENTS_PER_CYCLE * result->cycles.value)
            notes_add(
                warnings, "validation",
                "%s counted %.3g per pass and should be near zero; the cycles include that cost",
                figure->name, figure->interval.value);
    }
}

void quality_judge(const struct counters *counters, const struct work_result *work,
                   struct result *result, struct notes *warnings)
{
    judge_passes(counters, work, result, warnings);
    if (!result->cycles_counted &&
        (counters->list.starts_with_cycles || counters->tallies[0].is_disproved)) {
        const char *obstacle = counters_cycles_obstacle(counters, work);
        notes_add(warnings, "cycle_counter_failed", "cycles come from the timer: %s",
                  obstacle ? obstacle : "the counter was lost");
    }
    counters_conclude(counters, work, result);
    warn_of_validation(result, warnings);
    uint64_t touched = work->passes[work->reply.pass_count - 1].report.touched_bytes;
    if (touched > SMALL_FOOTPRINT_PAGES * sysconf(_SC_PAGESIZE))
        notes_add(warnings, "large_footprint",
                  "the snippet touched %llu KiB of pages, so the cycles may include cache and TLB "
                  "misses",
                  (unsigned long long)touched / 1024);
}
