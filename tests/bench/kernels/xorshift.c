/* call: 88172645463325252, n; n: 4096 */
#include <stdint.h>

uint64_t xorshift(uint64_t state, int steps)
{
    for (int i = 0; i < steps; i++) {
        state ^= state << 13;
        state ^= state >> 7;
        state ^= state << 17;
    }
    return state;
}
