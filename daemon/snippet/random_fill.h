/* Seeded random values for a region of memory. Each lane is computed from its own index, so the
 * runner and the server get the same bytes for any part of a region. It needs no C library. */
#pragma once

#include <stdint.h>

struct random_fill {
    uint32_t lane_bytes; /* 0 if the region is not random */
    uint32_t is_float;
    uint64_t low, span;           /* an integer lane is from `low` to `low + span`, wrapping */
    double float_low, float_high; /* finite, and exact in the lane's type */
    uint64_t seed;
};

/* Writes the region's bytes from `offset` on. Each `draw` is an independent set of values, and 0 is
 * the initial one. */
void random_fill_write(const struct random_fill *fill, uint64_t draw, uint64_t offset, uint8_t *out,
                       uint64_t size);

/* Output number `index` of SplitMix64, started from `key`. */
uint64_t random_bits(uint64_t key, uint64_t index);
