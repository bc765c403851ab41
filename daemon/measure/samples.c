#include "measure/samples.h"

/* How far the two chains may disagree: a step of the timer each way, and a little. */
static const double CLOCK_TOLERANCE = 0.012;
/* A streak of rounds this much faster than the assumed width disproves the assumption. */
static const double FASTER_MARGIN = 1.12;
static const uint32_t FASTER_STREAK = 4;

/* What rounding can add to a sum of four intervals. */
static const double EXCESS_STEPS = 3;

static const double UNUSABLE = 1e9;

static double slowest_canary(const struct round *round)
{
    uint64_t slowest = 0;
    for (int i = 0; i < CANARIES; i++)
        slowest = round->canaries[i] > slowest ? round->canaries[i] : slowest;
    return (double)slowest;
}

static double larger(double a, double b)
{
    return a > b ? a : b;
}

static void judge_units(const struct shape *shape, const struct round *round,
                        struct conditions *conditions)
{
    for (enum unit unit = 0; unit < UNIT_COUNT; unit++) {
        double cycles = (round->units[unit] - conditions->overhead) / conditions->ticks_per_cycle;
        double done = (double)shape->unit_trips[unit] * unit_operations_per_trip(unit);
        double possible = cycles * shape->unit_rates[unit];
        double share = round->units[unit] && possible > done ? done / possible : 1;
        conditions->unit_shares[unit] = share;
        conditions->rates[unit] = round->units[unit] && cycles > 0 ? done / cycles : 0;
        conditions->disturbance =
            larger(conditions->disturbance, (1 - share) / unit_tolerance(unit));
    }
}

static struct conditions unusable_conditions(void)
{
    struct conditions conditions = {.ticks_per_cycle = 1, .disturbance = UNUSABLE};
    for (enum unit unit = 0; unit < UNIT_COUNT; unit++)
        conditions.unit_shares[unit] = 1;
    return conditions;
}

struct conditions round_conditions(const struct shape *shape, const struct round *round)
{
    double by_add = ((double)round->add - round->base) / ((shape->add_trips - 1.0) * ADDS_PER_TRIP);
    double overhead = round->base - ADDS_PER_TRIP * by_add;
    double by_multiply = (round->multiply - overhead) /
                         (shape->multiply_trips * shape->multiply_latency * MULTIPLIES_PER_TRIP);
    double canary = slowest_canary(round) - overhead;
    if (!(by_add > 0 && by_multiply > 0 && canary > 0))
        return unusable_conditions();

    /* A disturbance only ever slows a chain, so where they disagree the faster one is right. */
    double mean = (by_add + by_multiply) / 2;
    double mismatch = (by_add - by_multiply) / mean;
    double clock = __builtin_fabs(mismatch) / CLOCK_TOLERANCE;
    double faster = by_add < by_multiply ? by_add : by_multiply;
    double ticks_per_cycle = clock <= 1 ? mean : faster;
    double rate = (double)shape->canary_trips * NOPS_PER_TRIP * ticks_per_cycle / canary;
    double width = (1 - rate / shape->nops_per_cycle) / CANARY_TOLERANCE;
    if (shape->serial_length && width > 1) {
        width = 1; /* clean, though a quiet round is preferred */
        ticks_per_cycle = faster;
    }
    struct conditions conditions = {.ticks_per_cycle = ticks_per_cycle,
                                    .overhead = overhead,
                                    .clock_mismatch = mismatch,
                                    .knows_clock = clock <= 1,
                                    .rates[RATE_NOPS] = rate,
                                    .disturbance = larger(clock, width)};
    judge_units(shape, round, &conditions);
    return conditions;
}

void round_discount_excess(const struct shape *shape, struct round *round, int cycle_event,
                           double excess_ticks, double timer_step)
{
    /* The timer's rounding must not blur an exact count, nor make a dead counter seem alive. */
    if (round->counts[cycle_event] && __builtin_fabs(excess_ticks) > EXCESS_STEPS * timer_step)
        round->counts[cycle_event] -=
            (int64_t)(excess_ticks / round_conditions(shape, round).ticks_per_cycle);
}

bool round_is_throttled(const struct shape *shape, const struct round *round)
{
    if (!round->units[UNIT_POWER])
        return false;
    struct conditions conditions = round_conditions(shape, round);
    return !nops_are_slowed(shape, conditions.rates[RATE_NOPS]) &&
           conditions.unit_shares[UNIT_POWER] < 1 - unit_tolerance(UNIT_POWER);
}

static void learn_width(struct samples *samples, const struct conditions *conditions)
{
    if (!conditions->knows_clock)
        return;
    if (conditions->rates[RATE_NOPS] < FASTER_MARGIN * samples->shape.nops_per_cycle) {
        samples->faster_streak = 0;
        return;
    }
    if (samples->faster_streak++ == 0 || conditions->rates[RATE_NOPS] < samples->faster_rate)
        samples->faster_rate = conditions->rates[RATE_NOPS];
    if (samples->faster_streak < FASTER_STREAK)
        return;
    samples->shape.nops_per_cycle = samples->faster_rate;
    samples->faster_streak = 0;
    samples->count = 0; /* they were judged by the wrong standard */
}

static uint32_t most_disturbed(const struct samples *samples)
{
    uint32_t worst = 0;
    for (uint32_t i = 1; i < samples->count; i++)
        if (samples->disturbances[i] > samples->disturbances[worst])
            worst = i;
    return worst;
}

bool samples_add(struct samples *samples, const struct round *round)
{
    struct conditions conditions = round_conditions(&samples->shape, round);
    learn_width(samples, &conditions);
    samples->rounds_run++;
    bool clean = conditions.disturbance <= 1;
    uint32_t place = samples->count;
    if (place < MAX_ROUNDS) {
        samples->count++;
    } else {
        place = most_disturbed(samples);
        /* Once all are clean, new rounds push out old ones, so that a bad spell can pass. */
        if (clean && samples->disturbances[place] <= 1)
            place = samples->rounds_run % MAX_ROUNDS;
        else if (samples->disturbances[place] <= conditions.disturbance)
            return clean;
    }
    samples->rounds[place] = *round;
    samples->disturbances[place] = conditions.disturbance;
    return clean;
}
