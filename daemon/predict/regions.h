/* Many blocks as the regions of one run of llvm-mca. The blocks that LLVM cannot take fail, and the
 * rest run again. */
#pragma once

#include "predict/block.h"
#include "predict/llvm.h"

struct regions_plan {
    const char *options;
    /* How many times a block is written in its region; NULL for once. */
    unsigned (*copies)(const struct block *);
    /* May take the block's simulation over. That of a lone load shows all the model's buffers. */
    void (*take)(struct block *, struct simulation *simulation, const struct simulation *probe);
};

/* The blocks share a model. It leaves out those that have failed. */
void regions_run(struct llvm *llvm, const struct regions_plan *plan, struct blocks blocks);
