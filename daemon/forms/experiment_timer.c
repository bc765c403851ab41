#include "forms/experiment_timer.h"

#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"

/* So that a figure which was trusted and wrong does not last. */
static const int64_t MEMORY_NS = 5 * NS_PER_SECOND;

struct remembered_cost {
    struct buffer code;
    double cycles;
    int64_t expiry_ns;
};

bool experiment_time(const struct experiment_timer *timer, const struct experiment *experiment,
                     enum purpose purpose, struct timing *timing)
{
    if (!timer->time(timer->context, experiment, purpose, timing))
        return false;
    if (!timing->trusted)
        timer->doubt(timer->context, timing->run);
    return true;
}

static struct remembered_cost *entry_for(struct cost_memory *costs, const struct buffer *code)
{
    for (struct remembered_cost *cost = costs->items; cost < costs->items + costs->count; cost++)
        if (cost->code.size == code->size && memcmp(cost->code.data, code->data, code->size) == 0)
            return cost;
    struct remembered_cost *cost = APPEND(costs->items, costs->count);
    buffer_append(&cost->code, code->data, code->size);
    return cost;
}

bool experiment_recall(const struct experiment_timer *timer, const struct experiment *experiment,
                       double *cycles)
{
    struct remembered_cost *cost = entry_for(timer->costs, &experiment->code);
    *cycles = cost->cycles;
    if (clock_now_ns() < cost->expiry_ns)
        return true;
    struct timing timing;
    if (!timer->time(timer->context, experiment, PURPOSE_AUXILIARY, &timing))
        return false;
    if (timing.trusted) {
        *cycles = cost->cycles = timing.cycles.value;
        cost->expiry_ns = clock_now_ns() + MEMORY_NS;
    } else if (!cost->expiry_ns) { /* an old figure is better than a noisy one */
        *cycles = timing.cycles.value;
        timer->doubt(timer->context, timing.run);
    }
    return true;
}

void cost_memory_free(struct cost_memory *costs)
{
    for (size_t i = 0; i < costs->count; i++)
        buffer_free(&costs->items[i].code);
    free(costs->items);
    *costs = (struct cost_memory){0};
}
