/* call: u32[n], n; n: 6144 */
#include <stddef.h>
#include <stdint.h>

unsigned count_bits(const uint32_t *words, size_t n)
{
    unsigned total = 0;
    for (size_t i = 0; i < n; i++) {
        uint32_t x = words[i] - (words[i] >> 1 & 0x55555555);
        x = (x & 0x33333333) + (x >> 2 & 0x33333333);
        total += ((x + (x >> 4)) & 0x0f0f0f0f) * 0x01010101 >> 24;
    }
    return total;
}
