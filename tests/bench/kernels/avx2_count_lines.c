/* call: u8[n], n; n: 24576; needs: avx2 popcnt */
#include <immintrin.h>
#include <stddef.h>

__attribute__((target("avx2,popcnt"))) size_t avx2_count_lines(const char *text, size_t size)
{
    const __m256i newline = _mm256_set1_epi8('\n');
    size_t lines = 0;
    for (size_t i = 0; i + 32 <= size; i += 32) {
        __m256i chunk = _mm256_loadu_si256((const __m256i *)(text + i));
        lines += _mm_popcnt_u32(_mm256_movemask_epi8(_mm256_cmpeq_epi8(chunk, newline)));
    }
    return lines;
}
