/* libm's expf has no size of its own. */
#include <math.h>

void exponentials(float *out, const float *in, long n)
{
    for (long i = 0; i < n; i++)
        out[i] = expf(in[i]);
}
