/* Synthetic rounds, from a model of a four-wide core whose timer is not its clock. */
#pragma once

#include "arch/canary.h"
#include "helpers.h"
#include "measure/estimate.h"

static const struct shape MODEL_SHAPE = {.copies = 240,
                                         .trips = 10,
                                         .pooled_rounds = 1,
                                         .add_trips = 60,
                                         .multiply_trips = 60,
                                         .canary_trips = 24,
                                         .unit_trips = {120, 60, 96, 72, 144},
                                         .nops_per_cycle = 4,
                                         .unit_rates = {2, 1, 4, 3, 4},
                                         .multiply_latency = 3};

/* Factors are 1 where they are left at 0. */
struct weather {
    double ticks_per_cycle;
    double canary, add, multiply, once, twice; /* how many times slower each loop runs */
    double units[UNIT_COUNT];                  /* the same, but at 0 that canary does not run */
    double jitter;                             /* of every timing, as a fraction */
    uint64_t step;                             /* of the timer */
};

/* From 0 to 1, the same in every run. */
static inline double model_random(void)
{
    static unsigned short seed[3] = {1, 2, 3};
    return erand48(seed);
}

static inline uint64_t model_ticks(const struct weather *weather, double cycles, double factor)
{
    enum {
        OVERHEAD_CYCLES = 40
    };
    double ticks = (cycles * (factor ? factor : 1) + OVERHEAD_CYCLES) *
                   (weather->ticks_per_cycle ? weather->ticks_per_cycle : 1) *
                   (1 + weather->jitter * (2 * model_random() - 1));
    uint64_t step = weather->step ? weather->step : 1;
    return (uint64_t)(ticks / step + model_random()) * step;
}

/* A round of a snippet that takes `cycles`, in a loop that takes one more a trip. */
static inline struct round model_round(double cycles, struct weather weather)
{
    const struct shape *shape = &MODEL_SHAPE;
    double body = cycles * shape->copies;
    struct round round = {
        .base = model_ticks(&weather, ADDS_PER_TRIP, 1),
        .add = model_ticks(&weather, shape->add_trips * ADDS_PER_TRIP, weather.add),
        .multiply = model_ticks(&weather, shape->multiply_trips * MULTIPLIES_PER_TRIP * 3,
                                weather.multiply),
        .once = model_ticks(&weather, shape->trips * (body + 1), weather.once),
        .twice = model_ticks(&weather, shape->trips * (2 * body + 1), weather.twice)};
    for (int i = 0; i < CANARIES; i++)
        round.canaries[i] =
            model_ticks(&weather, shape->canary_trips * NOPS_PER_TRIP / 4.0, weather.canary);
    for (enum unit unit = 0; unit < UNIT_COUNT; unit++) {
        double operations = (double)shape->unit_trips[unit] * unit_operations_per_trip(unit);
        if (weather.units[unit])
            round.units[unit] =
                model_ticks(&weather, operations / shape->unit_rates[unit], weather.units[unit]);
    }
    return round;
}

static inline void model_add(struct samples *samples, int count, double cycles,
                             struct weather weather)
{
    for (int i = 0; i < count; i++) {
        struct round round = model_round(cycles, weather);
        samples_add(samples, &round);
    }
}
