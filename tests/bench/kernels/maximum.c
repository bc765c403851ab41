/* call: i32[n], n; n: 6144; data: given */
#include <stddef.h>

int maximum(const int *values, size_t n)
{
    int best = values[0];
    for (size_t i = 0; i < n; i++)
        if (values[i] > best)
            best = values[i];
    return best;
}
