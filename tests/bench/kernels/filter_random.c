/* call: i32[n], i32[n]=-1000..999, n; n: 2048; data: fresh */
#include <stddef.h>

size_t filter_random(int *kept, const int *values, size_t n)
{
    size_t count = 0;
    for (size_t i = 0; i < n; i++)
        if (values[i] >= 0)
            kept[count++] = values[i];
    return count;
}
