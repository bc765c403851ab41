/* call: f32[n+1], f32[n+1], n+1, 0.25f; n: 2048 */
void low_pass(float *y, const float *x, int n, float gain)
{
    for (int i = 1; i < n; i++)
        y[i] = y[i - 1] + gain * (x[i] - y[i - 1]);
}
