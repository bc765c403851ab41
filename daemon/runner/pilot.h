/* Short trial runs that decide how long each loop of a round should be. */
#pragma once

#include "measure/samples.h"
#include "runner/memory.h"

static inline uint64_t run_loop(struct timed_loop loop, uint64_t trips)
{
    uint64_t (*run)(uint64_t) = (uint64_t(*)(uint64_t))(the_plan()->code_address + loop.entry);
    if (!loop.is_snippet)
        return run(trips);
    memory_refill();
    if (!the_plan()->refreshes)
        return run(trips);
    uint64_t ticks = 0;
    for (uint64_t trip = 0; trip < trips; trip++) {
        memory_refresh();
        ticks += run(1);
    }
    return ticks;
}

/* The ticks that the shorter of a round's two samples should span. */
double pilot_span(const struct instrument *instrument);

/* The trips of a loop that fill `span`, if `trips` took `ticks`. */
uint32_t pilot_scale(uint32_t trips, double ticks, double span);

/* Fills in the shape, but for its events, and returns the rung to run. */
const struct rung *pilot_run(const struct plan *plan, struct shape *shape);

/* The copies of the longest shorter rung that is much faster for each copy, or 0. */
uint32_t pilot_find_faster_copies(const struct plan *plan, const struct rung *timed,
                                  const struct shape *shape);
