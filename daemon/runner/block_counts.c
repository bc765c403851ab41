#include "runner/block_counts.h"

#include "runner/pilot.h"

/* Repeats average over data that are drawn anew. */
enum {
    MOST_REPEATS = 16
};
static const double ENOUGH_SECONDS = 0.0005;

static void count(const struct plan *plan, struct timed_loop loop, uint64_t *totals)
{
    volatile uint64_t *counters = (uint64_t *)BLOCK_COUNTERS_ADDRESS;
    for (uint32_t i = 0; i < plan->counter_count; i++)
        counters[i] = 0;
    run_loop(loop, plan->counted_trips);
    for (uint32_t i = 0; totals && i < plan->counter_count; i++)
        totals[i] += counters[i];
}

void block_counts_take(const struct plan *plan, struct report *report)
{
    const struct rung *rung = &plan->rungs[0];
    struct block_counts *counts = &report->counts;
    /* The first run may find memory in a state that no later one does. */
    count(plan, rung->twice, NULL);
    uint64_t end = running_ticks() + (uint64_t)(ENOUGH_SECONDS * plan->instrument.ticks_per_second);
    do {
        count(plan, rung->once, counts->once);
        count(plan, rung->twice, counts->twice);
    } while (++counts->repeats < MOST_REPEATS && running_ticks() < end);
    report->kind = REPORT_COUNTS;
}
