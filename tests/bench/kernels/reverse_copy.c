/* call: u32[n], u32[n], n; n: 3072 */
#include <stddef.h>
#include <stdint.h>

void reverse_copy(uint32_t *to, const uint32_t *from, size_t n)
{
    while (n--)
        *to++ = from[n];
}
