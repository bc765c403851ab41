/* call: i32[n], i32[n], i32[n], n; n: 2048 */
void add_arrays(int *sum, const int *a, const int *b, int n)
{
    for (int i = 0; i < n; i++)
        sum[i] = a[i] + b[i];
}
