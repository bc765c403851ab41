/* Calling one of the image's timed loops. */
#pragma once

#include "native.h"
#include "runner/environment.h"
#include "runner/memory.h"

/* For a plan whose trips are each timed alone. */
uint64_t run_trips_apart(struct timed_loop loop, uint64_t trips);

static inline uint64_t paused_ticks(void)
{
    return *(const volatile uint64_t *)&the_plan()->paused_ticks;
}

/* The timer, which here stands still while the runner does. */
static inline uint64_t running_ticks(void)
{
    uint64_t paused, now;
    do {
        paused = paused_ticks();
        now = native_timer();
    } while (paused != paused_ticks());
    return now - paused;
}

static inline uint64_t run_in_a_row(struct timed_loop loop, uint64_t trips)
{
    uint64_t before = paused_ticks();
    uint64_t ticks = ((uint64_t(*)(uint64_t))(the_plan()->code_address + loop.entry))(trips);
    uint64_t paused = paused_ticks() - before;
    return paused < ticks ? ticks - paused : ticks; /* else it fell outside the timed part */
}

/* Returns the timer's ticks. */
static inline uint64_t run_loop(struct timed_loop loop, uint64_t trips)
{
    return loop.is_snippet ? environment_run(loop, trips) : run_in_a_row(loop, trips);
}
