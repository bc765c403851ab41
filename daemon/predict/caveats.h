/* What llvm-mca leaves out of its picture of a piece of code. */
#pragma once

#include "predict/block.h"

/* For a block that has been predicted. In a trace, the branches have been followed. */
void caveats_add(const struct block *block, const char *llvm_version, bool is_trace,
                 struct notes *warnings);
