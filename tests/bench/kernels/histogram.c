/* call: u8[n], n, u32[256]=0; n: 8192; data: fresh */
#include <stddef.h>
#include <stdint.h>

void histogram(const uint8_t *bytes, size_t size, uint32_t counts[256])
{
    for (size_t i = 0; i < size; i++)
        counts[bytes[i]]++;
}
