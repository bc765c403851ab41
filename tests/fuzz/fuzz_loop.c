/* libFuzzer target for machine code, from finding its loops to the image that runs one. */
#include "native_checks.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    check_machine_code(data, size, false);
    check_machine_code(data, size, true);
    return 0;
}
