/* A class has a latency for each pair of an input and an output. An instruction's uops issue at one
 * time, so each latency is split into a wait before that and a delay after it. */
#include <string.h>
#include <sys/param.h>

#include "sim/code.h"

enum {
    NO_LATENCY = -1
};

static int shortest_to(const struct form_class *class, const char *output)
{
    int shortest = NO_LATENCY;
    for (const struct pair_latency *pair = class->pairs; pair < class->pairs + class->pair_count;
         pair++)
        if (strcmp(pair->to, output) == 0 && (shortest < 0 || (int)pair->cycles < shortest))
            shortest = (int)pair->cycles;
    return shortest;
}

static unsigned delay_of_output(const struct form_class *class, const char *label)
{
    if (!class->has_pairs)
        return class->latency;
    int shortest = shortest_to(class, label);
    return shortest == NO_LATENCY ? class->use_count > 0 : (unsigned)shortest;
}

/* NO_LATENCY if nothing waits for it. */
static int wait_of_input(const struct form_class *class, const char *label, bool is_read)
{
    int longest = is_read && !class->has_pairs ? 0 : NO_LATENCY;
    for (const struct pair_latency *pair = class->pairs; pair < class->pairs + class->pair_count;
         pair++)
        if (strcmp(pair->from, label) == 0)
            longest = MAX(longest, (int)pair->cycles - shortest_to(class, pair->to));
    return longest;
}

/* An x87 instruction that pushes reads by the old top of the stack, and writes by the new one. */
static uint8_t physical(const struct instruction_usage *usage, const struct operand_use *use,
                        unsigned x87_top, bool is_output)
{
    if (!usage->uses_x87_stack || use->number < TRACKED_X87 || use->number >= TRACKED_CARRY)
        return use->number;
    x87_top -= is_output && usage->x87_pushes > 0;
    return TRACKED_X87 + (use->number - TRACKED_X87 + x87_top) % 8;
}

static void add_input(struct sim_instruction *instruction, const struct operand_use *use,
                      uint8_t number)
{
    const struct form_class *class = instruction->class;
    if (use->is_address && instruction->address_count < MAX_ADDRESS_REGISTERS)
        instruction->addresses[instruction->address_count++] = number;
    bool is_data = use->is_read && !use->is_address;
    int wait = wait_of_input(class, use->label, is_data);
    /* Both groups of flags have one label, and a pair is only about those that are read. */
    if (number >= TRACKED_CARRY && !use->is_read)
        return;
    if (wait == NO_LATENCY && is_data &&
        (class->is_eliminated || (instruction->stores && number < TRACKED_CARRY)))
        wait = 0;
    if (wait != NO_LATENCY && instruction->input_count < MAX_INPUTS)
        instruction->inputs[instruction->input_count++] = (struct operand_delay){number, wait};
}

static void add_output(struct sim_instruction *instruction, const struct operand_use *use,
                       uint8_t number)
{
    unsigned delay = delay_of_output(instruction->class, use->label);
    instruction->longest_delay = MAX(instruction->longest_delay, delay);
    if (instruction->output_count < MAX_OUTPUTS)
        instruction->outputs[instruction->output_count++] = (struct operand_delay){number, delay};
}

void sim_read_operands(struct sim_instruction *instruction, unsigned x87_top)
{
    const struct instruction_usage *usage = instruction->usage;
    const struct form_class *class = instruction->class;
    unsigned written_flags = 0;
    for (const struct operand_use *use = usage->uses; use < usage->uses + usage->use_count; use++) {
        add_input(instruction, use, physical(usage, use, x87_top, false));
        if (use->is_written)
            add_output(instruction, use, physical(usage, use, x87_top, true));
        if (use->is_written && use->number >= TRACKED_CARRY)
            written_flags |= 1U << (use->number - TRACKED_CARRY);
        if (use->number == TRACKED_STACK_POINTER && !usage->moves_stack) {
            instruction->reads_stack_pointer |= use->is_read;
            instruction->writes_stack_pointer |= use->is_written;
        }
    }
    if (written_flags == 1 || written_flags == 2)
        instruction->kept_flags = written_flags == 1 ? TRACKED_OTHER_FLAGS : TRACKED_CARRY;
    instruction->loaded_delay = MAX(wait_of_input(class, MEMORY_LABEL, true), 0);
    instruction->stored_delay = delay_of_output(class, MEMORY_LABEL);
    instruction->stored_delay -= MIN(instruction->stored_delay, instruction->loaded_delay);
    if (instruction->stores)
        instruction->longest_delay = MAX(instruction->longest_delay, instruction->stored_delay);
    instruction->computes =
        instruction->uop_count || class->unit ||
        (instruction->input_count && instruction->output_count && !class->is_eliminated);
}
