/* call: i32[n], n; n: 6144 */
long sum_ints(const int *values, int n)
{
    long sum = 0;
    for (int i = 0; i < n; i++)
        sum += values[i];
    return sum;
}
