/* An emulated integer, with the inputs that it came from. */
#pragma once

#include "arch/operation.h"
#include "loop/arguments.h"

/* Sets of inputs are masks of their numbers. */
struct value {
    uint64_t bits;
    uint64_t sources; /* all that it depends on */
    uint64_t bases;   /* those that it would follow, byte for byte, if they were pointers */
    /* Places whose contents at the loop's start move it in proportion. */
    struct place origins[2];
    /* Of flags, and of a truth value that came from them: how far apart the compared values were.
     */
    int64_t gap;
    bool has_gap;
    bool is_guessed; /* an instruction that is not modelled had a part in it */
};

/* Computes any operation that has no effect but its result. A division by zero gives zero. */
struct value value_compute(const struct operation *operation, const struct value *holders);
