/* call: string[n]=97..122; n: 4096; data: given */
#include <stddef.h>

size_t word_length(const char *text)
{
    const char *p = text;
    while (*p > ' ')
        p++;
    return p - text;
}
