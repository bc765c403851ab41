/* call: i32[n], i32[n]=-1000..1000, n; n: 2048 */
#include <assert.h>
#include <limits.h>

void checked_negate(int *out, const int *in, int n)
{
    for (int i = 0; i < n; i++) {
        assert(in[i] != INT_MIN);
        out[i] = -in[i];
    }
}
