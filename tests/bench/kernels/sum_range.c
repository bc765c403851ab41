/* call: u64[n], end; n: 3072 */
#include <stdint.h>

uint64_t sum_range(const uint64_t *begin, const uint64_t *end)
{
    uint64_t sum = 0;
    for (const uint64_t *p = begin; p != end; ++p)
        sum += *p;
    return sum;
}
