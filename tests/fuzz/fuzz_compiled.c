/* libFuzzer target for an ELF file whose loops are wanted: its symbols, its code and its lines. */
#include "compile/linked_code.h"
#include "compile/source_lines.h"
#include "compile/symbols.h"
#include "object_checks.h"

static void check_linked(const uint8_t *data, size_t size, const char *name)
{
    struct module module = {0};
    struct error error = {0};
    if (linked_code_read(&module, data, size, name, &error))
        check_choice(&module, &(struct markers){0}, name);
    else
        require_explained(&error);
    module_free(&module);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    symbols_offer_function(data, size, "sum");
    symbols_need_cpp_library(data, size);
    check_linked(data, size, NULL);
    check_linked(data, size, "sum");
    struct module module = {0};
    if (module_link(&module, data, size, &(struct error){0})) {
        source_lines_read(&module);
        check_choice(&module, &(struct markers){0}, NULL);
    }
    module_free(&module);
    return 0;
}
