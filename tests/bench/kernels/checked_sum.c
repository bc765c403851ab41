/* call: i32[n]=0..1000, n; n: 4096; data: given */
#include <stddef.h>
#include <stdlib.h>

int checked_sum(const int *values, size_t n)
{
    int sum = 0;
    for (size_t i = 0; i < n; i++)
        if (__builtin_add_overflow(sum, values[i], &sum))
            abort();
    return sum;
}
