#include "engine/compiled_module.h"

#include <string.h>

#include "compile/linked_code.h"
#include "compile/object_file.h"
#include "compile/source_lines.h"
#include "engine/source_object.h"

static bool link_object(struct module *module, const void *file, size_t size, struct error *error)
{
    if (!module_link(module, file, size, error)) {
        if (strstr(error->detail, "too large"))
            return error_set(error, "invalid_object",
                             "without `call`, an object may hold %d bytes of code and data; link "
                             "it into a shared library",
                             MAX_MODULE_BYTES);
        return error_set(error, "invalid_object", "the object file is damaged");
    }
    module->setup = (struct extent){0};
    return module->code_count ||
           error_set(error, "invalid_object",
                     "there is no code: no function is defined, or each is static or inline and "
                     "unused; name one in `region`");
}

static bool build_from_source(struct module *module, const struct shared_context *shared,
                              const struct request *request, struct requester requester,
                              struct notes *warnings, struct error *error)
{
    AUTO_PRODUCT struct product object = {0};
    bool compiled = source_object_make(shared, request, requester, &object);
    notes_add_all(warnings, &object.warnings);
    if (!compiled)
        *error = object.error;
    if (!compiled || !link_object(module, object.elf.data, object.elf.size, error))
        return false;
    source_lines_read(module);
    return true;
}

/* The name comes from the document, since the engine puts a loop's number in `region` to try it. */
static bool build_from_linked(struct module *module, const struct request *request,
                              struct error *error)
{
    const char *region = json_text(request->document, "region", "main");
    uint64_t number;
    bool is_name = strcmp(region, "main") != 0 && !text_to_number(region, &number);
    return linked_code_read(module, request->object.bytes, request->object.size,
                            is_name ? region : NULL, error);
}

bool compiled_module_build(struct module *module, const struct shared_context *shared,
                           const struct request *request, struct requester requester,
                           struct notes *warnings, struct error *error)
{
    const struct object_file *file = &request->object;
    if (!request_is_compiled(request))
        return true;
    if (request->setup)
        return error_set(error, "invalid_field",
                         "`setup` goes with assembly; use `registers` and `memory`, or `call`");
    module->is_compiled = true;
    if (request->kind == REQUEST_SOURCE)
        return build_from_source(module, shared, request, requester, warnings, error);
    if (!object_file_is_relocatable(file))
        return build_from_linked(module, request, error);
    if (!link_object(module, file->bytes, file->size, error))
        return false;
    /* Code without any lines is taken for hex, which has no data. */
    if (!module->line_count)
        *APPEND(module->lines, module->line_count) = (struct landmark){0};
    return true;
}
