/* call: i32[n]=0..1000, n, 5000; n: 4096; data: given */
long find(const int *values, long n, int wanted)
{
    for (long i = 0; i < n; i++)
        if (values[i] == wanted)
            return i;
    return -1;
}
