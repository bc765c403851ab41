/* call: u32[n], n, 42; n: 4096 */
#include <stdint.h>

static inline uint32_t rotate(uint32_t x, int by)
{
    return x << by | x >> (32 - by);
}

uint32_t murmur(const uint32_t *blocks, int count, uint32_t hash)
{
    for (int i = 0; i < count; i++) {
        hash ^= rotate(blocks[i] * 0xcc9e2d51, 15) * 0x1b873593;
        hash = rotate(hash, 13) * 5 + 0xe6546b64;
    }
    return hash;
}
