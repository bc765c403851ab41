/* Copying some of a module's basic blocks into an image, with their branches aimed anew. */
#pragma once

#include "loop/arguments.h"
#include "snippet/flow.h"

enum origin_kind {
    ORIGIN_CODE,
    ORIGIN_OUTSIDE, /* a trap, where the instruction would lead out of the text */
    ORIGIN_MISSED,  /* a trap, where it would lead past the loop */
};

/* The part of the module that some bytes of an image stand for. */
struct code_origin {
    struct extent place;
    uint32_t offset;
    enum origin_kind kind;
};

/* An image in the making, which holds the whole module at `module_offset`. */
struct rewriter {
    const struct module *module;
    const struct flow_graph *graph;
    struct buffer image;
    uint32_t module_offset;
    struct buffer linked; /* the module's bytes for that place */
    struct code_origin *origins;
    size_t origin_count;
};

struct copy_options {
    const bool *blocks;
    int entry;

    /* Of a loop: where its exits lead, and what is added to it. */
    int loop;
    uint32_t exit;
    bool ignores_exits, counts_down;
    int countdown_register;
    const int *counters; /* for each block, or NULL */

    /* Of the way to a loop: where to go in place of its header, and what outside calls return. */
    int header;
    uint32_t hook;
    const struct argument *inputs;
    unsigned input_count;
    uint64_t size;
};

/* Returns the offset of the entry's copy. */
uint32_t rewriter_copy_blocks(struct rewriter *rewriter, const struct copy_options *options);

/* Both return the offset of what they add. */
uint32_t rewriter_add_trap(struct rewriter *rewriter, uint32_t offset, enum origin_kind kind);
uint32_t rewriter_add_jump(struct rewriter *rewriter, uint32_t target);

/* Aims the branch at one offset of the image at another. */
bool rewriter_aim(struct rewriter *rewriter, uint32_t branch, uint32_t target);

void rewriter_note(struct rewriter *rewriter, struct code_origin origin);

/* For an offset in the image. The last note on it counts. Returns false if there is none. */
bool rewriter_locate(const struct rewriter *rewriter, uint64_t place, struct code_origin *origin);

void rewriter_free(struct rewriter *rewriter);
