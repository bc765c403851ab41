/* call: f64[n], n, -1.0; n: 3072 */
void scale_in_place(double *values, long count, double factor)
{
    for (long i = 0; i < count; i++)
        values[i] *= factor;
}
