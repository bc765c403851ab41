/* call: u8[n], n; n: 1024; loop: outer */
#include <stddef.h>
#include <stdint.h>

uint32_t crc_bitwise(const uint8_t *data, size_t size)
{
    uint32_t crc = 0xffffffff;
    for (size_t i = 0; i < size; i++) {
        crc ^= data[i];
        for (int bit = 0; bit < 8; bit++)
            crc = crc >> 1 ^ (0xedb88320 & -(crc & 1));
    }
    return ~crc;
}
