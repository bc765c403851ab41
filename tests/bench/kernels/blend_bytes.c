/* call: u8[n], u8[n], n, 77; n: 8192 */
#include <stddef.h>
#include <stdint.h>

void blend_bytes(uint8_t *restrict to, const uint8_t *restrict from, size_t size, uint8_t alpha)
{
    for (size_t i = 0; i < size; i++)
        to[i] = (from[i] * alpha + to[i] * (255 - alpha)) >> 8;
}
