/* Gives instructions their places in the queues, and ties each to the values that it reads. */
#include <sys/param.h>

#include "sim/loads.h"
#include "sim/port_binding.h"
#include "sim/stages.h"
#include "sim/steps.h"

struct rename {
    struct stage stage;
    double slots; /* left in this cycle; below 0 while an instruction goes on into the next */
    bool is_started, follows_barrier, has_stack_offset;
    struct value registers[TRACKED_REGISTERS];
    uint8_t domains[TRACKED_REGISTERS]; /* of the units that made their values */
    struct load_linker loads;
    struct port_binder ports;
    /* Some cores have a queue before the vector scheduler, so that other uops can go ahead. */
    uint32_t queued_uops, first_queued;
};

/* An instruction that is larger than a queue gets in once that is empty. */
static bool has_room(uint32_t held, uint32_t entries, uint32_t size)
{
    return held + entries <= size || !size || !held || !entries;
}

static bool fits_vector_scheduler(const struct machine *machine, uint32_t entries)
{
    return has_room(machine->occupancy[QUEUE_VECTOR_SCHEDULER], entries,
                    machine->sizes[QUEUE_VECTOR_SCHEDULER]);
}

static bool take_entries(struct rename *rename, struct machine *machine, struct flight *each)
{
    uint32_t entries[QUEUE_KINDS];
    for (enum queue_kind kind = 0; kind < QUEUE_KINDS; kind++)
        entries[kind] = each->instruction->entries[kind];
    entries[QUEUE_REORDER_BUFFER] = each->slots;
    uint32_t vectors = entries[QUEUE_VECTOR_SCHEDULER];
    each->is_queued = vectors && machine->parameters[VECTOR_QUEUE] &&
                      (rename->queued_uops || !fits_vector_scheduler(machine, vectors));
    if (each->is_queued &&
        !has_room(rename->queued_uops, vectors, machine_count(machine, VECTOR_QUEUE))) {
        machine_publish(machine, EVENT_STALLED, each, QUEUE_VECTOR_SCHEDULER);
        return false;
    }
    if (!machine->sizes[QUEUE_VECTOR_SCHEDULER])
        entries[QUEUE_SCHEDULER] += vectors;
    if (!machine->sizes[QUEUE_VECTOR_SCHEDULER] || each->is_queued)
        entries[QUEUE_VECTOR_SCHEDULER] = 0;
    for (enum queue_kind kind = 0; kind < QUEUE_KINDS; kind++) {
        if (!has_room(machine->occupancy[kind], entries[kind], machine->sizes[kind])) {
            machine_publish(machine, EVENT_STALLED, each, kind);
            return false;
        }
    }
    for (enum queue_kind kind = 0; kind < QUEUE_KINDS; kind++)
        machine->occupancy[kind] += entries[kind];
    if (each->is_queued && !rename->queued_uops)
        rename->first_queued = each->sequence;
    rename->queued_uops += each->is_queued ? vectors : 0;
    return true;
}

static void drain_vector_queue(struct rename *rename, struct machine *machine)
{
    for (; rename->queued_uops; rename->first_queued++) {
        const struct flight *each = machine_flight(machine, rename->first_queued);
        uint32_t entries = each->instruction->entries[QUEUE_VECTOR_SCHEDULER];
        if (!each->is_queued)
            continue;
        if (!fits_vector_scheduler(machine, entries))
            return;
        machine->occupancy[QUEUE_VECTOR_SCHEDULER] += entries;
        rename->queued_uops -= entries;
        step_arm(machine, step_id(each, STEP_COMPUTE));
    }
}

/* The renamer keeps the offset that pushes and pops make, and adds it in when it must. */
static void sync_stack(struct rename *rename, const struct machine *machine,
                       const struct sim_instruction *instruction)
{
    bool syncs = rename->has_stack_offset && instruction->reads_stack_pointer &&
                 (instruction->writes_stack_pointer || machine->parameters[SYNCS_STACK_FOR_READS]);
    rename->has_stack_offset =
        instruction->usage->moves_stack ||
        (rename->has_stack_offset && !syncs && !instruction->writes_stack_pointer);
    if (!syncs)
        return;
    struct value *pointer = &rename->registers[TRACKED_STACK_POINTER];
    *pointer = value_settled(machine, *pointer);
    pointer->delay += (int32_t)machine_count(machine, STACK_SYNC_CYCLES);
    rename->slots -= machine->parameters[STACK_SYNC_SLOTS];
}

static int32_t start_access(const struct rename *rename, struct machine *machine,
                            struct flight *each, enum step_kind kind)
{
    const struct sim_instruction *instruction = each->instruction;
    step_start(machine, each, kind);
    for (unsigned i = 0; i < instruction->address_count; i++) {
        each->addresses[i] = rename->registers[instruction->addresses[i]];
        step_wait_for(machine, step_id(each, kind), each->addresses[i], 0,
                      instruction->addresses[i]);
    }
    return step_id(each, kind);
}

/* The parameter is for the way there and back. */
static int32_t bypass_cycles(const struct machine *machine, enum domain from, enum domain to)
{
    if (!from || !to || from == to)
        return 0;
    return (int32_t)(machine_count(machine, BYPASS_CYCLES) + (to == DOMAIN_FLOAT)) / 2;
}

static void wait_for_inputs(const struct rename *rename, struct machine *machine,
                            const struct flight *each, int32_t id)
{
    const struct sim_instruction *instruction = each->instruction;
    for (const struct operand_delay *input = instruction->inputs;
         input < instruction->inputs + instruction->input_count; input++)
        step_wait_for(machine, id, rename->registers[input->number],
                      (int32_t)input->cycles + bypass_cycles(machine,
                                                             rename->domains[input->number],
                                                             instruction->class->domain),
                      input->number);
}

static struct value start_compute(struct rename *rename, struct machine *machine,
                                  struct flight *each, struct value loaded)
{
    const struct sim_instruction *instruction = each->instruction;
    int32_t id = step_id(each, STEP_COMPUTE);
    step_start(machine, each, STEP_COMPUTE);
    if (machine->parameters[BINDS_PORTS])
        port_binder_bind(&rename->ports, each);
    wait_for_inputs(rename, machine, each, id);
    if (instruction->loads)
        step_wait_for(machine, id, loaded, (int32_t)instruction->loaded_delay,
                      each->is_renamed ? THROUGH_MEMORY : FROM_OWN_STEP);
    if (instruction->kept_flags && machine->parameters[MERGES_FLAGS]) {
        step_wait_for(machine, id, rename->registers[instruction->kept_flags], 0,
                      instruction->kept_flags);
        rename->registers[instruction->kept_flags] = (struct value){id, 1};
    }
    if (!each->is_queued)
        step_arm(machine, id);
    double spared = each->access.spared_bytes * machine->parameters[DIVISION_LATENCY_PER_BYTE];
    return (struct value){id, -(int32_t)MIN(spared + 0.5, 0.75 * instruction->outputs->cycles)};
}

static void start_store(const struct rename *rename, struct machine *machine, struct flight *each,
                        struct value result)
{
    const struct sim_instruction *instruction = each->instruction;
    int32_t id = start_access(rename, machine, each, STEP_STORE);
    each->stored = (struct value){result.step, result.delay + (int32_t)instruction->stored_delay};
    if (instruction->uop_count || instruction->loads)
        step_wait_for(machine, id, each->stored, 0, FROM_OWN_STEP);
    else
        wait_for_inputs(rename, machine, each, id);
    /* A move may have a uop that carries its data, but what it stores is the register's value. */
    if (!instruction->loads && (!instruction->uop_count || instruction->usage->is_plain_move))
        each->stored =
            instruction->input_count ? rename->registers[instruction->inputs->number] : result;
    step_arm(machine, id);
    step_start(machine, each, STEP_COMMIT);
}

/* Each output is the input that is not itself, as in an exchange, or else itself. */
static void alias_outputs(struct rename *rename, const struct sim_instruction *instruction)
{
    struct value sources[MAX_INPUTS];
    for (unsigned i = 0; i < instruction->input_count; i++)
        sources[i] = rename->registers[instruction->inputs[i].number];
    for (unsigned i = 0; i < instruction->output_count && instruction->input_count; i++) {
        uint8_t number = instruction->outputs[i].number;
        bool is_first = instruction->inputs->number == number && instruction->input_count > 1;
        rename->registers[number] = sources[is_first];
        rename->domains[number] = rename->domains[instruction->inputs[is_first].number];
    }
}

static void write_outputs(struct rename *rename, const struct sim_instruction *instruction,
                          struct value result)
{
    for (const struct operand_delay *output = instruction->outputs;
         output < instruction->outputs + instruction->output_count; output++) {
        bool is_vector = output->number >= TRACKED_VECTORS && output->number < TRACKED_MASKS;
        rename->registers[output->number] =
            (struct value){result.step, result.delay + (int32_t)output->cycles};
        rename->domains[output->number] = is_vector ? instruction->class->domain : DOMAIN_NONE;
    }
}

static void dispatch(struct rename *rename, struct machine *machine, struct flight *each)
{
    const struct sim_instruction *instruction = each->instruction;
    each->dispatched = each->finished = machine->now;
    each->unfinished_steps = instruction->loads + instruction->computes + instruction->stores;
    each->is_forwarded = each->is_renamed = each->has_reader = false;
    each->access.spared_bytes = 0;
    if (sim_needs_values(instruction))
        each->access = access_trace_at(machine->code->accesses, each->sequence);
    sync_stack(rename, machine, instruction);
    struct value result = {NO_STEP, machine->now};
    if (instruction->loads) {
        int32_t id = start_access(rename, machine, each, STEP_LOAD);
        result = load_link(&rename->loads, machine, each);
        step_arm(machine, id);
    }
    if (instruction->computes)
        result = start_compute(rename, machine, each, result);
    if (instruction->stores)
        start_store(rename, machine, each, result);
    if (instruction->class->is_eliminated)
        alias_outputs(rename, instruction);
    else
        write_outputs(rename, instruction, result);
}

static void start(struct rename *rename, struct machine *machine)
{
    for (unsigned i = 0; i < TRACKED_REGISTERS; i++)
        rename->registers[i].step = NO_STEP;
    load_linker_start(&rename->loads, machine);
    rename->is_started = true;
}

static void cycle(struct stage *stage, struct machine *machine)
{
    struct rename *rename = (struct rename *)stage;
    if (!rename->is_started)
        start(rename, machine);
    drain_vector_queue(rename, machine);
    double width = machine->parameters[RENAME_WIDTH];
    /* Code that runs once has gaps in its supply, which are spread evenly here. */
    double slots_per_byte = machine->code->input.shape == SHAPE_STRAIGHT
                                ? width * machine->parameters[STRAIGHT_CYCLES_PER_KIB] / 1024
                                : 0;
    rename->slots = MIN(rename->slots, 0) + width;
    struct flight *each;
    while ((each = stage_peek(stage, machine)) && (rename->slots > 0 || !each->slots)) {
        bool is_barrier = each->instruction->usage->is_barrier;
        if (((is_barrier || rename->follows_barrier) && machine->occupancy[QUEUE_REORDER_BUFFER]) ||
            !take_entries(rename, machine, each))
            return;
        rename->follows_barrier = is_barrier;
        rename->slots -= each->slots + slots_per_byte * each->instruction->usage->length;
        dispatch(rename, machine, each);
        machine_publish(machine, EVENT_DISPATCHED, each, 0);
        stage->passed++;
    }
    if (!each && rename->slots > 0)
        machine_publish(machine, EVENT_STARVED, NULL, 0);
}

const struct stage_type rename_stage = {"rename", sizeof(struct rename), 2 * FRONT_END_QUEUE,
                                        cycle};
