/* call: u8[n], n, u8[256]; n: 4096 */
#include <stddef.h>
#include <stdint.h>

void translate(uint8_t *text, size_t length, const uint8_t map[256])
{
    for (size_t i = 0; i < length; i++)
        text[i] = map[text[i]];
}
