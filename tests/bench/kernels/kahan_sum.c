/* call: f64[n], n; n: 2048 */
#include <stddef.h>

double kahan_sum(const double *terms, size_t n)
{
    double sum = 0, error = 0;
    for (size_t i = 0; i < n; i++) {
        double term = terms[i] - error;
        double next = sum + term;
        error = (next - sum) - term;
        sum = next;
    }
    return sum;
}
