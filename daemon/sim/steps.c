#include "sim/steps.h"

#include "base/memory.h"

void step_start(struct machine *machine, struct flight *each, enum step_kind kind)
{
    each->steps[kind] = (struct step){.ready = machine->now + 1,
                                      .issued = NOT_YET,
                                      .done = NOT_YET,
                                      .first_waiter = NOT_YET,
                                      .cause = NO_STEP,
                                      .waits = 1};
}

static bool has_left(const struct machine *machine, int32_t id)
{
    return (uint32_t)id / STEP_KINDS + machine->flight_mask / 4 < machine->completed;
}

struct value value_settled(const struct machine *machine, struct value value)
{
    if (value.step == NO_STEP)
        return value;
    if (has_left(machine, value.step))
        return (struct value){NO_STEP, 0};
    int32_t done = machine_step(machine, value.step)->done;
    return done == NOT_YET ? value : (struct value){NO_STEP, done + value.delay};
}

static void note_arrival(struct step *step, int32_t cycle, int32_t cause, uint8_t kind)
{
    if (cycle < step->ready)
        return;
    step->ready = cycle;
    step->cause = cause;
    step->cause_kind = kind;
}

static int32_t take_edge(struct machine *machine)
{
    int32_t edge = machine->free_edge;
    if (edge != NOT_YET) {
        machine->free_edge = machine->edges[edge].next;
        return edge;
    }
    if (machine->edge_count == machine->edge_capacity) {
        machine->edge_capacity = 2 * machine->edge_capacity + 256;
        machine->edges = xrealloc(machine->edges, machine->edge_capacity * sizeof *machine->edges);
    }
    return machine->edge_count++;
}

void step_wait_for(struct machine *machine, int32_t id, struct value value, int32_t delay,
                   uint8_t kind)
{
    struct step *step = machine_step(machine, id);
    struct value settled = value_settled(machine, value);
    if (settled.step == NO_STEP) {
        note_arrival(step, settled.delay + delay, value.step, kind);
        return;
    }
    struct step *producer = machine_step(machine, value.step);
    int32_t edge = take_edge(machine);
    machine->edges[edge] = (struct edge){producer->first_waiter, id, value.delay + delay, kind};
    producer->first_waiter = edge;
    step->waits++;
}

static void queue_step(struct machine *machine, int32_t id)
{
    struct step *step = machine_step(machine, id);
    if (step->ready > machine->now) {
        int32_t *bucket = &machine->wheel[step->ready % WHEEL_CYCLES];
        step->next_in_wheel = *bucket;
        *bucket = id;
        return;
    }
    uint32_t bit = (uint32_t)id & ((machine->flight_mask + 1) * STEP_KINDS - 1);
    machine->ready[bit / 64] |= 1ULL << bit % 64;
    machine->ready_count++;
}

void step_arm(struct machine *machine, int32_t id)
{
    if (--machine_step(machine, id)->waits == 0)
        queue_step(machine, id);
}

void step_finish(struct machine *machine, int32_t id, int32_t done)
{
    struct step *step = machine_step(machine, id);
    step->done = done;
    for (int32_t number = step->first_waiter, next; number != NOT_YET; number = next) {
        struct edge *edge = &machine->edges[number];
        note_arrival(machine_step(machine, edge->waiter), done + edge->delay, id, edge->kind);
        step_arm(machine, edge->waiter);
        next = edge->next;
        edge->next = machine->free_edge;
        machine->free_edge = number;
    }
}

void steps_wake(struct machine *machine)
{
    int32_t *bucket = &machine->wheel[machine->now % WHEEL_CYCLES], id = *bucket;
    *bucket = NO_STEP;
    for (int32_t next; id != NO_STEP; id = next) {
        next = machine_step(machine, id)->next_in_wheel;
        queue_step(machine, id);
    }
}
