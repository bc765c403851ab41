/* A function and its arguments, ready to be called, and what one call has shown of it. */
#pragma once

#include "call/functions.h"
#include "call/placement.h"
#include "measure/plan.h"
#include "snippet/listing.h"

struct task;

struct call_program {
    char *name; /* demangled */
    bool has_signature, is_assembly;
    struct call_arguments arguments;
    struct placed_call placed[PLACEMENT_COUNT];
    struct call_plan plan;  /* without a mode */
    unsigned needs;         /* of the runner */
    struct listing listing; /* of the function, unless it is the host's or very long */

    /* Of the first call. Both lists are by the index of the call's value. */
    struct call_result result;
    bool is_written[MAX_CALL_VALUES], has_written;
    uint64_t hashes[MAX_CALL_VALUES];
    bool needs_fresh_data;
    bool seems_faster_on_fresh_data;
    double rough_seconds; /* of a call */

    struct listing loop; /* the hottest; empty if there is none */
    char *loop_function;
    double loop_share;

    /* Only until it has been measured. */
    struct executable executable;
    struct debug_info debug_info;
};

/* Gives the task's program its call, which has then been made once. */
bool call_program_prepare(const struct task *task);

void call_program_fill_plan_input(const struct call_program *program, enum call_mode mode,
                                  enum buffer_placement placement, struct plan_input *input);

/* Both accept NULL. */
void call_program_drop_file(struct call_program *program);
void call_program_free(struct call_program *program);
