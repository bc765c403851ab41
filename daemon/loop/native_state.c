#include "loop/native_state.h"

/* 1.1, twice as a float or once as a double. Some dividers are faster for a power of two. */
static const uint64_t FLOATS = 0x3f8ccccd3f8ccccd, DOUBLE = 0x3ff199999999999a;

void native_analyse(const struct native *native, const bool *more, struct code setup,
                    struct initial_state *state)
{
    const struct flow_graph *graph = native->target.graph;
    AUTO_BUFFER struct buffer bytes = {0};
    for (size_t i = 0; i < graph->block_count; i++) {
        struct code code = module_code(native->target.module, graph->blocks[i].span);
        if (native->measured[i] || (more && more[i]))
            buffer_append(&bytes, code.bytes, code.size);
    }
    arch_choose_state((struct code){(const uint8_t *)bytes.data, .size = bytes.size}, setup, state);
}

/* Whether the input needs a value other than scratch's own, and which. */
static bool value_of(const struct finding *finding, unsigned number, uint64_t *value)
{
    const struct dry_run *run = &finding->run;
    const struct argument *input = &run->inputs.items[number];
    bool is_open = input->role == ROLE_KEPT || input->role == ROLE_SIZE;
    bool is_relevant = run->relevant >> number & 1;
    *value = argument_value(input, finding->arguments.size);
    if (is_open && (run->floats | run->doubles) >> number & 1 &&
        (!is_relevant || input->place.kind == PLACE_ELEMENTS)) {
        *value = run->doubles >> number & 1 && input->place.bytes == 8 ? DOUBLE : FLOATS;
        return input->place.kind != PLACE_REGISTER;
    }
    return !is_open || (is_relevant && input->role != ROLE_KEPT);
}

unsigned native_list_fields(const struct native *native, bool only_relevant,
                            struct assignment fields[MAX_INPUTS])
{
    const struct dry_run *run = &native->finding.run;
    unsigned count = 0;
    for (unsigned i = 0; i < run->inputs.count; i++) {
        const struct argument *input = &run->inputs.items[i];
        uint64_t value;
        if (input->place.kind != PLACE_MEMORY || (only_relevant && !(run->relevant >> i & 1)))
            continue;
        /* A variable that is kept at zero is put back too, since the code may change it. */
        if (input->role == ROLE_KEPT ? run->relevant >> i & 1
                                     : value_of(&native->finding, i, &value))
            fields[count++] = (struct assignment){
                input->place, input->role == ROLE_KEPT ? 0 : low_bytes(value, input->place.bytes)};
    }
    return count;
}

uint32_t native_input_registers(const struct native *native)
{
    const struct dry_run *run = &native->finding.run;
    uint32_t inputs = target_arguments(&native->target);
    for (unsigned i = 0; i < run->inputs.count; i++)
        if (run->inputs.items[i].place.kind == PLACE_REGISTER && run->relevant >> i & 1)
            inputs |= 1U << run->inputs.items[i].place.where;
    return inputs & run->general_read & ~(1U << arch_convention.stack_pointer);
}

/* A register that decided nothing gets a pointer, in case a path that was not emulated needs one.
 */
static void apply_inputs(struct native *native)
{
    const struct inputs *inputs = &native->finding.run.inputs;
    struct initial_state *state = &native->state;
    for (unsigned number = 0; number < arch_convention.general_count; number++)
        state->general[number] = number == arch_convention.stack_pointer ? scratch_pointer(number)
                                                                         : buffer_address(number);
    native->scratch = (struct scratch_words){0};
    for (unsigned i = 0; i < inputs->count; i++) {
        struct place place = inputs->items[i].place;
        uint64_t value;
        if (!value_of(&native->finding, i, &value))
            continue;
        if (place.kind == PLACE_REGISTER)
            state->general[place.where] = value;
        if (place.kind == PLACE_ELEMENTS) {
            native->scratch.areas |= 1ULL << place.where;
            native->scratch.words[place.where] = value;
        }
    }
}

void native_choose_state(struct native *native, struct code setup)
{
    struct initial_state *state = &native->state;
    native_analyse(native, native->prologue, setup, state);
    if (native->finding.run.has_entered)
        apply_inputs(native);
    state->chasing = native->carried;
    requested_state_apply(native->target.requested, state);
    state->general_used = UINT32_MAX >> (32 - arch_convention.general_count);
    state->restored_vectors = native->finding.run.vectors_read;
    state->is_function = native->target.is_called;
    state->loop_register = NO_REGISTER;
    state->has_branches = true;
    state->walking = state->walked_bytes = 0;
    state->is_serial = state->stores_and_chases = state->spends_operand = false;
}
