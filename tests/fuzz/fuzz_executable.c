/* libFuzzer target for a user's library or program: loading it, and reading its symbols and DWARF.
 */
#include "call/debug_info.h"
#include "call/functions.h"
#include "call/hottest_loop.h"

static void read_function(const struct executable *executable, const char *name)
{
    struct function_symbol symbol;
    struct error error;
    if (!function_find(executable, name, &symbol, &error) || !symbol.name) {
        function_refuse_unknown(executable, name, &error);
        return;
    }
    struct debug_info info;
    debug_info_open(&info, executable);
    struct signature signature = debug_info_signature(&info, symbol.address);
    struct function_call call = {"f", .argument_count = signature.parameter_count};
    for (unsigned i = 0; i < call.argument_count; i++)
        call.arguments[i].text = "0";
    call_pass_arguments(&call, &signature, &(struct call_plan){0}, &error);
    for (uint64_t offset = 0; offset < 64; offset += 4)
        debug_info_line(&info, symbol.address + offset);
    debug_info_close(&info);
    function_around(executable, symbol.address + 1);
    hottest_loop_find(executable_bytes(executable, symbol.address, 256), (uint64_t[]){0, 24}, 2);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    AUTO_BUFFER struct buffer file = {0};
    buffer_append(&file, data, size);
    __attribute__((cleanup(executable_free))) struct executable executable = {0};
    if (!executable_load(&executable, &file, &(struct error){0}))
        return 0;
    read_function(&executable, "dot");
    read_function(&executable, "mix");
    executable_finish(&executable);
    executable_missing_symbol(&executable, MISSING_ADDRESS + MISSING_STRIDE);
    return 0;
}
