/* call: u64[n], n; n: 2048 */
#include <stddef.h>
#include <stdint.h>

__attribute__((noinline)) static uint64_t mix(uint64_t x)
{
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
    x = (x ^ x >> 27) * 0x94d049bb133111eb;
    return x ^ x >> 31;
}

void mix_helper(uint64_t *keys, size_t n)
{
    for (size_t i = 0; i < n; i++)
        keys[i] = mix(keys[i]);
}
