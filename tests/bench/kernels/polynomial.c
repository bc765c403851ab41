/* call: f32[n], f32[n], n; n: 3072 */
void polynomial(float *out, const float *in, unsigned n)
{
    for (unsigned i = 0; i < n; i++) {
        float x = in[i];
        out[i] = (((0.0417f * x + 0.1667f) * x + 0.5f) * x + 1.0f) * x + 1.0f;
    }
}
