/* The inputs of a function whose signature is not known, and what uopd gives each. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "arch/layout.h"

enum place_kind {
    PLACE_NONE,
    PLACE_REGISTER,
    PLACE_MEMORY,   /* a field of a structure, a stack argument or a variable */
    PLACE_ELEMENTS, /* every word of one scratch area */
    PLACE_RESULT,   /* of the skipped call at that offset of the module */
};

struct place {
    uint64_t where : 56;
    uint64_t kind : 3, bytes : 5;
};

static inline bool place_equals(struct place a, struct place b)
{
    return a.kind == b.kind && a.where == b.where;
}

struct assignment {
    struct place place;
    uint64_t value;
};

enum role {
    ROLE_KEPT,  /* memory holds what it would anyway */
    ROLE_GIVEN, /* by the user */
    ROLE_SIZE,
    ROLE_LARGER_SIZE,
    ROLE_CONSTANT,
    ROLE_POINTER, /* to the buffer at `operand` */
    ROLE_END,     /* of that buffer */
};

struct argument {
    struct place place;
    enum role role;
    uint64_t operand;
};

enum {
    MAX_ARGUMENTS = 40
};

/* An input that is not listed is a size, unless it is memory with a value of its own. */
struct arguments {
    uint64_t size;
    uint64_t areas;  /* of scratch, as a mask: those in use */
    uint64_t arrays; /* those of them that the code walks through, so that they have no fields */
    unsigned count;
    struct argument items[MAX_ARGUMENTS];
};

/* Buffers start at one offset in their pages, as large allocations do. A load then never aliases a
 * recent store to another buffer. */
static inline uint64_t buffer_address(unsigned area)
{
    return scratch_pointer(area) & -4096UL;
}

/* SCRATCH_AREAS or more for an address outside scratch. */
static inline uint64_t scratch_area_of(uint64_t address)
{
    return (address - SCRATCH_ADDRESS) / SCRATCH_STRIDE;
}

static inline bool role_is_size(enum role role)
{
    return role == ROLE_SIZE || role == ROLE_LARGER_SIZE;
}

static inline uint64_t argument_value(const struct argument *argument, uint64_t size)
{
    enum {
        LARGER = 5,
        ELEMENT_BYTES = 24, /* with a size that is a multiple of 16, it suits any common type */
    };
    switch (argument->role) {
    case ROLE_SIZE:
        return size;
    case ROLE_LARGER_SIZE:
        return LARGER * size;
    case ROLE_END:
        return argument->operand + ELEMENT_BYTES * size;
    default:
        return argument->operand;
    }
}
