/* call: f32[n], f32[n], f32[n], 0.25f, n; n: 2048 */
__attribute__((noinline)) static float lerp(float from, float to, float t)
{
    return from + t * (to - from);
}

void lerp_helper(float *out, const float *a, const float *b, float t, int n)
{
    for (int i = 0; i < n; i++)
        out[i] = lerp(a[i], b[i], t);
}
