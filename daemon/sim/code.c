#include "sim/code.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>

#include "base/memory.h"
#include "sim/accesses.h"

enum {
    /* A long sequence of uops enters a scheduler as it drains, and so never fills it. */
    MOST_SCHEDULED_UOPS = 8
};

const struct form_class *sim_find_class(const struct model *model,
                                        const struct instruction_usage *usage)
{
    const struct form_class *class =
        usage->copies_stack_pointer ? model_find_form(model, FORM_OF_STACK_COPY) : NULL;
    for (int is_evex = usage->is_evex; !class && is_evex >= 0; is_evex--) {
        for (int is_same = usage->has_same_sources; !class && is_same >= 0; is_same--) {
            char name[2 * FORM_NAME_BYTES];
            if (is_evex || is_same)
                snprintf(name, sizeof name, "%s%s%s", is_evex ? "{evex} " : "", usage->form,
                         is_same ? SAME_SUFFIX : "");
            class = model_find_form(model, is_evex || is_same ? name : usage->form);
        }
    }
    return class;
}

static uint32_t ports_of(const struct model *model, int set)
{
    return set == NO_SET ? 0 : model->sets[set].ports;
}

static int find_unit(struct sim_code *code, const struct form_class *class)
{
    if (!class->unit)
        return NO_UNIT;
    for (size_t i = 0; i < code->unit_count; i++)
        if (class->unit == SERIAL_OWN ? code->units[i] == class
                                      : code->units[i]->unit == class->unit)
            return (int)i;
    // NOLINTNEXTLINE(bugprone-sizeof-expression): an array of pointers
    *APPEND(code->units, code->unit_count) = class;
    return (int)code->unit_count - 1;
}

static void read_uops(struct sim_code *code, struct sim_instruction *instruction)
{
    const struct form_class *class = instruction->class;
    instruction->loads = instruction->usage->loads;
    instruction->stores = instruction->usage->stores;
    instruction->load_ports = ports_of(code->model, class->load_set);
    instruction->store_ports = ports_of(code->model, class->store_set);
    instruction->unit = find_unit(code, class);
    instruction->unit_cycles = class->unit_cycles;
    /* They issue in order, so the sets take turns. */
    for (unsigned turn = 0, before = 1; before != instruction->uop_count; turn++) {
        before = instruction->uop_count;
        for (unsigned i = 0; i < class->use_count; i++)
            if (turn < class->uses[i].uops)
                instruction->uop_ports[instruction->uop_count++] =
                    ports_of(code->model, class->uses[i].set);
    }
}

static bool is_taken(const struct sim_code *code, size_t index)
{
    const struct sim_instruction *instruction = &code->instructions[index];
    enum flow flow = instruction->usage->flow;
    if (flow != FLOW_CONDITIONAL)
        return flow > FLOW_CONDITIONAL;
    if (index + 1 == code->count)
        return code->input.shape == SHAPE_LOOP;
    return instruction[1].offset != instruction->offset + instruction->usage->length;
}

/* The pair is one uop, on the ports of the branch. */
static void fuse(struct sim_instruction *first, struct sim_instruction *branch)
{
    if (!first->class->fuses || branch->usage->flow != FLOW_CONDITIONAL || first->is_taken ||
        (first->usage->is_relative && first->usage->has_immediate))
        return;
    if (first->uop_count && branch->uop_count)
        first->uop_ports[0] = branch->uop_ports[0];
    branch->is_fused = true;
    branch->uop_count = branch->input_count = 0;
    branch->computes = false;
    branch->unit = NO_UNIT;
}

static void count_entries(struct sim_instruction *instruction)
{
    uint8_t *entries = instruction->entries;
    unsigned output = instruction->output_count && (instruction->computes || instruction->loads)
                          ? instruction->outputs->number
                          : TRACKED_CARRY;
    entries[QUEUE_LOADS] = instruction->loads;
    entries[QUEUE_STORES] = instruction->stores;
    entries[QUEUE_INTEGER_REGISTERS] = output < TRACKED_VECTORS;
    entries[QUEUE_VECTOR_REGISTERS] = output >= TRACKED_VECTORS && output < TRACKED_CARRY;
    entries[QUEUE_SCHEDULER] = instruction->loads + instruction->stores;
    instruction->scheduled_uops = MIN(instruction->uop_count, MOST_SCHEDULED_UOPS);
    entries[instruction->usage->is_vector ? QUEUE_VECTOR_SCHEDULER : QUEUE_SCHEDULER] +=
        instruction->scheduled_uops;
}

static bool decode_all(struct sim_code *code, struct error *error)
{
    struct code bytes = code->input.code;
    for (size_t offset = 0; offset < bytes.size; offset += code->usages[code->count - 1].length)
        if (!arch_usage(bytes, offset, APPEND(code->usages, code->count))) {
            code->count--;
            return error_set(error, "unknown_instruction",
                             "the bytes at offset %zu are no instruction that uopd knows", offset);
        }
    return code->count || error_set(error, "unknown_instruction", "there is no code");
}

bool sim_code_read(struct sim_code *code, const struct model *model, const struct code_input *input,
                   size_t *culprit, struct error *error)
{
    size_t ignored, *index = culprit ? culprit : &ignored;
    *code = (struct sim_code){model, .input = *input};
    bool is_decoded = decode_all(code, error), needs_values = false;
    *index = code->count;
    if (!is_decoded)
        return false;
    code->instructions = xcalloc(code->count, sizeof *code->instructions);
    unsigned x87_top = 0;
    int64_t offset = 0;
    for (*index = 0; *index < code->count; offset += code->usages[(*index)++].length) {
        const struct instruction_usage *usage = &code->usages[*index];
        struct sim_instruction *instruction = &code->instructions[*index];
        *instruction = (struct sim_instruction){
            sim_find_class(model, usage), usage,
            .offset = input->offsets ? input->offsets[*index] - input->offsets[0] : offset};
        if (!instruction->class)
            return error_set(error, "unknown_instruction", "the model does not have `%s`",
                             usage->form);
        read_uops(code, instruction);
        sim_read_operands(instruction, x87_top);
        x87_top -= usage->x87_pushes;
        needs_values |= sim_needs_values(instruction);
    }
    for (size_t i = 0; i < code->count; i++)
        code->instructions[i].is_taken = is_taken(code, i);
    for (size_t i = 1; i < code->count; i++)
        fuse(&code->instructions[i - 1], &code->instructions[i]);
    for (size_t i = 0; i < code->count; i++)
        count_entries(&code->instructions[i]);
    code->accesses = needs_values ? access_trace_new(code) : NULL;
    return true;
}

void sim_code_free(struct sim_code *code)
{
    access_trace_free(code->accesses);
    free(code->instructions);
    free(code->usages);
    free(code->units);
    *code = (struct sim_code){0};
}

/* Some cores split an indexed access from its operation again as they rename it. */
unsigned sim_slots(const struct sim_instruction *instruction, const double *parameters)
{
    const struct instruction_usage *usage = instruction->usage;
    if (instruction->is_fused)
        return 0;
    unsigned slots = instruction->class->slots;
    if (usage->is_indexed && instruction->stores)
        slots += (unsigned)
            parameters[usage->is_vector ? INDEXED_VECTOR_STORE_SLOTS : INDEXED_STORE_SLOTS];
    else if (usage->is_indexed && instruction->uop_count)
        slots +=
            (unsigned)parameters[usage->is_vector ? INDEXED_VECTOR_LOAD_SLOTS : INDEXED_LOAD_SLOTS];
    return slots;
}
