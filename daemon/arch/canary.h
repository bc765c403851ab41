/* The loops of known cost that run beside every sample. */
#pragma once

#include <stdbool.h>

/* What a core can be short of while NOPs keep their full speed. Each has a canary of independent
 * operations, which runs where the mapping gives its rate. */
enum unit {
    UNIT_LOADS,    /* of one cached word */
    UNIT_STORES,   /* the same */
    UNIT_INTEGERS, /* a stalled sibling's waiting uops make ours shun a port */
    UNIT_VECTORS,  /* a sibling's 512-bit code closes a port to narrower vectors */
    UNIT_POWER,    /* a core that has done little is throttled, until it has worked for a while */
    UNIT_COUNT,
};

enum canary {
    CANARY_ADD,      /* a chain of one-cycle additions: the core's clock */
    CANARY_MULTIPLY, /* a chain of multiplications: a second opinion on the clock */
    CANARY_NOPS,     /* NOPs: full speed only while the core's whole width is ours */
    CANARY_FIRST_UNIT,
    CANARY_COUNT = CANARY_FIRST_UNIT + UNIT_COUNT,
};

/* Places in a list of rates: each unit's, and then that of NOPs. */
enum {
    RATE_NOPS = UNIT_COUNT,
    RATE_COUNT,
};

/* Operations in one trip of each loop. The NOPs are a multiple of every common width. */
enum {
#if defined(__aarch64__)
    /* Narrow in-order cores do not hide the loop's own instructions behind a chain. Long trips of
     * equal length keep that cost within the calibration error, and alike in both chains. */
    ADDS_PER_TRIP = 960,
    MULTIPLIES_PER_TRIP = 960,
#else
    ADDS_PER_TRIP = 96,
    MULTIPLIES_PER_TRIP = 32,
#endif
    NOPS_PER_TRIP = 480,
    ACCESSES_PER_TRIP = 48, /* few, to leave the uop cache to the snippet */
    COMPUTATIONS_PER_TRIP = 120,
};

static inline bool unit_is_memory(enum unit unit)
{
    return unit == UNIT_LOADS || unit == UNIT_STORES;
}

static inline unsigned unit_operations_per_trip(enum unit unit)
{
    return unit_is_memory(unit) ? ACCESSES_PER_TRIP : COMPUTATIONS_PER_TRIP;
}
