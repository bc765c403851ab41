/* Rounds of timings, and which of them to keep. Built into the runner too, so it needs no C
 * library. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "arch/canary.h"

enum {
    MAX_ROUNDS = 64,
    MAX_GROUP_EVENTS = 10,
    CANARIES = 4,
};

/* How far below a quiet core's rate a canary may run. Code that needs the whole width can be slowed
 * by as much. */
static const double CANARY_TOLERANCE = 0.04;
/* The same for the units' canaries, which vary more. */
static const double CACHE_TOLERANCE = 0.1, PORT_TOLERANCE = 0.05;

/* Timer ticks, in the order run: add, base, canary, once, canary, units, canary, twice, canary,
 * multiply. */
struct round {
    uint64_t base; /* one trip of the add chain: nearly all overhead */
    uint64_t add, multiply;
    uint64_t canaries[CANARIES];
    uint64_t once, twice;
    uint64_t units[UNIT_COUNT];       /* 0 if that canary did not run */
    int64_t counts[MAX_GROUP_EVENTS]; /* each event's count for `twice`, less that for `once` */
};

/* How the rounds were run, and what a quiet core would do. */
struct shape {
    uint32_t copies, trips; /* of the `once` loop */
    uint32_t add_trips, multiply_trips, canary_trips, unit_trips[UNIT_COUNT];
    uint32_t event_count;
    /* Instructions in a snippet that a sibling can slow no more than it does the chains; else 0. */
    uint32_t serial_length;
    uint32_t straight;       /* each trip starts and ends with an empty pipeline */
    uint32_t has_fixed_cost; /* the loops have much in common, beside their `copies` passes */
    uint32_t has_placements; /* rounds that differ do so by where their data lie in the cache */
    uint32_t pooled_rounds;  /* of which each that is kept is the mean */
    double nops_per_cycle;
    double multiply_latency;
    double unit_rates[UNIT_COUNT]; /* operations a cycle; 0 if unknown */
};

/* What a round's canaries say. */
struct conditions {
    double ticks_per_cycle;
    double overhead;          /* ticks that any timed loop costs */
    double clock_mismatch;    /* between the two chains, as a signed fraction */
    bool knows_clock;         /* they agree */
    double rates[RATE_COUNT]; /* per cycle; 0 if not run. NOPs have that of the slowest run. */
    double unit_shares[UNIT_COUNT]; /* of each quiet rate; 1 if its canary did not run */
    double disturbance;             /* the round is clean up to 1 */
};

static inline bool nops_are_slowed(const struct shape *shape, double nops_per_cycle)
{
    return nops_per_cycle < (1 - CANARY_TOLERANCE) * shape->nops_per_cycle;
}

static inline double unit_tolerance(enum unit unit)
{
    return unit_is_memory(unit) ? CACHE_TOLERANCE : PORT_TOLERANCE;
}

struct conditions round_conditions(const struct shape *shape, const struct round *round);
/* A counter also sees the canaries, the refill and the set-up around each sample. Their
 * instructions cancel between the two samples, but their time may not: `excess_ticks` is how much
 * longer they took around the second. This takes that from the event that counts cycles. */
void round_discount_excess(const struct shape *shape, struct round *round, int cycle_event,
                           double excess_ticks, double timer_step);
/* Whether the core had its whole width, and yet too little power. */
bool round_is_throttled(const struct shape *shape, const struct round *round);

/* The least disturbed rounds so far. Start with a shape and zeros. */
struct samples {
    struct shape shape;
    uint32_t count;
    uint32_t faster_streak; /* rounds in a row whose canaries beat the shape's rate */
    double faster_rate;     /* the lowest rate among those */
    uint64_t rounds_run;
    double disturbances[MAX_ROUNDS];
    struct round rounds[MAX_ROUNDS];
};

/* Keeps the round if it is among the best, and returns whether it was clean. Raises the shape's
 * NOP rate once the core proves faster. */
bool samples_add(struct samples *samples, const struct round *round);

/* The bytes of `samples` that are in use. */
static inline size_t samples_size(const struct samples *samples)
{
    return offsetof(struct samples, rounds) + samples->count * sizeof(struct round);
}
