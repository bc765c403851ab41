#include "sim/statistics.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>

#include "base/memory.h"
#include "sim/driver.h"
#include "sim/stages.h"

enum {
    COUNTED_DELIVERIES,
    COUNTED_DISPATCHES,
    COUNTED_ISSUES,
    COUNTED_RETIREMENTS,
    COUNTED_KINDS,
    /* A cycle with more counts as one with so many. */
    MOST_IN_A_CYCLE = 64,
};

struct statistics {
    struct listener listener;
    unsigned in_cycle[COUNTED_KINDS];
    uint32_t histograms[COUNTED_KINDS][MOST_IN_A_CYCLE + 1];
    uint32_t cycles, completed, starved, port_conflicts, idle, stalls[QUEUE_KINDS];
    uint64_t slots, occupied[QUEUE_KINDS], created[2], commit_waits;
    uint32_t most[QUEUE_KINDS], most_registers, moves[2], failed_loads, forwarded_loads;
};

static void end_cycle(struct statistics *self, const struct machine *machine)
{
    self->cycles++;
    self->port_conflicts += machine->ready_count > 0;
    self->idle += !machine->ready_count && !self->in_cycle[COUNTED_DISPATCHES] &&
                  machine->occupancy[QUEUE_REORDER_BUFFER];
    for (int kind = 0; kind < COUNTED_KINDS; kind++) {
        self->histograms[kind][MIN(self->in_cycle[kind], MOST_IN_A_CYCLE)]++;
        self->in_cycle[kind] = 0;
    }
    for (enum queue_kind kind = 0; kind < QUEUE_KINDS; kind++) {
        self->occupied[kind] += machine->occupancy[kind];
        self->most[kind] = MAX(self->most[kind], machine->occupancy[kind]);
    }
    self->most_registers =
        MAX(self->most_registers, machine->occupancy[QUEUE_INTEGER_REGISTERS] +
                                      machine->occupancy[QUEUE_VECTOR_REGISTERS]);
}

static void complete(struct statistics *self, const struct machine *machine,
                     const struct flight *each)
{
    const struct sim_instruction *instruction = each->instruction;
    self->completed++;
    self->slots += each->slots;
    self->created[0] += instruction->entries[QUEUE_INTEGER_REGISTERS];
    self->created[1] += instruction->entries[QUEUE_VECTOR_REGISTERS];
    self->moves[instruction->usage->is_vector] += instruction->class->is_eliminated;
    self->commit_waits += machine->now - each->retired;
    self->forwarded_loads += each->is_forwarded;
    self->failed_loads += instruction->loads && each->access.overlap == OVERLAP_PARTIAL;
}

static void hear(struct listener *listener, const struct machine *machine, enum event_kind kind,
                 const struct flight *each, unsigned detail)
{
    struct statistics *self = (struct statistics *)listener;
    switch (kind) {
    case EVENT_DELIVERED:
        self->in_cycle[COUNTED_DELIVERIES] += each->slots;
        break;
    case EVENT_DISPATCHED:
        self->in_cycle[COUNTED_DISPATCHES] += each->slots;
        break;
    case EVENT_ISSUED:
        self->in_cycle[COUNTED_ISSUES]++;
        break;
    case EVENT_RETIRED:
        self->in_cycle[COUNTED_RETIREMENTS]++;
        break;
    case EVENT_STALLED:
        self->stalls[detail]++;
        break;
    case EVENT_STARVED:
        self->starved++;
        break;
    case EVENT_COMPLETED:
        complete(self, machine, each);
        break;
    case EVENT_CYCLE_ENDED:
        end_cycle(self, machine);
        break;
    }
}

struct listener *statistics_listen(void)
{
    struct statistics *self = xcalloc(1, sizeof *self);
    self->listener = (struct listener){~0U, .hear = hear};
    return &self->listener;
}

static struct histogram histogram_of(const uint32_t cycles[MOST_IN_A_CYCLE + 1])
{
    size_t count = MOST_IN_A_CYCLE + 1;
    while (count > 1 && !cycles[count - 1])
        count--;
    struct histogram histogram = {true, xcalloc(count, sizeof(double)), count};
    for (size_t i = 0; i < count; i++)
        histogram.cycles[i] = cycles[i];
    return histogram;
}

static struct occupancy occupancy_of(const struct statistics *self, const double *parameters,
                                     enum queue_kind kind)
{
    double size = parameters[QUEUE_PARAMETER(kind)];
    struct occupancy occupancy = {.average = (double)self->occupied[kind] / self->cycles,
                                  .most = self->most[kind],
                                  .size = size ? size : NAN};
    snprintf(occupancy.name.text, sizeof occupancy.name, "%s",
             parameter_descriptions[QUEUE_PARAMETER(kind)].name);
    return occupancy;
}

static void add_queues(const struct statistics *self, const double *parameters,
                       struct simulation *simulation)
{
    for (enum queue_kind kind = 0; kind < QUEUE_KINDS; kind++) {
        simulation->stalls[stall_of_queue(kind)] += self->stalls[kind];
        simulation->evidence.stall_shares[kind] = (double)self->stalls[kind] / self->cycles;
    }
    simulation->reorder_buffer = occupancy_of(self, parameters, QUEUE_REORDER_BUFFER);
    for (enum queue_kind kind = QUEUE_SCHEDULER; kind <= QUEUE_STORES; kind++)
        if (kind != QUEUE_VECTOR_SCHEDULER || parameters[VECTOR_SCHEDULER])
            *APPEND(simulation->buffers.items, simulation->buffers.count) =
                occupancy_of(self, parameters, kind);
    for (int i = 0; i < 2; i++) {
        struct occupancy used = occupancy_of(self, parameters, QUEUE_INTEGER_REGISTERS + i);
        *APPEND(simulation->register_files, simulation->register_file_count) =
            (struct register_file){used.name,
                                   used.size,
                                   (double)self->created[i],
                                   used.most,
                                   self->moves[i],
                                   self->moves[i],
                                   NAN,
                                   NAN};
    }
    simulation->registers_created = (double)(self->created[0] + self->created[1]);
    simulation->most_registers = self->most_registers;
}

void statistics_finish(struct listener *listener, const struct sim_code *code,
                       const double *parameters, struct simulation *simulation)
{
    AUTO_FREE struct statistics *self = (struct statistics *)listener;
    double cycles = self->cycles, passes = floor((double)self->completed / (double)code->count);
    double instructions = passes * (double)code->count, stalled = 0;
    double uops = round((double)self->slots / self->completed * instructions);
    simulation->totals = (struct totals){
        passes,        instructions,          cycles, uops, parameters[RENAME_WIDTH],
        uops / cycles, instructions / cycles, NAN};
    add_queues(self, parameters, simulation);
    for (enum stall stall = 0; stall < STALL_KINDS; stall++)
        stalled += simulation->stalls[stall];
    simulation->dispatched = histogram_of(self->histograms[COUNTED_DISPATCHES]);
    simulation->issued = histogram_of(self->histograms[COUNTED_ISSUES]);
    simulation->retired = histogram_of(self->histograms[COUNTED_RETIREMENTS]);
    enum code_source source = stages_find_source(code, parameters);
    simulation->front_end = (struct front_end){code_source_names[source], .starved = self->starved};
    if (source != SOURCE_IDEAL)
        simulation->front_end.delivered = histogram_of(self->histograms[COUNTED_DELIVERIES]);
    simulation->bottleneck = (struct bottleneck){true,
                                                 100 * stalled / cycles,
                                                 100 * self->port_conflicts / cycles,
                                                 100 * self->idle / cycles,
                                                 NAN,
                                                 .memory = NAN};
    simulation->evidence.commit_wait = (double)self->commit_waits / self->completed;
    simulation->evidence.has_forwarding = self->forwarded_loads;
    simulation->evidence.has_failed_forwarding = self->failed_loads;
}

double simulation_run(const struct sim_code *code, const double *parameters,
                      unsigned timeline_passes, struct simulation *simulation)
{
    struct listener *statistics = statistics_listen(), *pressure = pressure_listen(code),
                    *chain = critical_chain_listen(), *timeline = timeline_listen(timeline_passes);
    statistics->next = pressure;
    pressure->next = chain;
    chain->next = timeline_passes ? timeline : NULL;
    double cycles = driver_run(code, parameters, timeline_passes, statistics);
    *simulation = (struct simulation){0};
    statistics_finish(statistics, code, parameters, simulation);
    pressure_finish(pressure, code, parameters, simulation);
    timeline_finish(timeline, simulation);
    critical_chain_finish(chain, code, simulation);
    return cycles;
}
