/* The control-flow graph of a module: its basic blocks, functions and loops. */
#pragma once

#include "snippet/module.h"

enum {
    NO_BLOCK = -1,
    NO_LOOP = -1,
};

struct basic_block {
    struct extent span;
    uint32_t last;  /* where its last instruction starts */
    enum flow flow; /* of that instruction */
    uint32_t instruction_count;
    bool is_padding;  /* it holds only NOPs */
    bool is_labelled; /* so a jump table may lead to it */
    bool is_entry;    /* of a function */
    bool leads_out;   /* its last instruction branches to or calls what the text does not hold */
    bool is_indirect; /* that instruction takes its target from a register or memory */
    int taken, next;  /* the blocks at its target and after it, where control can get there */
    int function;     /* the block at which its function starts */
    int loop;         /* the innermost one that holds it */
    int *successors;  /* in its own function; a call leads to the block after it */
    size_t successor_count;
    int *cases; /* of its jump table, if that could be read */
    size_t case_count;
};

struct loop {
    int header; /* a trip starts here */
    int parent;
    unsigned depth;     /* 1 for an outermost loop */
    struct extent span; /* from its first block to its last, with whatever lies between */
    size_t instruction_count;
    bool has_exit, has_inner;
};

/* Blocks are in order of address. Start with {0}. */
struct flow_graph {
    struct basic_block *blocks;
    size_t block_count;
    struct loop *loops;
    size_t loop_count;
    bool has_return;
};

void flow_graph_build(struct flow_graph *graph, const struct module *module);
void flow_graph_free(struct flow_graph *graph);

/* Whether the code is meant to be called, rather than to be run from top to bottom. */
static inline bool flow_has_functions(const struct flow_graph *graph, const struct module *module)
{
    return graph->has_return || module->code_count > 1 ||
           (module->has_functions && !module->is_dump);
}

/* The block that holds the byte at `offset`, or NO_BLOCK. */
int flow_block_at(const struct flow_graph *graph, int64_t offset);

/* Whether the block is in the loop, or in a loop inside it. */
bool flow_loop_holds(const struct flow_graph *graph, int loop, int block);

/* Adds to a set of blocks this one, and all that it leads to or calls. */
void flow_add_reached(const struct flow_graph *graph, int block, bool *reached);

/* Adds to a set of blocks all that they call or tail-call, directly or not. */
void flow_add_callees(const struct flow_graph *graph, const bool *callers, bool *callees);

/* For flow_graph_build: fills in the loops of a graph that has its edges. */
void flow_find_loops(struct flow_graph *graph);
