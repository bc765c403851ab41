/* What the parts of arch_lift share. They read the bits, so that they hold for instructions which
 * Capstone does not know, and they follow the encoding index of Arm's manual. */
#pragma once

#include "arch/aarch64/a64.h"
#include "arch/operation.h"

struct lifter {
    struct operations *out;
    uint32_t word;
    uint64_t target; /* the address that a branch or a relative operand means */
};

/* Where register numbers lie in a word. */
enum register_field {
    RD = 0,
    RN = 5,
    RA = 10,
    RM = 16,
};

void lift_integer_immediate(const struct lifter *lifter);
void lift_integer_register(const struct lifter *lifter);
void lift_memory(const struct lifter *lifter);
void lift_vector(const struct lifter *lifter);
void lift_scalable(const struct lifter *lifter);

/* 1 if the flags meet one of A64's condition codes, else 0. */
unsigned lift_condition(const struct lifter *lifter, unsigned code);

/* Rm, extended as the option field says and shifted left. */
unsigned lift_extended(const struct lifter *lifter, unsigned shift);

static inline unsigned field(const struct lifter *lifter, unsigned high, unsigned low)
{
    return a64_bits(lifter->word, high, low);
}

static inline bool bit(const struct lifter *lifter, unsigned number)
{
    return lifter->word >> number & 1;
}

static inline bool matches(const struct lifter *lifter, uint32_t mask, uint32_t value)
{
    return (lifter->word & mask) == value;
}

/* Of the operands, where bit 31 chooses between w and x registers. */
static inline unsigned general_bytes(const struct lifter *lifter)
{
    return bit(lifter, 31) ? 8 : 4;
}

/* These give the holder of a register. */
static inline unsigned general_or_sp(const struct lifter *lifter, enum register_field at)
{
    return field(lifter, at + 4, at);
}

static inline unsigned general(const struct lifter *lifter, enum register_field at)
{
    return general_or_sp(lifter, at) == A64_ZR ? ZERO : general_or_sp(lifter, at);
}

static inline unsigned vector(const struct lifter *lifter, enum register_field at)
{
    return FIRST_VECTOR + field(lifter, at + 4, at);
}

/* One of a list of registers, which may wrap around. */
static inline unsigned listed_vector(const struct lifter *lifter, enum register_field at,
                                     unsigned index)
{
    return FIRST_VECTOR + (field(lifter, at + 4, at) + index) % A64_REGISTERS;
}

static inline void assign(const struct lifter *lifter, unsigned to, unsigned bytes, unsigned value)
{
    if (to != ZERO)
        lift_move(lifter->out, to, bytes, value);
}

static inline unsigned with_constant(const struct lifter *lifter, enum opcode opcode,
                                     unsigned bytes, unsigned a, int64_t constant)
{
    return lift(lifter->out, opcode, bytes, a, lift_constant(lifter->out, constant));
}

static inline unsigned unknown(const struct lifter *lifter, unsigned a, unsigned b)
{
    return lift(lifter->out, OP_UNKNOWN, 8, a, b);
}

static inline unsigned either(const struct lifter *lifter, unsigned condition, unsigned if_true,
                              unsigned if_false)
{
    return lift_with(lifter->out, OP_SELECT, 8, if_true, if_false, condition);
}

/* 1 if a - b meets the condition, else 0. */
static inline unsigned compared(const struct lifter *lifter, unsigned bytes, unsigned a, unsigned b,
                                unsigned condition)
{
    unsigned flags = lift_with(lifter->out, OP_COMPARE, bytes, a, b, true);
    return lift_with(lifter->out, OP_TEST, 8, flags, ZERO, condition);
}

/* Says that a holder has floating-point lanes of that size. Any other size says nothing. */
static inline unsigned as_floating(const struct lifter *lifter, unsigned holder, unsigned bytes)
{
    if (bytes == 4 || bytes == 8)
        lift(lifter->out, OP_FLOATING, bytes, holder, ZERO);
    return holder;
}
