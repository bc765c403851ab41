/* call: f32[n], f32[n], n; n: 3072 */
#include <stddef.h>

float dot_floats(const float *a, const float *b, size_t n)
{
    float sum = 0;
    for (size_t i = 0; i < n; i++)
        sum += a[i] * b[i];
    return sum;
}
