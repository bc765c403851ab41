/* call: i16[n], n; n: 8192; passed: struct */
#include <stddef.h>

struct span {
    const short *data;
    size_t length;
};

unsigned span_squares(struct span span)
{
    unsigned sum = 0;
    for (size_t i = 0; i < span.length; i++)
        sum += span.data[i] * span.data[i];
    return sum;
}
