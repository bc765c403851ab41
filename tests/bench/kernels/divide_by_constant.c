/* call: u32[n], u32[n], n; n: 3072 */
void divide_by_constant(unsigned *digits, const unsigned *numbers, int n)
{
    for (int i = 0; i < n; i++)
        digits[i] = numbers[i] % 10;
}
