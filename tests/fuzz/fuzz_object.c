/* libFuzzer target for the assembler's output, from linking to the code that would run. */
#include "object_checks.h"
#include "snippet/object_text.h"

static void check_as_nasm_output(const uint8_t *data, size_t size)
{
    AUTO_BUFFER struct buffer text = {0};
    struct error error = {0};
    if (object_text_write(data, size, &text, &error))
        REQUIRE(!text.size || !memchr(text.data, '\n', text.size));
    else
        require_explained(&error);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    check_object(data, size);
    check_as_nasm_output(data, size);
    return 0;
}
