#include "snippet/random_fill.h"

enum {
    WORD = sizeof(uint64_t)
};

uint64_t random_bits(uint64_t key, uint64_t index)
{
    uint64_t bits = key + (index + 1) * 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

static uint64_t float_lane(const struct random_fill *fill, uint64_t bits)
{
    double low = fill->float_low, high = fill->float_high;
    double share = (double)(int64_t)(bits >> 11) * 0x1p-53;
    /* Volatile, so that no build fuses a product with the sum and rounds it differently. */
    volatile double from_low = low * (1 - share), from_high = high * share;
    double value = from_low + from_high;
    value = value < low ? low : value > high ? high : value;
    union {
        double wide;
        float narrow;
        uint64_t bits;
    } lane = {value};
    if (fill->lane_bytes == sizeof lane.narrow)
        lane.narrow = (float)value;
    return lane.bits;
}

static uint64_t integer_lane(const struct random_fill *fill, uint64_t bits)
{
    return fill->low + (uint64_t)((unsigned __int128)bits * (fill->span + 1) >> 64);
}

/* The lanes of one 64-bit word of the region. */
static uint64_t random_word(const struct random_fill *fill, uint64_t key, uint64_t word)
{
    unsigned width = 8 * fill->lane_bytes;
    uint64_t mask = UINT64_MAX >> (64 - width), lanes = 0, index = word * WORD;
    if (!fill->is_float && fill->span == mask)
        return random_bits(key, word);
    for (unsigned shift = 0; shift < 64; shift += width) {
        uint64_t bits = random_bits(key, index++);
        uint64_t lane = fill->is_float ? float_lane(fill, bits) : integer_lane(fill, bits);
        lanes |= (lane & mask) << shift;
    }
    return lanes;
}

void random_fill_write(const struct random_fill *fill, uint64_t draw, uint64_t offset, uint8_t *out,
                       uint64_t size)
{
    uint64_t key = random_bits(random_bits(fill->seed, 0), draw);
    for (uint64_t done = 0; done < size;) {
        uint64_t at = offset + done, word = random_word(fill, key, at / WORD);
        if (at % WORD == 0 && size - done >= WORD) {
            __builtin_memcpy(out + done, &word, WORD);
            done += WORD;
        } else {
            out[done++] = (uint8_t)(word >> at % WORD * 8);
        }
    }
}
