/* What holds for any initial state that was accepted. */
#pragma once

#include "arch/layout.h"
#include "checks.h"
#include "snippet/requested_state.h"

static inline void check_requested_state(const struct requested_state *requested)
{
    REQUIRE(requested->region_count <= MAX_REGIONS);
    for (size_t i = 0; i < requested->region_count; i++) {
        const struct requested_region *region = &requested->regions[i];
        uint64_t end = region->address + region->size;
        REQUIRE(region->address < end && end <= HIGHEST_MAPPED_ADDRESS);
        REQUIRE(end <= MODULE_ADDRESS || region->address >= RESERVED_END);
        REQUIRE(region->chain + (region->pattern.size > 0) + (region->random.lane_bytes > 0) +
                    (*region->file.hash != 0) ==
                1);
        REQUIRE(region->pattern.size <= MAX_PATTERN_BYTES);
    }
    struct initial_state state = {0};
    requested_state_apply(requested, &state);
    REQUIRE(state.given_count == requested->register_count);
}
