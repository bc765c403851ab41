/* The runner's address space. It is fixed, so that a snippet sees the same addresses every time. */
#pragma once

#include <stdint.h>

/* Lower addresses are never mapped, so that a null pointer faults. */
#define LOWEST_MAPPED_ADDRESS 0x10000UL

/* A scratch area for each register, low enough for 32-bit addressing. The odd stride puts the
 * areas' centres in different cache sets and TLB sets, and keeps them from 4 KiB aliasing. */
#define SCRATCH_ADDRESS 0x10000000UL
#define SCRATCH_STRIDE 0x201100UL
#define SCRATCH_THREAD_AREA 32 /* for thread-local storage */
#define SCRATCH_SHARED_AREA 33 /* where words outside any area point */
#define SCRATCH_ZEROS_AREA 34  /* for code that loads offsets */
#define SCRATCH_HALVES_AREA 35 /* its words point to the middle of a word */
#define SCRATCH_AREAS 36
/* The areas repeat this far up, where no scaled 32-bit offset leads below zero. */
#define SCRATCH_FAR 0x1000000000UL

/* Where the harness keeps what it needs back after the snippet. */
#define HARNESS_ADDRESS 0x7ffd0000UL
#define HARNESS_SIZE 0x10000UL
/* There too, what rewritten code keeps: a loop's trips, an indirect branch's target, which of two
 * runs is under way, and how often each basic block has run. */
#define COUNTDOWN_ADDRESS (HARNESS_ADDRESS + 0xfc0)
#define DESTINATION_ADDRESS (HARNESS_ADDRESS + 0xfc8)
#define RUN_NUMBER_ADDRESS (HARNESS_ADDRESS + 0xfd0)
#define BLOCK_COUNTERS_ADDRESS (HARNESS_ADDRESS + 0x1000)
/* A call counts no blocks. It keeps its result there, and the arguments that it passes by address.
 */
#define CALL_RESULT_ADDRESS (HARNESS_ADDRESS + 0x1000)
#define CALL_COPIES_ADDRESS (HARNESS_ADDRESS + 0x2000)

enum {
    CACHE_LINE_BYTES = 64,
    NO_COUNTER = -1,
};

static inline uint64_t block_counter_address(int counter)
{
    return BLOCK_COUNTERS_ADDRESS + sizeof(uint64_t) * counter;
}

/* The snippet's own sections, linked low and near the code so that any addressing reaches them. */
#define MODULE_ADDRESS 0x6c000000UL
#define MODULE_LIMIT 0x10000000UL

/* The plan and the code: readable and executable, never writable. */
#define IMAGE_ADDRESS 0x7f000000UL
#define IMAGE_LIMIT 0x900000UL

/* From MODULE_ADDRESS to here is the daemon's; from the next up, the runner's own. */
#define RESERVED_END 0x80000000UL
#define HIGHEST_MAPPED_ADDRESS 0x500000000000UL

static inline uint64_t scratch_pointer(unsigned area)
{
    return SCRATCH_ADDRESS + area * SCRATCH_STRIDE + 0x100000;
}

/* x86-64 has 16 general registers, so as many areas are left for pointers kept in vectors. */
static inline uint64_t vector_pointer(unsigned number)
{
    return scratch_pointer(16 + number % 16);
}

/* What the word at `address` holds at first: as a rule, a pointer to the centre of its own area. */
static inline uint64_t scratch_fill(uint64_t address)
{
    uint64_t far = address & SCRATCH_FAR, area = (address - far - SCRATCH_ADDRESS) / SCRATCH_STRIDE;
    if (area >= SCRATCH_AREAS)
        return scratch_pointer(SCRATCH_SHARED_AREA);
    if (area == SCRATCH_ZEROS_AREA)
        return 0;
    return far + scratch_pointer(area) + (area == SCRATCH_HALVES_AREA ? 4 : 0);
}
