/* Code for a CPU of another architecture than this host's, which only LLVM can read here. */
#pragma once

#include "arch/dialect.h"
#include "predict/block.h"
#include "predict/llvm.h"

struct foreign_code {
    const char *cpu;
    enum architecture architecture;
    const char *assembly; /* NULL for machine code */
    enum syntax syntax;
    const char *region; /* a name or a number; may be NULL */
    const struct buffer *machine_code;
};

/* Fills an empty block's listing, and LLVM's reading of it. */
bool foreign_read(struct llvm *llvm, const struct foreign_code *code, struct block *block,
                  struct error *error);
