/* Writing instructions, and finding registers for them. */
#pragma once

#include "arch/aarch64/a64.h"
#include "arch/layout.h"
#include "arch/state.h"
#include "base/buffer.h"

/* Slots in the harness page, as offsets. The first six have one for each register. */
enum {
    SLOT_RESTORED = 0, /* vectors */
    SLOT_REWOUND = 0xb00,
    SLOT_CARRIED = 0xc00,
    SLOT_BORROWED = 0xd00,
    SLOT_GENERAL = 0xe00, /* the caller's x19 to x30 */
    SLOT_VECTORS = 0xf00, /* the caller's d8 to d15 */
    SLOT_STACK = 0xf80,
    SLOT_TRIPS = SLOT_STACK + 8,
    SLOT_START = SLOT_STACK + 16,
};

/* The registers that the harness works with while the snippet has none, or has them all. */
enum {
    ARGUMENT = 0, /* and the result */
    PAGE = 16,
    VALUE = 17,
};

/* Runs the statement that follows for each register in the mask. */
#define FOR_EACH_REGISTER(number, mask)                              \
    for (unsigned(number) = 0; (number) < A64_REGISTERS; (number)++) \
        if ((mask)&1U << (number))

static inline int free_register(uint32_t used)
{
    uint32_t candidates = A64_HARNESS_CANDIDATES & ~used;
    return candidates ? 31 - __builtin_clz(candidates) : NO_REGISTER;
}

static inline void put(struct buffer *out, uint32_t word)
{
    buffer_append(out, &word, sizeof word);
}

static inline void set_register(struct buffer *out, unsigned number, uint64_t value)
{
    unsigned shift = value ? __builtin_ctzll(value) & -16 : 0;
    put(out, a64_movz(number, value >> shift, shift));
    while ((shift += 16) < 64 && value >> shift)
        put(out, a64_movk(number, value >> shift, shift));
}

static inline void reset_thread_pointer(struct buffer *out, unsigned temporary)
{
    set_register(out, temporary, scratch_pointer(SCRATCH_THREAD_AREA));
    put(out, a64_msr(A64_TPIDR, temporary));
}

static inline void store(struct buffer *out, unsigned number, unsigned page, unsigned slot)
{
    put(out, a64_transfer(A64_STORE_X, number, page, slot));
}

static inline void load(struct buffer *out, unsigned number, unsigned page, unsigned slot)
{
    put(out, a64_transfer(A64_LOAD_X, number, page, slot));
}

/* No store works without a register for its address, so the thread pointer holds one meanwhile. */
static inline void borrow(struct buffer *out)
{
    put(out, a64_msr(A64_TPIDR, PAGE));
    set_register(out, PAGE, HARNESS_ADDRESS);
    store(out, VALUE, PAGE, SLOT_BORROWED + 8 * VALUE);
    put(out, a64_mrs(VALUE, A64_TPIDR));
    store(out, VALUE, PAGE, SLOT_BORROWED + 8 * PAGE);
    reset_thread_pointer(out, VALUE);
}

static inline void give_back(struct buffer *out)
{
    load(out, VALUE, PAGE, SLOT_BORROWED + 8 * VALUE);
    load(out, PAGE, PAGE, SLOT_BORROWED + 8 * PAGE);
}
