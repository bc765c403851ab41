/* Short runs that decide how long each loop of a round should be. */
#pragma once

#include "measure/samples.h"
#include "runner/run_loop.h"

/* The ticks that the shorter of a round's two samples should span. */
double pilot_span(const struct instrument *instrument);

/* The trips of a loop that fill `span`, if `trips` took `ticks`. */
uint32_t pilot_scale(uint32_t trips, double ticks, double span);

/* Fills in the shape, but for its events, and returns the rung to run. */
const struct rung *pilot_run(const struct plan *plan, struct shape *shape);

/* The copies of a shorter rung that is much faster for each copy, or 0. */
uint32_t pilot_find_faster_copies(const struct plan *plan, const struct rung *timed,
                                  const struct shape *shape);
