/* call: n, 0.5f, f32[n], f32[n]; n: 3072 */
#include <stddef.h>

void saxpy(size_t n, float a, const float *restrict x, float *restrict y)
{
    for (size_t i = 0; i < n; i++)
        y[i] += a * x[i];
}
