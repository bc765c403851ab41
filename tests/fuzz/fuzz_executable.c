/* libFuzzer target for a user's library or program: loading it, and reading its symbols and DWARF.
 */
#include <stdlib.h>

#include "base/memory.h"
#include "call/functions.h"
#include "call/hottest_loop.h"
#include "call/placement.h"

/* Each argument in turn is {0}, and then &{0}. */
static void pass_arguments(struct signature *signature)
{
    for (enum call_value_kind kind = VALUE_BRACES; kind <= VALUE_REFERENCE; kind++) {
        struct call_value values[2 * MAX_CALL_ARGUMENTS];
        struct function_call call = {"f", values, .argument_count = signature->parameter_count};
        for (unsigned number = 1; number <= call.argument_count; number++) {
            int braces = (int)call.value_count;
            values[call.value_count++] =
                (struct call_value){kind, "{0}", number, .parent = NO_PARENT};
            values[call.value_count++] =
                (struct call_value){VALUE_INTEGER, "0", number, .parent = braces};
        }
        __attribute__((cleanup(call_arguments_free))) struct call_arguments arguments = {0};
        __attribute__((cleanup(placed_call_free))) struct placed_call placed = {0};
        struct error error;
        if (!call_arguments_convert(&arguments, &call, signature, &error) ||
            !call_place(&arguments, &(struct requested_state){0}, PLACED_APART, &placed, &error))
            continue;
        AUTO_BUFFER struct buffer image = {0};
        arch_emit_call_loop(&image, &placed.frame);
        struct value_shape shape;
        uint8_t bytes[MAX_VALUE_BYTES];
        type_shape(&arguments.result, &shape);
        arch_read_result(&(struct call_result){0}, &shape, bytes);
        free(type_describe_value(&arguments.result, bytes));
    }
}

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
    struct signature signature = debug_info_signature(&info, symbol.address, "f");
    pass_arguments(&signature);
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
    static const char *const names[] = {"dot", "mix", "weigh", "bump", "multiply", "sum_nodes"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        read_function(&executable, names[i]);
    executable_finish(&executable);
    executable_missing_symbol(&executable, MISSING_ADDRESS + MISSING_STRIDE);
    return 0;
}
