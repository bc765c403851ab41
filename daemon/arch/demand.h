/* Tracing addresses back to the registers that they come from, on any architecture. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* What one instruction does with the general registers, as masks. */
struct effect {
    uint32_t base, index; /* of a memory access */
    uint32_t read, written;
    uint32_t copied; /* the source that the result is, give or take an offset */
    uint32_t addend; /* added to that, or to the destination */
    bool rebases;    /* the destination is an offset, and what is added to it the pointer */
    bool loads, stores;
    bool simple;    /* one or two integer micro-ops on any core */
    bool scrambles; /* a multiplication, exclusive or, or rotation, as in a random generator */
    uint64_t step;  /* by which it moves a register that it both reads and writes */
};

/* The registers whose present values will become part of an address. */
struct demand {
    uint32_t base, stride, index;
};

static inline uint32_t any_of(struct demand demand)
{
    return demand.base | demand.stride | demand.index;
}

/* Turns the demand after an instruction into that before it. */
static inline struct demand demand_before(const struct effect *effect, struct demand after)
{
    uint32_t replaced = effect->written & ~effect->read;
    struct demand before = {after.base & ~replaced, after.stride & ~replaced,
                            after.index & ~replaced};
    if (effect->written & after.base && effect->rebases) {
        before.base = (before.base & ~effect->written) | effect->addend;
        before.index |= effect->written;
    } else if (effect->written & after.base) {
        before.base |= effect->copied;
        before.stride |= effect->addend;
    }
    if (effect->written & after.stride)
        before.stride |= effect->copied | effect->addend;
    if (effect->written & after.index)
        before.index |= effect->copied | effect->addend;
    before.base |= effect->base;
    before.index |= effect->index;
    return before;
}
