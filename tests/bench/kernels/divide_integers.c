/* call: i32[n], i32[n]=100000..999999, i32[n]=100..999, n; n: 2048; data: given */
void divide_integers(int *quotient, const int *a, const int *b, int n)
{
    for (int i = 0; i < n; i++)
        quotient[i] = a[i] / b[i];
}
