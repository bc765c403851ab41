/* call: f64[n+2], f64[n+2], n+2; n: 1536 */
void stencil(double *next, const double *now, int n)
{
    for (int i = 1; i < n - 1; i++)
        next[i] = 0.25 * now[i - 1] + 0.5 * now[i] + 0.25 * now[i + 1];
}
