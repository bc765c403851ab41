/* call: f32[n], f32[n], n, f32[8]; n: 3072; needs: avx2 fma */
#include <immintrin.h>
#include <stddef.h>

__attribute__((target("avx2,fma"))) void avx2_dot(const float *a, const float *b, size_t n,
                                                  float lanes[8])
{
    __m256 sum = _mm256_setzero_ps();
    for (size_t i = 0; i < n; i += 8)
        sum = _mm256_fmadd_ps(_mm256_loadu_ps(a + i), _mm256_loadu_ps(b + i), sum);
    _mm256_storeu_ps(lanes, sum);
}
