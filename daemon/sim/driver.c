#include "sim/driver.h"

#include <stdlib.h>
#include <sys/param.h>

#include "base/memory.h"
#include "sim/stages.h"

enum {
    /* A run ends after so many passes and either of the next two, or half as many and either of the
     * last two. The queues are then full, and have turned over. */
    ENOUGH_PASSES = 8,
    ENOUGH_INSTRUCTIONS = 1000,
    ENOUGH_CYCLES = 800,
    MANY_INSTRUCTIONS = 4000,
    MANY_CYCLES = 20000,
    MOST_IN_FLIGHT = 2048,
    QUEUED_INSTRUCTIONS = 4 * FRONT_END_QUEUE,
};

/* The cycle in which each pass was complete. */
struct pass_ends {
    int32_t *cycles;
    size_t count;
};

static void start_machine(struct machine *machine)
{
    unsigned buffer = machine_count(machine, REORDER_BUFFER), flights = 64;
    unsigned needed = (buffer ? MIN(buffer, MOST_IN_FLIGHT) : MOST_IN_FLIGHT) + QUEUED_INSTRUCTIONS;
    while (flights / 4 * 3 < needed)
        flights *= 2;
    machine->flights = xrealloc(NULL, flights * sizeof *machine->flights);
    machine->flight_mask = flights - 1;
    machine->ready = xcalloc(flights * STEP_KINDS / 64, sizeof *machine->ready);
    machine->free_edge = NOT_YET;
    for (enum queue_kind kind = 0; kind < QUEUE_KINDS; kind++)
        machine->sizes[kind] = machine_count(machine, QUEUE_PARAMETER(kind));
    for (int i = 0; i < WHEEL_CYCLES; i++)
        machine->wheel[i] = NO_STEP;
    for (const struct listener *each = machine->listeners; each; each = each->next)
        machine->heard_kinds |= each->kinds;
}

static size_t start_stages(const struct machine *machine, struct stage *stages[MAX_STAGES])
{
    const struct stage_type *types[MAX_STAGES];
    stages_choose(machine->code, machine->parameters, types);
    size_t count = 0;
    for (; types[count]; count++) {
        stages[count] = xcalloc(1, types[count]->size);
        *stages[count] = (struct stage){types[count], .previous = count ? stages[count - 1] : NULL};
        if (count)
            stages[count - 1]->next = stages[count];
    }
    return count;
}

static void release_entries(struct machine *machine)
{
    uint16_t *due = machine->releases[machine->now % WHEEL_CYCLES];
    for (enum queue_kind kind = 0; kind < QUEUE_KINDS; kind++) {
        machine->occupancy[kind] -= due[kind];
        due[kind] = 0;
    }
}

static bool is_enough(const struct machine *machine, size_t passes)
{
    unsigned instructions =
        MAX(ENOUGH_INSTRUCTIONS, 4 * MIN(machine_count(machine, REORDER_BUFFER), MOST_IN_FLIGHT));
    return (passes >= ENOUGH_PASSES &&
            (machine->completed >= instructions || machine->now >= ENOUGH_CYCLES)) ||
           (passes >= ENOUGH_PASSES / 2 &&
            (machine->completed >= MANY_INSTRUCTIONS || machine->now >= MANY_CYCLES));
}

static bool has_period(const int32_t *ends, size_t count, size_t period)
{
    for (size_t i = 1; i + period < count; i++)
        if (ends[i + period] - ends[i] != ends[period] - ends[0])
            return false;
    return ends[period] > ends[0];
}

/* From the later half of the run: exactly if that repeats itself, or else by least squares. */
static double pace_of(struct pass_ends passes)
{
    size_t skipped = (passes.count - 1) / 2, count = passes.count - skipped;
    const int32_t *ends = passes.cycles + skipped;
    for (size_t period = 1; 2 * period < count; period++)
        if (has_period(ends, count, period))
            return (double)(ends[period] - ends[0]) / (double)period;
    double middle = (double)(count - 1) / 2, products = 0, squares = 0;
    for (size_t i = 0; i < count; i++) {
        products += ((double)i - middle) * (ends[i] - ends[0]);
        squares += ((double)i - middle) * ((double)i - middle);
    }
    return products / squares;
}

double driver_run(const struct sim_code *code, const double *parameters, unsigned least_passes,
                  struct listener *listeners)
{
    struct machine machine = {code, parameters, .listeners = listeners};
    struct stage *stages[MAX_STAGES];
    struct pass_ends passes = {0};
    start_machine(&machine);
    size_t stage_count = start_stages(&machine, stages);
    bool is_done = false;
    for (; !is_done && machine.now < MAX_SIMULATED_CYCLES; machine.now++) {
        release_entries(&machine);
        /* From the last, so that an instruction passes one stage in a cycle. */
        for (size_t i = stage_count; i-- > 0;)
            stages[i]->type->cycle(stages[i], &machine);
        machine_publish(&machine, EVENT_CYCLE_ENDED, NULL, 0);
        while ((passes.count + 1) * code->count <= machine.completed) {
            *APPEND(passes.cycles, passes.count) = machine.now;
            is_done = passes.count >= least_passes && is_enough(&machine, passes.count);
        }
    }
    double pace = is_done ? pace_of(passes) : NAN;
    for (size_t i = 0; i < stage_count; i++)
        free(stages[i]);
    free(passes.cycles);
    free(machine.flights);
    free(machine.ready);
    free(machine.edges);
    return pace;
}
