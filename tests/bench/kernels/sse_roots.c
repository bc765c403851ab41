/* call: f32[n], f32[n]=1..2, n; n: 3072 */
#include <immintrin.h>

void sse_roots(float *out, const float *in, int n)
{
    for (int i = 0; i < n; i += 4)
        _mm_store_ps(out + i, _mm_sqrt_ps(_mm_load_ps(in + i)));
}
