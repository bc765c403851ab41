/* call: u8[2n], u8[n]=32..95, n; n: 4096; data: fresh */
#include <stddef.h>

char *escape_rare(char *out, const char *in, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        if (in[i] == '"' || in[i] == '\\')
            *out++ = '\\';
        *out++ = in[i];
    }
    return out;
}
