/* The code that is to run natively: one loop of a function, or the whole function. */
#pragma once

#include "arch/operation.h"
#include "snippet/flow.h"
#include "snippet/requested_state.h"

/* All of it is borrowed. */
struct target {
    const struct module *module;
    const struct flow_graph *graph;
    const struct requested_state *requested;
    int loop;  /* or NO_LOOP */
    int start; /* the block at which a run begins: a function's first, or the loop's header */
    bool is_called;
    uint64_t given[32];
    uint32_t given_mask, given_vectors; /* of the registers that the user has set */
};

/* For each block, whether it can lead to the loop. The caller frees it. */
bool *target_ways_to_header(const struct target *target);

/* The general registers that may hold an input, as a mask. */
static inline uint32_t target_arguments(const struct target *target)
{
    if (!target->is_called)
        return UINT32_MAX;
    return target->module->is_for_windows ? arch_convention.windows_arguments
                                          : arch_convention.arguments;
}

static inline bool target_holds(const struct target *target, int block)
{
    return flow_loop_holds(target->graph, target->loop, block);
}

static inline int target_header(const struct target *target)
{
    return target->loop == NO_LOOP ? NO_BLOCK : target->graph->loops[target->loop].header;
}

/* Whether the block ends in a conditional branch with one way out of the loop, and one way on. */
static inline bool block_can_exit(const struct flow_graph *graph, int loop, int number)
{
    const struct basic_block *block = &graph->blocks[number];
    return block->flow == FLOW_CONDITIONAL &&
           flow_loop_holds(graph, loop, block->taken) != flow_loop_holds(graph, loop, block->next);
}
