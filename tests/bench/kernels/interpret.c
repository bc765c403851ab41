/* call: u8[n]=0..5, n, 1; n: 2048; data: fresh */
#include <stddef.h>

unsigned interpret(const unsigned char *program, size_t length, unsigned value)
{
    for (size_t pc = 0; pc < length; pc++) {
        switch (program[pc]) {
        case 0:
            value += 7;
            break;
        case 1:
            value *= 3;
            break;
        case 2:
            value ^= value >> 3;
            break;
        case 3:
            value = ~value;
            break;
        case 4:
            value <<= 1;
            break;
        case 5:
            value -= pc;
            break;
        default:
            break;
        }
    }
    return value;
}
