/* The stages, and which of them a model and some code call for. */
#pragma once

#include "sim/machine.h"

enum {
    MAX_STAGES = 9,
    /* Between two parts of the front end. No experiment shows its length. */
    FRONT_END_QUEUE = 32,
};

extern const struct stage_type fetch_stage, predecode_stage, decode_stage, uop_cache_stage,
    loop_buffer_stage, rename_stage, issue_stage, load_queue_stage, retire_stage, commit_stage;

/* Where the renamer's instructions come from. */
enum code_source {
    SOURCE_IDEAL, /* the model has no front end */
    SOURCE_DECODERS,
    SOURCE_UOP_CACHE,
    SOURCE_LOOP_BUFFER,
};

extern const char *const code_source_names[];

enum code_source stages_find_source(const struct sim_code *code, const double *parameters);

/* In the order in which an instruction passes them. The list ends with NULL. */
void stages_choose(const struct sim_code *code, const double *parameters,
                   const struct stage_type *types[MAX_STAGES]);

/* Where the instruction lies in that pass. */
static inline uint64_t code_address(const struct sim_code *code, uint32_t copy,
                                    const struct sim_instruction *instruction)
{
    /* High enough that a loop may start in its own middle. */
    const uint64_t start = 1U << 24;
    return start + code->input.alignment + copy * code->input.code.size + instruction->offset;
}

static inline unsigned code_copies(const struct sim_code *code)
{
    return code->input.shape == SHAPE_LOOP || !code->input.copies ? 1 : code->input.copies;
}

/* Whether so many bytes from there lie on both sides of a multiple of `boundary`, unless it is 0.
 */
static inline bool crosses_boundary(uint64_t address, unsigned bytes, unsigned boundary)
{
    return boundary && (address & (boundary - 1)) + bytes > boundary;
}
