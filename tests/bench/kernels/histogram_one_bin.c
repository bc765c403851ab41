/* call: i32[64]=0, i32[n]=5, n; n: 4096; data: given */
void histogram_one_bin(int *bins, const int *keys, int n)
{
    for (int i = 0; i < n; i++)
        bins[keys[i] & 63]++;
}
