#include "loop/fresh_data.h"

#include <sys/param.h>

enum {
    /* Fewer come from a loop's start and end. */
    IRREGULAR_CHANGES = 4,
    /* More branches than a predictor can learn, in a bounded time. */
    UNLEARNABLE_TRIPS = 1 << 16,
    MAX_LONG_STEPS = 2000000,
    /* A loop that moves faster would wait for memory in a long run. */
    PREFETCHED_STRIDE = 16,
    /* Less that is read and written is taken for state, such as a generator's, which must go on. */
    ARRAY_BYTES = 1024,
};

static bool branches_irregularly(const struct dry_run *run)
{
    return run->branch_changes >= IRREGULAR_CHANGES;
}

/* Random values are drawn anew. Other data are put back where the code changes them, since text
 * that has been processed once would take other branches. */
static struct window window_of(const struct native *native, size_t number)
{
    const struct dry_run *run = &native->finding.run;
    const struct region_use *use = &run->regions[number];
    const struct requested_region *region = &native->target.requested->regions[number];
    uint64_t size = use->highest - use->lowest;
    bool matters = region->random.lane_bytes
                       ? branches_irregularly(run) || run->scatters
                       : branches_irregularly(run) && use->is_stored_to && size >= ARRAY_BYTES;
    if (!size || region->chain || !matters)
        return (struct window){0};
    /* The dry run may have been shorter than the real one. */
    if (native->bound != BOUND_BY_CALLS && native->counts[1].trips > run->trips)
        size = size * native->counts[1].trips / run->trips;
    uint64_t offset = use->lowest - region->address;
    size = MIN(size, region->size - offset);
    return size > MAX_REFRESHED_BYTES ? (struct window){0} : (struct window){offset, size};
}

static bool has_inner_loops(const struct native *native)
{
    const struct flow_graph *graph = native->target.graph;
    for (int i = 0; i < (int)graph->loop_count; i++)
        if (i != native->target.loop && native->measured[graph->loops[i].header])
            return true;
    return false;
}

/* Trips for the longer run, where few would mislead: a lap of a chain must not stay in cache, and
 * branches on data that stay the same must not be learnt. Otherwise 0. */
static uint64_t long_trips(const struct native *native, bool draws_anew)
{
    const struct dry_run *run = &native->finding.run;
    const struct requested_state *requested = native->target.requested;
    uint64_t trips = 0;
    if (branches_irregularly(run) && !draws_anew && run->streams.widest <= PREFETCHED_STRIDE)
        trips = MIN(UNLEARNABLE_TRIPS, run->spare_trips);
    for (size_t i = 0; i < requested->region_count && !native->carried; i++)
        if (requested->regions[i].chain && run->regions[i].highest && run->streams.count == 1)
            trips = 2 * requested->regions[i].size / CHAIN_STRIDE;
    trips = MIN(trips, MAX_LONG_STEPS / (run->loop_steps / run->trips + 1));
    return !has_inner_loops(native) && trips > 2ULL * native->counts[1].trips ? trips : 0;
}

/* Adds about that many trips, along the line through the two counts. */
static void lengthen(struct native *native, uint64_t trips)
{
    struct trip_count *counts = native->counts;
    uint64_t step = counts[1].trips - counts[0].trips;
    struct assignment *shorter = counts[0].assignments, *longer = counts[1].assignments;
    bool is_linear = counts[0].assignment_count == 1 && counts[1].assignment_count == 1 &&
                     place_equals(shorter->place, longer->place) && shorter->place.bytes >= 4;
    if (!trips || (native->bound == BOUND_BY_VALUE && !is_linear))
        return;
    uint64_t value_step = longer->value - shorter->value;
    for (unsigned run = 0; run < 2; run++) {
        uint64_t steps = trips / (2 - run) / step;
        struct assignment *assignment = counts[run].assignments;
        counts[run].trips += steps * step;
        assignment->value =
            low_bytes(assignment->value + steps * value_step, assignment->place.bytes);
    }
}

/* Returns whether any is random. */
static bool choose_windows(struct native *native)
{
    const struct requested_state *requested = native->target.requested;
    bool is_random = false;
    for (size_t i = 0; i < requested->region_count; i++) {
        native->refreshed[i] = window_of(native, i);
        is_random |= native->refreshed[i].size && requested->regions[i].random.lane_bytes;
    }
    return is_random;
}

void fresh_data_arrange(struct native *native)
{
    bool draws_anew = choose_windows(native);
    if (native->bound != BOUND_BY_CALLS && native->finding.run.trips) {
        lengthen(native, long_trips(native, draws_anew));
        choose_windows(native);
    }
    /* Nothing is refreshed between calls in a row, so one call is set against none. */
    for (size_t i = 0; native->bound == BOUND_BY_CALLS && i < MAX_REGIONS; i++) {
        if (native->refreshed[i].size) {
            native->counts[0].trips = 0;
            native->counts[1].trips = 1;
        }
    }
}
