#include "measure/estimate.h"

/* Error that repeating cannot remove: the chains' own loops, and the clock's drift in a round; or,
 * for a counter, what the kernel leaves cold. */
static const double CALIBRATION_ERROR = 0.003;
/* A step of the timer, in a sample. Rounds that keep time with its steps all round the same way. */
static const double ROUNDING_ERROR = 0.005;
/* The middle three fifths of trusted samples lie within this fraction of their mean. */
static const double TRUSTED_RANGE = 0.04;
/* Or, once each is the mean of enough rounds, their own mean is known to this fraction. */
static const double TRUSTED_MARGIN = 0.025;
static const uint32_t ENOUGH_POOLED = 16;
/* What one trip of the loop may cost beyond its copies, in cycles, and as a share of them. */
static const double LOOP_CYCLES = 4;
static const double LOOP_SHARE = 0.1;
static const double FENCED_TRIP_CYCLES = 150;
static const double LINEAR_TOLERANCE = 0.04;
/* What entering and draining the loop may cost, in cycles. */
static const double STARTUP_CYCLES = 200;
static const uint32_t FEW_DISTURBED_ROUNDS = 5;
static const double WHOLE_TOLERANCE = 0.012;
static const uint32_t FEWEST_ROUNDS_USED = 8;
/* A round this far from the typical ones met another placement, and is not just scattered. */
static const double OTHER_MODE = 0.08;
static const double MODE_PROPORTION = 0.02;
static const double TYPICAL_SHARE = 0.4;
static const unsigned FEWEST_ROUNDS_OF_MODE = 2;

/* The rounds that figures come from: the clean ones, topped up with the next best. */
struct selection {
    uint32_t count, clean;
    const struct round *rounds[MAX_ROUNDS];
    struct conditions conditions[MAX_ROUNDS];
};

static void rank_rounds(const struct samples *samples, struct selection *selection)
{
    selection->clean = 0;
    for (uint32_t i = 0; i < samples->count; i++) {
        struct conditions conditions = round_conditions(&samples->shape, &samples->rounds[i]);
        uint32_t at = i;
        for (; at && selection->conditions[at - 1].disturbance > conditions.disturbance; at--) {
            selection->conditions[at] = selection->conditions[at - 1];
            selection->rounds[at] = selection->rounds[at - 1];
        }
        selection->conditions[at] = conditions;
        selection->rounds[at] = &samples->rounds[i];
        selection->clean += conditions.disturbance <= 1;
    }
    uint32_t wanted = selection->clean > FEWEST_ROUNDS_USED ? selection->clean : FEWEST_ROUNDS_USED;
    selection->count = wanted < samples->count ? wanted : samples->count;
}

static void sort(double *values, uint32_t count)
{
    for (uint32_t i = 1; i < count; i++) {
        double value = values[i];
        uint32_t at = i;
        for (; at && values[at - 1] > value; at--)
            values[at] = values[at - 1];
        values[at] = value;
    }
}

/* Student's t at 97.5%, to within 2% from 3 degrees of freedom up. */
static double student_t(uint32_t freedom)
{
    return freedom < 2 ? 12.7 : 1.96 + 2.4 / freedom + 4.0 / (freedom * freedom);
}

struct summary summarise(double *values, uint32_t count)
{
    if (count < 2) {
        double only = count ? values[0] : 0;
        return (struct summary){only, __builtin_fabs(only), only, only};
    }
    sort(values, count);
    uint32_t cut = count / 5, kept = count - 2 * cut;
    double lowest = values[cut], highest = values[count - 1 - cut], sum = 0;
    for (uint32_t i = cut; i < count - cut; i++)
        sum += values[i];
    double centre = (sum + cut * (lowest + highest)) / count;
    double squares =
        cut * ((lowest - centre) * (lowest - centre) + (highest - centre) * (highest - centre));
    for (uint32_t i = cut; i < count - cut; i++)
        squares += (values[i] - centre) * (values[i] - centre);
    double error = __builtin_sqrt(squares / (kept * (kept - 1.0)));
    return (struct summary){sum / kept, student_t(kept - 1) * error, lowest, highest};
}

static double passes_per_round(const struct shape *shape)
{
    return (double)shape->copies * shape->trips;
}

enum quantity {
    TIMED_CYCLES,
    FIXED_CYCLES, /* the part of a loop's time that does not grow with its copies */
    CLOCK_MISMATCH,
    CLOCK,
    FIRST_RATE,
    FIRST_UNIT_SHARE = FIRST_RATE + RATE_COUNT,
    FIRST_EVENT = FIRST_UNIT_SHARE + UNIT_COUNT,
};

static double quantity_of(int quantity, const struct round *round,
                          const struct conditions *conditions)
{
    switch (quantity) {
    case TIMED_CYCLES:
        return ((double)round->twice - round->once) / conditions->ticks_per_cycle;
    case FIXED_CYCLES:
        return (2.0 * round->once - round->twice - conditions->overhead) /
               conditions->ticks_per_cycle;
    case CLOCK_MISMATCH:
        return conditions->clock_mismatch;
    case FIRST_RATE ... FIRST_UNIT_SHARE - 1:
        return conditions->rates[quantity - FIRST_RATE];
    case FIRST_UNIT_SHARE ... FIRST_EVENT - 1:
        return conditions->unit_shares[quantity - FIRST_UNIT_SHARE];
    case CLOCK:
        return conditions->ticks_per_cycle;
    default:
        return (double)round->counts[quantity - FIRST_EVENT];
    }
}

static struct summary summary_of(const struct selection *selection, int quantity)
{
    double values[MAX_ROUNDS];
    for (uint32_t i = 0; i < selection->count; i++)
        values[i] = quantity_of(quantity, selection->rounds[i], &selection->conditions[i]);
    return summarise(values, selection->count);
}

static bool has_placements(const struct shape *shape)
{
    return shape->has_placements && shape->pooled_rounds == 1;
}

static bool is_far(double cycles, double typical)
{
    return __builtin_fabs(cycles - typical) > OTHER_MODE * typical;
}

// NOLINTBEGIN(clang-analyzer-core.CallAndMessage): it misses that each clean round is ranked
/* Of the clean rounds, of which there must be one. Returns the index of a typical one. */
static unsigned list_cycles(const struct selection *selection, double cycles[MAX_ROUNDS])
{
    for (uint32_t i = 0; i < selection->clean; i++)
        cycles[i] = quantity_of(TIMED_CYCLES, selection->rounds[i], &selection->conditions[i]);
    return modes_typical(cycles, selection->clean);
}
// NOLINTEND(clang-analyzer-core.CallAndMessage)

/* Where enough rounds share the typical placement's cost, the others are left out. */
static void select_rounds(const struct samples *samples, struct selection *selection)
{
    rank_rounds(samples, selection);
    if (!has_placements(&samples->shape) || selection->clean <= ENOUGH_CLEAN_ROUNDS)
        return;
    double cycles[MAX_ROUNDS], typical = cycles[list_cycles(selection, cycles)];
    uint32_t near = 0;
    for (uint32_t i = 0; i < selection->clean; i++)
        near += !is_far(cycles[i], typical);
    if (near < ENOUGH_CLEAN_ROUNDS || near < TYPICAL_SHARE * selection->clean)
        return;
    selection->count = 0;
    for (uint32_t i = 0; i < selection->clean; i++) {
        selection->rounds[selection->count] = selection->rounds[i];
        selection->conditions[selection->count] = selection->conditions[i];
        selection->count += !is_far(cycles[i], typical);
    }
}

/* Nothing counts below zero, though a difference of two readings can. */
static struct interval per_pass(const struct shape *shape, double value, double low, double high)
{
    double passes = passes_per_round(shape);
    return (struct interval){value > 0 ? value / passes : 0, low > 0 ? low / passes : 0,
                             high > 0 ? high / passes : 0};
}

/* The part of the fixed cost that the loop and its start do not explain. A loop that costs much
 * beside its copies explains nothing: it may hide them, and then their cost does not show. */
static double unexplained_cycles(const struct shape *shape, const struct selection *selection,
                                 double cycles)
{
    double fixed = shape->has_fixed_cost ? 0 : summary_of(selection, FIXED_CYCLES).mean;
    double loop = LOOP_CYCLES * shape->trips;
    if (shape->straight)
        loop = FENCED_TRIP_CYCLES * shape->trips + cycles / shape->copies;
    else if (loop > LOOP_SHARE * cycles)
        loop = LOOP_SHARE * cycles;
    double explained = loop + STARTUP_CYCLES;
    return fixed > explained ? fixed - explained : fixed < 0 ? fixed : 0;
}

/* Code whose own time varies has no one figure to agree on, but a program pays its mean. */
static bool is_scattered(const struct shape *shape, struct summary cycles)
{
    if (shape->pooled_rounds >= ENOUGH_POOLED && cycles.margin <= TRUSTED_MARGIN * cycles.mean)
        return false;
    return cycles.highest - cycles.lowest > TRUSTED_RANGE * cycles.mean;
}

/* Among many disturbed rounds, a few could pass for clean by chance. */
static bool agree_closely(const struct samples *samples, uint32_t clean, struct summary cycles)
{
    return clean >= ENOUGH_AGREEING_ROUNDS && samples->rounds_run <= clean + FEW_DISTURBED_ROUNDS &&
           !samples->shape.has_fixed_cost &&
           cycles.highest - cycles.lowest <= TRUSTED_RANGE / 2 * cycles.mean;
}

static enum doubt find_doubt(const struct samples *samples, const struct selection *selection,
                             struct summary cycles, double unexplained_share)
{
    const struct shape *shape = &samples->shape;
    if (selection->clean < ENOUGH_CLEAN_ROUNDS && !agree_closely(samples, selection->clean, cycles))
        return DOUBT_DISTURBED;
    if (!(cycles.mean > 0) || is_scattered(shape, cycles))
        return DOUBT_SCATTERED;
    return unexplained_share > LINEAR_TOLERANCE ? DOUBT_NOT_LINEAR : DOUBT_NONE;
}

/* Beside a sibling, a chain is believed only if it comes out as chains do: in whole cycles, and at
 * least one for each instruction. Less means that the core folded some, which does need width. */
static bool is_whole_chain(const struct shape *shape, double cycles)
{
    if (!(cycles > 0 && cycles < 1e9))
        return false;
    double whole = (double)(int64_t)(cycles + 0.5);
    return whole >= shape->serial_length &&
           __builtin_fabs(cycles - whole) <= WHOLE_TOLERANCE * whole;
}

/* Returns the lowest share, which may be that of a unit with more tolerance. */
static double find_slowest_unit(const struct selection *selection, struct estimate *estimate)
{
    double worst = -1, lowest = 1;
    for (enum unit unit = 0; unit < UNIT_COUNT; unit++) {
        double share = summary_of(selection, FIRST_UNIT_SHARE + (int)unit).mean;
        double disturbance = (1 - share) / unit_tolerance(unit);
        lowest = share < lowest ? share : lowest;
        if (disturbance <= worst)
            continue;
        worst = disturbance;
        estimate->slowest_unit = unit;
        estimate->unit_share = share;
    }
    return lowest;
}

struct estimate estimate_cycles(const struct samples *samples, int cycle_event)
{
    const struct shape *shape = &samples->shape;
    struct selection selection;
    select_rounds(samples, &selection);
    struct summary timed = summary_of(&selection, TIMED_CYCLES);
    struct summary cycles =
        cycle_event == BY_TIMER ? timed : summary_of(&selection, FIRST_EVENT + cycle_event);
    double unexplained =
        timed.mean > 0
            ? __builtin_fabs(unexplained_cycles(shape, &selection, timed.mean)) / timed.mean
            : 1;
    struct estimate estimate = {.doubt = find_doubt(samples, &selection, cycles, unexplained),
                                .clean_rounds = selection.clean,
                                .ticks_per_cycle = summary_of(&selection, CLOCK).mean};
    estimate.fixed_share =
        timed.mean > 0 ? summary_of(&selection, FIXED_CYCLES).mean / timed.mean : 1;
    for (int rate = 0; rate < RATE_COUNT; rate++)
        estimate.rates[rate] = summary_of(&selection, FIRST_RATE + rate).mean;
    double unit_share = find_slowest_unit(&selection, &estimate);

    bool beside_sibling = shape->serial_length && nops_are_slowed(shape, estimate.rates[RATE_NOPS]);
    if (beside_sibling && (estimate.doubt != DOUBT_NONE ||
                           !is_whole_chain(shape, cycles.mean / passes_per_round(shape))))
        estimate.doubt = DOUBT_DISTURBED;

    double systematic = unexplained + (beside_sibling ? WHOLE_TOLERANCE : 0);
    if (cycle_event == BY_TIMER || cycles.lowest != cycles.highest)
        systematic += CALIBRATION_ERROR;
    if (cycle_event == BY_TIMER)
        systematic += __builtin_fabs(summary_of(&selection, CLOCK_MISMATCH).mean) / 2;
    if (cycle_event == BY_TIMER && cycles.lowest == cycles.highest)
        systematic += ROUNDING_ERROR;
    double margin = cycles.margin + systematic * __builtin_fabs(cycles.mean);
    double low = cycles.mean - margin, high = cycles.mean + margin;
    if (estimate.doubt != DOUBT_NONE) {
        /* A sibling may have slowed the snippet as much as a canary, or the chains a little. */
        double share = estimate.rates[RATE_NOPS] / shape->nops_per_cycle;
        double lost = 1 - (share < unit_share ? share : unit_share);
        low = (cycles.lowest < low ? cycles.lowest : low) * (1 - lost);
        high = (cycles.highest > high ? cycles.highest : high) * (1 + lost / 4);
    }
    estimate.cycles = per_pass(shape, cycles.mean, low, high);
    return estimate;
}

struct interval estimate_event(const struct samples *samples, int event)
{
    struct selection selection;
    select_rounds(samples, &selection);
    struct summary count = summary_of(&selection, FIRST_EVENT + event);
    return per_pass(&samples->shape, count.mean, count.mean - count.margin,
                    count.mean + count.margin);
}

void estimate_scatter(const struct samples *samples, int cycle_event, struct scatter *scatter)
{
    struct selection selection;
    rank_rounds(samples, &selection);
    int quantity = cycle_event == BY_TIMER ? TIMED_CYCLES : FIRST_EVENT + cycle_event;
    scatter->count = selection.count;
    scatter->clean = selection.clean;
    for (uint32_t i = 0; i < selection.count; i++)
        scatter->cycles[i] = quantity_of(quantity, selection.rounds[i], &selection.conditions[i]) /
                             passes_per_round(&samples->shape);
}

static double proportion(const struct round *round)
{
    return (double)round->twice / (double)round->once;
}

// NOLINTBEGIN(clang-analyzer-core.CallAndMessage): it misses that each clean round is ranked
unsigned estimate_modes(const struct samples *samples, double typical, struct mode modes[MAX_MODES])
{
    struct selection selection;
    rank_rounds(samples, &selection);
    if (!has_placements(&samples->shape) || !selection.clean)
        return 0;
    double cycles[MAX_ROUNDS];
    double usual = proportion(selection.rounds[list_cycles(&selection, cycles)]);
    unsigned count = 0;
    for (uint32_t i = 0; i < selection.clean; i++) {
        double each = cycles[i] / passes_per_round(&samples->shape);
        /* A placement slows both of a round's samples, and an interruption only one. */
        if (__builtin_fabs(proportion(selection.rounds[i]) - usual) <= MODE_PROPORTION * usual)
            cycles[count++] = is_far(each, typical) ? each : typical;
    }
    count = count ? modes_find(modes, cycles, count, FEWEST_ROUNDS_OF_MODE, "cache_placement") : 0;
    return count && modes[0].cycles == typical ? count : 0;
}
// NOLINTEND(clang-analyzer-core.CallAndMessage)
