/* The runner's address space. It is fixed, so that a snippet sees the same addresses every time. */
#pragma once

#include <stdint.h>

/* Lower addresses are never mapped, so that a null pointer faults. */
#define LOWEST_MAPPED_ADDRESS 0x10000UL

/* A scratch area for each register, low enough for 32-bit addressing. The odd stride puts the
 * areas' centres in different cache sets and TLB sets, and keeps them from 4 KiB aliasing. */
#define SCRATCH_ADDRESS 0x10000000UL
#define SCRATCH_STRIDE 0x201100UL
#define SCRATCH_AREAS 34
#define SCRATCH_THREAD_AREA (SCRATCH_AREAS - 2) /* for thread-local storage */
#define SCRATCH_SHARED_AREA (SCRATCH_AREAS - 1) /* where words outside any area point */

/* Where the harness keeps what it needs back after the snippet. */
#define HARNESS_ADDRESS 0x7ffd0000UL
#define HARNESS_SIZE 0x10000UL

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

/* What the word at `address` holds at first: a pointer to the centre of its own area. */
static inline uint64_t scratch_fill(uint64_t address)
{
    uint64_t area = (address - SCRATCH_ADDRESS) / SCRATCH_STRIDE;
    return scratch_pointer(area < SCRATCH_AREAS ? area : SCRATCH_SHARED_AREA);
}
