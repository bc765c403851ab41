/* call: i16[n], i32[n]=-65536..65535, n; n: 4096; data: fresh; stride: 4 */
#include <stddef.h>
#include <stdint.h>

void clamp(int16_t *out, const int32_t *in, size_t n)
{
    for (size_t i = 0; i < n; i++)
        out[i] = in[i] < INT16_MIN ? INT16_MIN : in[i] > INT16_MAX ? INT16_MAX : in[i];
}
