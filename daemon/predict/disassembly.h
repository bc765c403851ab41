/* llvm-mc's reading of code. llvm-mca takes only text, and ignores `.byte`. */
#pragma once

#include "predict/block.h"
#include "predict/llvm.h"

/* Reads the blocks that have not been read yet, which must be this host's machine code. */
void disassembly_name(struct llvm *llvm, struct blocks blocks);

/* Reads llvm-mc's output up to the end of the next instruction, which replaces the one given.
 * Returns false at the end. It cuts the text up. */
bool disassembly_next(char **rest, struct llvm_instruction *instruction);

/* The options that make llvm-mc print that. The caller frees them. */
char *disassembly_options(enum architecture architecture, const char *more);
