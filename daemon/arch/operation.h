/* What an instruction does to integers and addresses, in terms that hold on any architecture. */
#pragma once

#include <assert.h>

#include "arch/code.h"

/* Where values are held. The general registers come first, by their numbers. */
enum {
    FIRST_VECTOR = 32, /* only the low 64 bits */
    FIRST_MASK = 64,
    FLAGS = 80,
    ZERO,
    FIRST_TEMPORARY,
    MAX_OPERATIONS = 40,
    HOLDERS = FIRST_TEMPORARY + MAX_OPERATIONS,
};

/* Operands and results are `bytes` wide, and results are zero-extended. */
enum opcode {
    OP_CONSTANT,
    OP_MOVE,
    OP_SIGN_EXTEND, /* to 64 bits */
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_MULTIPLY_HIGH,
    OP_MULTIPLY_HIGH_SIGNED,
    OP_DIVIDE,
    OP_DIVIDE_SIGNED,
    OP_AND,
    OP_OR,
    OP_XOR,
    OP_SHIFT_LEFT,
    OP_SHIFT_RIGHT,
    OP_SHIFT_RIGHT_SIGNED,
    OP_ROTATE_RIGHT,
    OP_LEADING_ZEROS,
    OP_TRAILING_ZEROS,
    OP_COUNT_ONES,
    OP_UNKNOWN,     /* some function of a and b */
    OP_FLOATING,    /* says that a holds floating-point lanes of that size */
    OP_COMPARE,     /* the flags of a - b; `constant` is set if the difference is not kept */
    OP_COMPARE_SUM, /* the flags of a + b; the carry is inverted if `constant` is set */
    OP_TEST,        /* 1 if the flags in a meet the condition in `constant`, else 0 */
    OP_SELECT,      /* a if the holder that `constant` names is not 0, else b */
    OP_LOAD,        /* from address a; of over 8 bytes, the value is unknown */
    OP_STORE,       /* b to address a */
    OP_BRANCH,      /* to the instruction's target, if a is not 0 */
    OP_JUMP,        /* to address a; the instruction's flow says if that is a call or a return */
    OP_TRAP,
};

enum flag {
    FLAG_ZERO = 1,
    FLAG_NEGATIVE = 2,
    FLAG_BORROW = 4,
    FLAG_OVERFLOW = 8,
};

/* Adding 1 to any of these negates it. */
enum condition {
    IF_OVERFLOW = 0,
    IF_BELOW = 2,
    IF_EQUAL = 4,
    IF_BELOW_OR_EQUAL = 6,
    IF_NEGATIVE = 8,
    IF_UNKNOWN = 10,
    IF_LESS = 12,
    IF_LESS_OR_EQUAL = 14,
};

struct operation {
    uint8_t opcode, to, a, b;
    uint16_t bytes;
    int64_t constant;
};

struct operations {
    unsigned count;
    struct operation items[MAX_OPERATIONS];
};

static inline uint64_t low_bytes(uint64_t bits, unsigned bytes)
{
    return bytes < 8 ? bits & ((1ULL << 8 * bytes) - 1) : bits;
}

static inline int64_t as_signed(uint64_t bits, unsigned bytes)
{
    unsigned spare = bytes && bytes < 8 ? 64 - 8 * bytes : 0;
    return (int64_t)(bits << spare) >> spare;
}

/* Of an operation before OP_UNKNOWN; any other gives 0, and so does a division by zero. */
uint64_t operation_result(const struct operation *operation, uint64_t a, uint64_t b);

/* Translates the instruction at `offset` of code that lies at `address`. What is not modelled, such
 * as vector arithmetic, gives unknown results that still depend on the right operands. */
void arch_lift(struct code code, size_t offset, uint64_t address, struct operations *operations);

/* How functions are called. */
struct convention {
    unsigned general_count, stack_pointer, result;
    int link_register;  /* or -1 if a call pushes its return address */
    uint32_t arguments; /* as a mask of general registers */
    uint32_t windows_arguments;
    uint8_t order[32]; /* of all general registers, the arguments first */
};

extern const struct convention arch_convention;

/* The rest is for the architectures' translators. Each of these returns the holder of its result.
 */
static inline unsigned lift_with(struct operations *out, enum opcode opcode, unsigned bytes,
                                 unsigned a, unsigned b, int64_t constant)
{
    assert(out->count < MAX_OPERATIONS);
    unsigned to = FIRST_TEMPORARY + out->count;
    out->items[out->count++] = (struct operation){opcode, to, a, b, bytes, constant};
    return to;
}

static inline unsigned lift(struct operations *out, enum opcode opcode, unsigned bytes, unsigned a,
                            unsigned b)
{
    return lift_with(out, opcode, bytes, a, b, 0);
}

static inline unsigned lift_constant(struct operations *out, int64_t constant)
{
    return lift_with(out, OP_CONSTANT, 8, ZERO, ZERO, constant);
}

static inline void lift_move(struct operations *out, unsigned to, unsigned bytes, unsigned from)
{
    lift(out, OP_MOVE, bytes, from, ZERO);
    out->items[out->count - 1].to = to;
}
