/* Where registers must point for straight-line code to run pass after pass. The centre of a
 * register's own scratch area suits most code; these rules are for code that would fault there. */
#pragma once

#include "arch/demand.h"
#include "arch/state.h"
#include "arch/x86_64/decoded.h"

/* What the rules need of an instruction, beside its effect. */
struct access {
    ZydisMnemonic mnemonic;
    int64_t displacement; /* of its memory operand */
    unsigned bytes;       /* there */
    uint32_t unpacked;    /* the vector register whose low word it moves to a general one */
    bool needs_alignment;
    bool makes_small; /* its result may be too small to be a pointer */
    bool may_keep_value;
};

struct block_facts {
    struct effect *effects;
    const struct access *accesses;
    size_t count;
};

struct access access_of(const struct decoded *decoded);

/* Where the code makes a base small, its index becomes the pointer. Call it before any tracing. */
void pointers_choose_bases(struct block_facts block);

/* Moves the state's pointers. `demand` is that at the code's start. */
void pointers_place(struct block_facts block, struct demand demand, struct initial_state *state);
