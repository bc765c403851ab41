/* call: u32[n], u8[24n], n, 24; n: 512; data: given; loop: outer; stride: 24 */
#include <stddef.h>
#include <stdint.h>

void row_hashes(uint32_t *hashes, const uint8_t *rows, size_t height, size_t width)
{
    for (size_t y = 0; y < height; y++) {
        uint32_t hash = 0;
        for (size_t x = 0; x < width; x++)
            hash = hash * 31 + rows[y * width + x];
        hashes[y] = hash;
    }
}
