/* A function and its arguments, ready to be called, and what one call has shown of it. */
#pragma once

#include "call/debug_info.h"
#include "call/functions.h"
#include "snippet/listing.h"

struct task;

struct call_program {
    const struct function_call *call; /* the request's */
    char *name;                       /* demangled */
    struct signature signature;
    struct call_plan plan;  /* without a mode */
    unsigned needs;         /* of the runner */
    struct listing listing; /* of the function, unless it is the host's or very long */

    uint64_t integer, floating; /* the return registers */
    uint32_t written;           /* as a mask of arguments */
    uint64_t hashes[MAX_CALL_ARGUMENTS];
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

/* Both accept NULL. */
void call_program_drop_file(struct call_program *program);
void call_program_free(struct call_program *program);
