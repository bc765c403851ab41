/* Making code stop where it lies in the image, with no change to any instruction that runs. */
#pragma once

#include "loop/block_copy.h"
#include "loop/target.h"

enum {
    /* Around the module in an image: what the shortest branches can reach. */
    MODULE_MARGIN = 256
};

/* Puts traps in place of the calls and jumps by which those blocks lead out of the text. */
void exits_trap_outside(struct rewriter *rewriter, const struct target *target, const bool *blocks);

/* Puts a jump to `exit` wherever the target's loop leads when it ends. `blocks` must stay as they
 * are. Returns false if there is no room for some jump. */
bool exits_redirect(struct rewriter *rewriter, const struct target *target, const bool *blocks,
                    uint32_t exit);
