#include "runner/pilot.h"

enum {
    STEPS_PER_SAMPLE = 200,
    MAX_TRIPS = 1 << 22,
    TRIES = 3,
    /* A snippet this many samples long gains nothing from repeated tries. */
    SLOW_SAMPLES = 1000,
    LATENCY_TRIES = 16,
    MOST_LENGTHENING = 16,
    FEWEST_INSTRUCTIONS = 8,
};

static const double SHORTEST_SAMPLE_SECONDS = 1e-6;
static const double FASTER_RUNG = 1.15;
/* A loop of under FEWEST_INSTRUCTIONS is mostly its own branch, so it must gain more. */
static const double FASTER_TINY_RUNG = 2;

double pilot_span(const struct instrument *instrument)
{
    double by_steps = STEPS_PER_SAMPLE * instrument->timer_step;
    double by_time = SHORTEST_SAMPLE_SECONDS * instrument->ticks_per_second;
    return by_steps > by_time ? by_steps : by_time;
}

uint32_t pilot_scale(uint32_t trips, double ticks, double span)
{
    double scaled = trips * span / (ticks > 1 ? ticks : 1) + 1;
    return scaled < MAX_TRIPS ? (uint32_t)scaled : MAX_TRIPS;
}

static double fastest(struct timed_loop loop, uint32_t trips, double span)
{
    /* The first run pays for page faults and cold caches. */
    uint64_t best = run_loop(loop, trips);
    for (int attempt = 1; attempt < TRIES && (attempt < 2 || best < SLOW_SAMPLES * span);
         attempt++) {
        uint64_t ticks = run_loop(loop, trips);
        best = ticks < best ? ticks : best;
    }
    return (double)best;
}

static uint32_t trips_to_fill(struct timed_loop loop, double span)
{
    uint32_t trips = 1;
    double ticks = fastest(loop, trips, span);
    while (ticks < span / 4 && trips < MAX_TRIPS) {
        trips *= 4;
        ticks = fastest(loop, trips, span);
    }
    return pilot_scale(trips, ticks, span);
}

/* What native code does before its loop takes time too, but adds nothing to the difference. */
static uint32_t trips_to_differ(const struct rung *rung, uint32_t trips, double span)
{
    double once = fastest(rung->once, trips, span), more = fastest(rung->twice, trips, span) - once;
    return pilot_scale(trips, more > once / MOST_LENGTHENING ? more : once / MOST_LENGTHENING,
                       span);
}

/* The longest rung of which one trip fits a sample. Slow snippets never run the long ones. */
static const struct rung *choose_rung(const struct plan *plan, double span)
{
    const struct rung *rung = plan->rungs, *last = plan->rungs + plan->rung_count - 1;
    for (; rung < last; rung++)
        if (fastest(rung->once, 1, span) * rung[1].once.copies > span * rung->once.copies)
            break;
    return rung;
}

static double learn_multiply_latency(const struct plan *plan, uint32_t trips, double span)
{
    double add = 1e18, multiply = 1e18;
    for (int attempt = 0; attempt < LATENCY_TRIES; attempt++) {
        double ticks = fastest(plan->canaries[CANARY_ADD], trips, span);
        add = ticks < add ? ticks : add;
        ticks = fastest(plan->canaries[CANARY_MULTIPLY], trips, span);
        multiply = ticks < multiply ? ticks : multiply;
    }
    uint32_t nearest = (uint32_t)(multiply / add * ADDS_PER_TRIP / MULTIPLIES_PER_TRIP + 0.5);
    return nearest ? nearest : 1;
}

static void shape_canaries(const struct plan *plan, struct shape *shape, double span)
{
    const struct instrument *known = &plan->instrument;
    shape->add_trips = trips_to_fill(plan->canaries[CANARY_ADD], span) + 1;
    shape->multiply_latency = known->multiply_latency > 0
                                  ? known->multiply_latency
                                  : learn_multiply_latency(plan, shape->add_trips, span);
    double cycles = (double)shape->add_trips * ADDS_PER_TRIP;
    shape->multiply_trips = pilot_scale(1, MULTIPLIES_PER_TRIP * shape->multiply_latency, cycles);
    /* An unknown width starts low, and rises as the canaries prove it. */
    shape->nops_per_cycle = known->rates[RATE_NOPS] > 0 ? known->rates[RATE_NOPS] : 0.5;
    double width = known->rates[RATE_NOPS] > 0 ? known->rates[RATE_NOPS] : 6;
    shape->canary_trips = pilot_scale(1, NOPS_PER_TRIP / width, cycles / 2);
    for (enum unit unit = 0; unit < UNIT_COUNT; unit++) {
        double rate = shape->unit_rates[unit] = known->rates[unit];
        bool runs = rate > 0 && plan->canaries[CANARY_FIRST_UNIT + unit].copies;
        shape->unit_trips[unit] =
            runs ? pilot_scale(1, unit_operations_per_trip(unit) / rate, cycles / 2) : 0;
    }
}

const struct rung *pilot_run(const struct plan *plan, struct shape *shape)
{
    double span = pilot_span(&plan->instrument);
    const struct rung *rung = choose_rung(plan, span);
    shape->copies = rung->once.copies;
    shape->straight = plan->straight;
    shape->has_fixed_cost = plan->runs_trips_apart || plan->is_native;
    shape->trips = trips_to_fill(rung->once, span);
    if (shape->has_fixed_cost)
        shape->trips = trips_to_differ(rung, shape->trips, span);
    shape_canaries(plan, shape, span);
    return rung;
}

/* With the loop's own cost, so that fewer copies can only seem slower than they are. */
static double ticks_per_copy(const struct plan *plan, const struct rung *rung, uint64_t copies)
{
    uint32_t trips = (copies + rung->twice.copies - 1) / rung->twice.copies;
    return fastest(rung->twice, trips, pilot_span(&plan->instrument)) / trips / rung->twice.copies;
}

static bool outweighs_loop(const struct plan *plan, const struct rung *rung)
{
    return rung->once.copies * plan->instruction_count >= FEWEST_INSTRUCTIONS;
}

uint32_t pilot_find_faster_copies(const struct plan *plan, const struct rung *timed,
                                  const struct shape *shape)
{
    uint64_t copies = 2ULL * shape->copies * shape->trips;
    const struct rung *best = timed;
    double least = ticks_per_copy(plan, timed, copies);
    for (const struct rung *rung = timed; rung > plan->rungs;) {
        double ticks = ticks_per_copy(plan, --rung, copies);
        if ((outweighs_loop(plan, rung) ? FASTER_RUNG : FASTER_TINY_RUNG) * ticks < least) {
            best = rung;
            least = ticks;
        }
    }
    return best == timed ? 0 : best->once.copies;
}
