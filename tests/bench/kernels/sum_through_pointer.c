/* call: u64[1], u64[n], n; n: 2048 */
void sum_through_pointer(unsigned long *total, const unsigned long *values, int n)
{
    for (int i = 0; i < n; i++)
        *total += values[i];
}
