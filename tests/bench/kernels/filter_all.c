/* call: f32[n]=1..2, n, 0.5f, f32[n]; n: 2048; data: given */
int filter_all(const float *values, int n, float threshold, float *kept)
{
    int count = 0;
    for (int i = 0; i < n; i++)
        if (values[i] > threshold)
            kept[count++] = values[i];
    return count;
}
