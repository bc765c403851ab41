/* call: u8[n], u8[n], n; n: 12288 */
#include <immintrin.h>
#include <stddef.h>
#include <stdint.h>

__m128i sse_differences(const uint8_t *a, const uint8_t *b, size_t size)
{
    __m128i sums = _mm_setzero_si128();
    for (size_t i = 0; i + 16 <= size; i += 16) {
        __m128i x = _mm_loadu_si128((const __m128i *)(a + i));
        __m128i y = _mm_loadu_si128((const __m128i *)(b + i));
        sums = _mm_add_epi64(sums, _mm_sad_epu8(x, y));
    }
    return sums;
}
