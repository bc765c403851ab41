/* call: f32[n], f32[n], f32[n]=1..2, n; n: 2048 */
#include <stddef.h>

void divide_floats(float *quotient, const float *a, const float *b, size_t n)
{
    for (size_t i = 0; i < n; i++)
        quotient[i] = a[i] / b[i];
}
