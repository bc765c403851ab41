/* Older versions of llvm-mc print a register operand by a number that changes with each version. */
#pragma once

#include "predict/block.h"
#include "predict/llvm.h"

/* On x86-64, makes the blocks' operands read as a newer version prints them:
 * `Reg:RAX`, and `Reg:` for none. */
void register_names_apply(struct llvm *llvm, enum architecture architecture, struct blocks blocks);
