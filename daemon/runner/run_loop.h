/* Calling one of the image's timed loops. */
#pragma once

#include "runner/memory.h"

/* For a plan whose trips are each timed alone. */
uint64_t run_trips_apart(struct timed_loop loop, uint64_t trips);

static inline uint64_t run_in_a_row(struct timed_loop loop, uint64_t trips)
{
    return ((uint64_t(*)(uint64_t))(the_plan()->code_address + loop.entry))(trips);
}

/* Returns the timer's ticks. */
static inline uint64_t run_loop(struct timed_loop loop, uint64_t trips)
{
    if (!loop.is_snippet)
        return run_in_a_row(loop, trips);
    memory_refill();
    return the_plan()->runs_trips_apart ? run_trips_apart(loop, trips) : run_in_a_row(loop, trips);
}
