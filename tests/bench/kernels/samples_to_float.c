/* call: i16[n], f32[n], n; n: 4096 */
#include <stdint.h>

void samples_to_float(const int16_t *samples, float *out, int count)
{
    for (int i = 0; i < count; i++)
        out[i] = samples[i] * (1.0f / 32768);
}
