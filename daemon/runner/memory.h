/* The snippet's memory: the plan's regions, and scratch that appears where it is touched. */
#pragma once

#include "arch/layout.h"
#include "measure/plan.h"

static inline const struct plan *the_plan(void)
{
    return (const struct plan *)IMAGE_ADDRESS;
}

/* Before confinement. Returns 0 or -errno. */
long memory_open_pool(void);

/* Takes the next of the files that the plan's regions refer to. */
void memory_add_file(int fd);

/* Maps and fills what the plan asks for. Returns 0, or the address that could not be mapped. */
uint64_t memory_map_regions(void);

enum touch {
    TOUCH_MAPPED,
    TOUCH_IMPOSSIBLE,
    TOUCH_OVER_LIMIT,
};

enum touch memory_touch(uint64_t address);
uint64_t memory_touched_bytes(void);

/* Undoes the snippet's stores to scratch, if the plan says so. */
void memory_refill(void);

/* Fills one of the plan's regions again. A draw other than 0 gives other random values. */
void memory_fill(const struct region *region, uint64_t draw);

/* Fills the regions' refreshed windows again. */
void memory_refresh(void);
