/* call: f32[n], f32[1024], i32[n]=0..1023, n; n: 2048; data: given */
void gather(float *restrict out, const float *table, const int *index, int n)
{
    for (int i = 0; i < n; i++)
        out[i] = table[index[i]];
}
