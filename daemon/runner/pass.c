#include "runner/pass.h"

#include <sys/param.h>

#include "measure/best_rates.h"
#include "measure/estimate.h"
#include "measure/pool.h"
#include "runner/eviction.h"
#include "runner/pilot.h"
#include "runner/system.h"

enum {
    /* Clean rounds between verdicts, once there are enough. */
    ROUNDS_PER_VERDICT = 8,
    /* Rounds in a row with the group off the PMU, after which it is given up. */
    LOST_ROUNDS_LIMIT = 64,
    /* Clean rounds after which a loop that is not linear is taken to be so for good. */
    NOT_LINEAR_ROUNDS = 512,
    LONG_SAMPLE_SPANS = 64,
    LENGTHENING = 4,
    SELF_POWERED_SPANS = 8,
    /* Clean rounds after which a pass gets no more than its patience. */
    MOST_AWAITED_ROUNDS = 112,
    /* A walk of this many pages is not made longer. */
    WALKED_PAGES = 8,
    /* Runs of the power canary after a throttled round: enough that they fill most of the time. */
    WIND_UP_CANARIES = 200,
    CALIBRATION_ROUNDS_PER_WIND_UP = 16,
    RENAMING_POOLED = 16,
};

/* With this many cycles for each instruction, it hardly matters which port a uop is sent to. */
static const double UNCROWDED_CYCLES = 2.5;

/* The layout that PERF_FORMAT_GROUP and both times give. */
struct counter_values {
    uint64_t count, time_enabled, time_running;
    uint64_t values[MAX_GROUP_EVENTS];
};

/* One sample, between two readings of the counters. */
struct counted_window {
    struct counter_values before, after;
    uint64_t ticks;
};

struct pass {
    const struct plan *plan;
    const struct rung *rung;
    struct samples *samples;
    int group_fd, cycle_event;
    bool counting;
    bool wakes_vectors; /* by an untimed sample before each */
    bool is_lengthened;
    uint32_t clean_rounds, lost_rounds, throttled_rounds; /* the last two in a row */
    uint32_t all_clean_rounds;        /* also those that were dropped or pooled */
    double fastest_add, fastest_copy; /* in ticks, of a cycle and of the snippet; 0 at first */
    struct pool pool;
};

static bool read_group(const struct pass *pass, struct counter_values *values)
{
    long size = offsetof(struct counter_values, values) + pass->samples->shape.event_count * 8;
    return system_call(SYS_read, pass->group_fd, (long)values, size) == size;
}

/* Runs one sample between canaries. Not inlined, so that both samples of a round run the very same
 * instructions between their readings, which then cancel. */
__attribute__((noinline)) static bool run_sample(const struct pass *pass, struct timed_loop loop,
                                                 uint64_t *ticks, uint64_t canaries[2],
                                                 struct counted_window *window)
{
    const struct shape *shape = &pass->samples->shape;
    struct timed_loop canary = pass->plan->canaries[CANARY_NOPS];
    bool counted = !pass->counting || read_group(pass, &window->before);
    uint64_t start = pass->counting ? running_ticks() : 0;
    if (pass->counting) /* the kernel has left the front end cold */
        run_loop(canary, shape->canary_trips);
    canaries[0] = run_loop(canary, shape->canary_trips);
    if (pass->wakes_vectors)
        run_loop(pass->rung->once, shape->trips);
    *ticks = run_loop(loop, shape->trips);
    canaries[1] = run_loop(canary, shape->canary_trips);
    window->ticks = pass->counting ? running_ticks() - start : 0;
    return (!pass->counting || read_group(pass, &window->after)) && counted;
}

/* Returns false if the group was off the PMU for any of the round: its counts are never scaled. */
static bool take_counts(const struct pass *pass, const struct counted_window *once,
                        const struct counted_window *twice, struct round *round)
{
    const struct shape *shape = &pass->samples->shape;
    for (uint32_t i = 0; i < shape->event_count; i++)
        round->counts[i] = (int64_t)((twice->after.values[i] - twice->before.values[i]) -
                                     (once->after.values[i] - once->before.values[i]));
    if (pass->cycle_event != BY_TIMER)
        round_discount_excess(shape, round, pass->cycle_event,
                              (double)(twice->ticks - round->twice) -
                                  (double)(once->ticks - round->once),
                              pass->plan->instrument.timer_step);
    uint64_t running = twice->after.time_running - once->before.time_running;
    return running > 0 && running >= twice->after.time_enabled - once->before.time_enabled;
}

static void keep_fastest(double *fastest, double ticks)
{
    if (*fastest == 0 || ticks < *fastest)
        *fastest = ticks;
}

/* Of all rounds, since an interrupted one would seem to need no canary, and so pass for clean. */
static void note_pace(struct pass *pass, const struct round *round)
{
    const struct shape *shape = &pass->samples->shape;
    keep_fastest(&pass->fastest_add, (double)round->add / shape->add_trips / ADDS_PER_TRIP);
    keep_fastest(&pass->fastest_copy, (double)round->once / shape->copies / shape->trips);
}

static bool crowds_ports(const struct pass *pass)
{
    double uncrowded = UNCROWDED_CYCLES * pass->plan->instruction_count * pass->fastest_add;
    return pass->plan->has_branches || pass->fastest_copy < uncrowded;
}

static bool uses_memory(const struct plan *plan)
{
    return plan->region_count || memory_touched_bytes();
}

static bool moves_lines(const struct plan *plan)
{
    return plan->moves_lines && uses_memory(plan);
}

/* Long samples fill the time, so the core has the allowance of power that a program would give it.
 * The canary may need more, and would never pass. Between calls on fresh and on stale data, any
 * effect cancels. */
static bool sets_own_power(const struct pass *pass)
{
    const struct shape *shape = &pass->samples->shape;
    return pass->plan->call.mode > CALL_STEADY ||
           pass->fastest_copy * shape->copies * shape->trips >
               SELF_POWERED_SPANS * pilot_span(&pass->plan->instrument);
}

/* A snippet waits only for the units that could hold it up. */
static bool depends_on(const struct pass *pass, enum unit unit)
{
    if (pass->plan->calibrates)
        return true;
    if (unit_is_memory(unit))
        return uses_memory(pass->plan);
    if (unit == UNIT_VECTORS)
        return pass->plan->has_narrow_vectors;
    if (unit == UNIT_POWER && sets_own_power(pass))
        return false;
    return !pass->plan->serial_length && (unit == UNIT_POWER || crowds_ports(pass));
}

static void run_unit_canaries(const struct pass *pass, struct round *round)
{
    for (enum unit unit = 0; unit < UNIT_COUNT; unit++) {
        uint32_t trips = pass->samples->shape.unit_trips[unit];
        round->units[unit] = trips && depends_on(pass, unit)
                                 ? run_loop(pass->plan->canaries[CANARY_FIRST_UNIT + unit], trips)
                                 : 0;
    }
}

static bool run_round(struct pass *pass, struct round *round)
{
    const struct shape *shape = &pass->samples->shape;
    const struct timed_loop *canaries = pass->plan->canaries;
    static struct counted_window once, twice;
    round->add = run_loop(canaries[CANARY_ADD], shape->add_trips);
    round->base = run_loop(canaries[CANARY_ADD], 1);
    bool counted = run_sample(pass, pass->rung->once, &round->once, round->canaries, &once);
    note_pace(pass, round);
    run_unit_canaries(pass, round);
    counted &= run_sample(pass, pass->rung->twice, &round->twice, round->canaries + 2, &twice);
    round->multiply = run_loop(canaries[CANARY_MULTIPLY], shape->multiply_trips);
    return !pass->counting || (counted && take_counts(pass, &once, &twice, round));
}

static void restart(struct pass *pass, uint32_t trips)
{
    pass->samples->shape.trips = trips;
    pass->samples->count = pass->clean_rounds = 0;
    pass->samples->shape.pooled_rounds = 1;
    pass->pool = (struct pool){0};
}

/* A pilot that met a busy core made the samples too short for the timer. */
static bool lengthen_if_short(struct pass *pass, const struct round *round)
{
    struct shape *shape = &pass->samples->shape;
    double span = pilot_span(&pass->plan->instrument), ticks = round->twice / 2.0;
    uint32_t trips = pilot_scale(shape->trips, ticks, span);
    if (ticks > 0.8 * span || trips == shape->trips)
        return false;
    restart(pass, trips);
    return true;
}

/* The allowance of power follows what the core drew in the last millisecond or two. Rounds draw too
 * little to raise it, so waiting would not help. */
static void wind_up(const struct pass *pass)
{
    uint32_t trips = pass->samples->shape.unit_trips[UNIT_POWER];
    if (trips)
        run_loop(pass->plan->canaries[CANARY_FIRST_UNIT + UNIT_POWER], WIND_UP_CANARIES * trips);
}

/* Each clean round has its own placement. The run that brings the lines back is not timed. */
static void move_lines(const struct pass *pass)
{
    const struct shape *shape = &pass->samples->shape;
    if (!moves_lines(pass->plan))
        return;
    eviction_run();
    run_loop(pass->rung->twice, shape->has_fixed_cost ? 1 : shape->trips);
}

/* Returns whether it added a clean round to the samples. */
static bool sample(struct pass *pass)
{
    static struct round round;
    uint64_t touched = memory_touched_bytes();
    if (!run_round(pass, &round)) {
        pass->counting = ++pass->lost_rounds < LOST_ROUNDS_LIMIT;
        return false;
    }
    pass->lost_rounds = 0;
    if (touched != memory_touched_bytes() || lengthen_if_short(pass, &round))
        return false;
    bool is_clean = round_conditions(&pass->samples->shape, &round).disturbance <= 1;
    pass->all_clean_rounds += is_clean;
    bool is_throttled = !is_clean && round_is_throttled(&pass->samples->shape, &round);
    pass->throttled_rounds = is_throttled ? pass->throttled_rounds + 1 : 0;
    if (is_clean)
        move_lines(pass);
    else if (pass->throttled_rounds > 1) /* one alone is mostly chance */
        wind_up(pass);
    uint32_t pooled = pass->samples->shape.pooled_rounds;
    if (pooled > 1 && !(is_clean && pool_add(&pass->pool, pooled, &round))) {
        pass->samples->rounds_run++;
        return false;
    }
    is_clean = samples_add(pass->samples, &round);
    pass->clean_rounds += is_clean;
    return is_clean;
}

static void pool_rounds(struct pass *pass)
{
    pool_double(&pass->pool, pass->samples);
    pass->clean_rounds = pass->samples->count;
}

/* Code that walks by a pointer in memory is put back only between runs, and would leave the cache.
 */
static bool may_lengthen(const struct pass *pass)
{
    const struct plan *plan = pass->plan;
    return !pass->is_lengthened && !plan->runs_trips_apart &&
           pass->samples->shape.pooled_rounds == 1 &&
           !(plan->refills_scratch && memory_touched_bytes() >= WALKED_PAGES * plan->page_size);
}

/* Longer samples average out a snippet's own variation, such as that of cache misses. Beyond a
 * point their canaries would seldom pass, so rounds are averaged instead. */
static void average_if_scattered(struct pass *pass, enum doubt doubt)
{
    if (doubt != DOUBT_SCATTERED || pass->clean_rounds < 2 * ENOUGH_CLEAN_ROUNDS)
        return;
    if (!may_lengthen(pass)) {
        pool_rounds(pass);
        return;
    }
    pass->is_lengthened = true;
    restart(pass, pilot_scale(pass->samples->shape.trips, 1, LENGTHENING));
}

/* Memory renaming comes and goes, so a few rounds in a row may agree and yet not be typical. */
static bool needs_more_rounds(const struct pass *pass)
{
    return pass->plan->may_rename_memory && pass->samples->shape.pooled_rounds < RENAMING_POOLED;
}

static bool is_settled(struct pass *pass)
{
    if (pass->clean_rounds != ENOUGH_AGREEING_ROUNDS &&
        (pass->clean_rounds < ENOUGH_CLEAN_ROUNDS || pass->clean_rounds % ROUNDS_PER_VERDICT))
        return false;
    if (needs_more_rounds(pass)) {
        if (pass->clean_rounds >= 2 * ENOUGH_CLEAN_ROUNDS)
            pool_rounds(pass);
        return false;
    }
    int source = pass->counting ? pass->cycle_event : BY_TIMER;
    struct estimate estimate = estimate_cycles(pass->samples, source);
    if (source != BY_TIMER && estimate.cycles.value == 0) /* a dead counter */
        estimate = estimate_cycles(pass->samples, BY_TIMER);
    if (estimate.doubt == DOUBT_NOT_LINEAR && pass->clean_rounds >= NOT_LINEAR_ROUNDS)
        return true;
    average_if_scattered(pass, estimate.doubt);
    return estimate.doubt == DOUBT_NONE;
}

/* Vector units that have idled for a microsecond or two are slow for about as long again. In a long
 * sample that is lost in the rest. */
static bool wakes_vectors(const struct plan *plan, const struct rung *rung)
{
    return plan->has_vectors &&
           run_loop(rung->once, 1) < LONG_SAMPLE_SPANS * pilot_span(&plan->instrument);
}

static void calibrate(struct pass *pass, uint64_t deadline, struct report *report)
{
    static struct best_rates rates;
    static struct round round;
    do {
        wind_up(pass);
        for (int i = 0; i < CALIBRATION_ROUNDS_PER_WIND_UP; i++) {
            run_round(pass, &round);
            struct conditions conditions = round_conditions(&pass->samples->shape, &round);
            best_rates_add(&rates, &conditions);
        }
    } while (running_ticks() < deadline);
    samples_add(pass->samples, &round); /* a report has at least one */
    for (int rate = 0; rate < RATE_COUNT; rate++)
        report->best_rates[rate] = rates.best[rate];
}

static uint64_t ticks_of(const struct plan *plan, uint64_t ns)
{
    return (uint64_t)(ns * 1e-9 * plan->instrument.ticks_per_second);
}

/* Code whose trips are timed apart always needs many rounds. */
static bool is_worth_waiting(const struct pass *pass)
{
    return pass->all_clean_rounds <= MOST_AWAITED_ROUNDS || pass->plan->runs_trips_apart;
}

/* A later attempt would start from nothing, so each clean round renews the patience. */
static void sample_until_settled(struct pass *pass, const struct pass_command *command,
                                 uint64_t start)
{
    uint64_t patience = ticks_of(pass->plan, command->patience_ns), deadline = start + patience;
    uint64_t limit = start + ticks_of(pass->plan, command->limit_ns);
    uint64_t now = running_ticks(), round_ticks = UINT64_MAX;
    for (uint32_t clean = 0; !(sample(pass) && is_settled(pass)); clean = pass->all_clean_rounds) {
        uint64_t ticks = running_ticks() - now;
        now += ticks;
        round_ticks = ticks < round_ticks ? ticks : round_ticks;
        if (pass->all_clean_rounds > clean)
            deadline = MIN((is_worth_waiting(pass) ? now : start) + patience, limit);
        if (pass->samples->count && now + round_ticks >= deadline)
            return;
    }
}

void pass_run(const struct plan *plan, const struct pass_command *command, int group_fd,
              struct report *report)
{
    static const struct rung *rung;
    struct samples *samples = &report->samples;
    uint64_t start = running_ticks();
    if (!rung)
        rung = pilot_run(plan, &samples->shape);
    samples->shape.event_count = command->event_count;
    /* A sibling changes which ports are used, even where it costs no time. */
    samples->shape.serial_length = command->event_count ? 0 : plan->serial_length;
    samples->shape.has_placements = moves_lines(plan) && !plan->may_rename_memory;
    samples->shape.pooled_rounds = 1;
    samples->count = samples->rounds_run = 0;

    struct pass pass = {plan,
                        rung,
                        samples,
                        group_fd,
                        command->cycle_event,
                        .counting = command->event_count > 0,
                        .wakes_vectors = wakes_vectors(plan, rung)};
    if (plan->calibrates)
        calibrate(&pass, start + ticks_of(plan, command->patience_ns), report);
    else
        sample_until_settled(&pass, command, start);

    report->kind = REPORT_SAMPLES;
    report->faster_copies =
        plan->tries_fewer_copies ? pilot_find_faster_copies(plan, rung, &samples->shape) : 0;
    report->counters_lost = command->event_count > 0 && !pass.counting;
    report->touched_bytes = memory_touched_bytes();
}
