/* The registers that a snippet starts with, chosen so that pasted code just runs. */
#pragma once

#include "arch/code.h"
#include "arch/registers.h"

enum {
    /* Ones on the x87 stack: half of it, so that a snippet can both use it and push. */
    X87_VALUES = 4,
    NO_REGISTER = -1,
};

/* Sets are masks of register numbers. */
struct initial_state {
    size_t instruction_count;
    uint64_t general[32];
    uint32_t general_used;
    uint32_t vector_used;
    uint32_t pointer_vectors; /* each lane holds vector_pointer(), since the code takes one out */
    uint32_t mask_vectors;    /* all ones, since they choose the lanes of a load or a store */
    uint32_t mask_used;
    unsigned vector_bytes; /* of the widest vector register used */
    bool uses_x87;
    bool has_branches;
    /* Simple integer instructions, each waiting for the last, like the canaries' chains. */
    bool is_serial;
    bool uses_doubles;   /* and no floats, so vector lanes hold 1.0 as doubles */
    bool spends_operand; /* a repeat count or gather mask is used up, and never set again */
    bool opaque;         /* some bytes could not be decoded */
    bool cut_short;      /* the last instruction runs, and lacks its end */
    int loop_register;   /* one that the snippet leaves alone; with none, trips count in memory */

    uint32_t walking;       /* they step through memory, so the loop puts them back each trip */
    uint64_t walked_bytes;  /* by all of those, in one pass */
    uint32_t chasing;       /* they are loaded from memory, and then address it */
    bool stores_and_chases; /* so what it stores may decide what it touches next */
    bool loads_and_stores;

    /* Registers that may be a random generator's state. If each run started them anew, the branch
     * predictor would learn its values, or the cache would hold all that they lead to. */
    uint32_t feeds_branches, random_indices;

    /* For code that is called or entered anew in each trip of a straight loop: these vector
     * registers get back what they held after the set-up, as the general ones do. */
    uint32_t restored_vectors;
    bool is_function; /* so the x87 stack starts each trip empty */

    /* What the user asked for, which arch_choose_state leaves zero. */
    uint32_t carried; /* they go on from where the last run left them */
    bool keeps_denormals;
    const struct register_value *given; /* borrowed; general ones are in `general` too */
    size_t given_count;
};

/* `setup` runs before the snippet, and may be empty. */
void arch_choose_state(struct code code, struct code setup, struct initial_state *state);
