/* call: u32[n+1], n+1; n: 4096 */
#include <stddef.h>

void prefix_sum(unsigned *a, size_t n)
{
    for (size_t i = 1; i < n; i++)
        a[i] += a[i - 1];
}
