#include "sim/stages.h"

#include "arch/layout.h"

const char *const code_source_names[] = {"ideal", "decoders", "uop_cache", "loop_buffer"};

static bool touches_boundary(const struct sim_instruction *instruction, uint64_t address,
                             unsigned boundary)
{
    unsigned lead = instruction->is_fused ? instruction[-1].usage->length : 0;
    return instruction->usage->flow >= FLOW_CONDITIONAL &&
           crosses_boundary(address - lead, lead + instruction->usage->length + 1, boundary);
}

/* Code with one line that the uop cache cannot hold is taken to be decoded throughout. */
static bool can_be_cached(const struct sim_code *code, const double *parameters)
{
    unsigned density = (unsigned)parameters[UOP_CACHE_DENSITY],
             boundary = (unsigned)parameters[BRANCH_BOUNDARY], slots = 0;
    uint64_t line = 0;
    for (unsigned copy = 0; (density || boundary) && copy < code_copies(code); copy++) {
        for (size_t i = 0; i < code->count; i++) {
            const struct sim_instruction *instruction = &code->instructions[i];
            uint64_t address = code_address(code, copy, instruction);
            slots = (address / CACHE_LINE_BYTES == line && (!i || !instruction[-1].is_taken) ? slots
                                                                                             : 0) +
                    !instruction->is_fused;
            line = address / CACHE_LINE_BYTES;
            if ((density && slots > density) || touches_boundary(instruction, address, boundary))
                return false;
        }
    }
    return true;
}

enum code_source stages_find_source(const struct sim_code *code, const double *parameters)
{
    double slots = 0;
    for (size_t i = 0; i < code->count; i++) {
        /* Microcode takes one entry, however many slots it then fills. */
        unsigned own = sim_slots(&code->instructions[i], parameters);
        slots += (double)code_copies(code) * (own > 4 ? 4 : own);
    }
    bool is_cached = can_be_cached(code, parameters);
    if (is_cached && slots <= parameters[LOOP_BUFFER] && code->input.shape != SHAPE_STRAIGHT)
        return SOURCE_LOOP_BUFFER;
    if (is_cached && slots <= parameters[UOP_CACHE])
        return SOURCE_UOP_CACHE;
    return parameters[DECODERS] || parameters[FETCH_BYTES] ? SOURCE_DECODERS : SOURCE_IDEAL;
}

void stages_choose(const struct sim_code *code, const double *parameters,
                   const struct stage_type *types[MAX_STAGES])
{
    enum code_source source = stages_find_source(code, parameters);
    *types++ = &fetch_stage;
    if (source == SOURCE_DECODERS) {
        *types++ = &predecode_stage;
        *types++ = &decode_stage;
    } else if (source != SOURCE_IDEAL) {
        *types++ = source == SOURCE_UOP_CACHE ? &uop_cache_stage : &loop_buffer_stage;
    }
    *types++ = &rename_stage;
    *types++ = &issue_stage;
    if (parameters[LOAD_RELEASE_CYCLES] && code->accesses)
        *types++ = &load_queue_stage;
    *types++ = &retire_stage;
    *types++ = &commit_stage;
    *types = NULL;
}
