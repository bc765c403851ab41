#include "engine/executable.h"

#include <ctype.h>

#include "compile/linker.h"
#include "compile/object_file.h"
#include "engine/parameter_symbols.h"
#include "engine/source_object.h"
#include "snippet/translation.h"
#include "snippet/words.h"

static void make(const void *linking, struct product *product)
{
    link_executable(linking, product);
}

static bool link_once(const struct shared_context *shared, struct requester requester,
                      const void *object, size_t size, struct buffer *elf, struct error *error)
{
    struct linking linking = {object, size, shared->state_folder, requester.interrupt};
    struct recipe recipe = {.make = make, &linking, requester};
    sha256_of_bytes(object, size, recipe.key);
    AUTO_PRODUCT struct product linked = {0};
    if (!product_cache_get(shared->products, &recipe, &linked)) {
        *error = linked.error;
        return false;
    }
    buffer_append(elf, linked.elf.data, linked.elf.size);
    return true;
}

/* Handwritten assembly seldom says which of its labels are functions. */
static void declare_function(const char *name, struct buffer *definitions)
{
    if (!isdigit((unsigned char)*name) && !name[name_length(name)])
        buffer_printf(definitions, ".type \"%s\", %%function; ", name);
}

static bool assemble(const struct request *request, struct assembler *assembler,
                     struct module *module, struct notes *warnings, struct error *error)
{
    AUTO_SOURCE struct source_text text = source_text_read(request->assembly);
    AUTO_BUFFER struct buffer definitions = {0};
    if (!parameter_symbols_define(request, &text, &(struct source_text){0}, &definitions, warnings,
                                  error))
        return false;
    declare_function(request->call->function, &definitions);
    struct assembly assembly = {&text, .syntax = request->syntax, .definitions = definitions.data};
    if (!translation_assemble(assembler, &assembly, module, warnings, error))
        return false;
    if (module->is_dump)
        return error_set(error, "invalid_call",
                         "a disassembly lacks its data and relocations; send the file itself, or "
                         "leave out `call` to measure a loop");
    return !module->is_for_windows ||
           error_set(error, "invalid_call",
                     "this code takes its arguments as on Windows; compile it for Linux, or leave "
                     "out `call` to measure a loop");
}

bool executable_of_request(const struct shared_context *shared, const struct request *request,
                           struct requester requester, struct buffer *elf, struct notes *warnings,
                           struct error *error)
{
    const struct object_file *file = &request->object;
    if (request->kind == REQUEST_TEXT) {
        __attribute__((cleanup(module_free))) struct module module = {0};
        return assemble(request, shared->assembler, &module, warnings, error) &&
               link_once(shared, requester, module.object.data, module.object.size, elf, error);
    }
    if (request->kind == REQUEST_OBJECT && object_file_is_relocatable(file))
        return link_once(shared, requester, file->bytes, file->size, elf, error);
    if (request->kind == REQUEST_OBJECT) {
        buffer_append(elf, file->bytes, file->size);
        return true;
    }
    AUTO_PRODUCT struct product object = {0};
    bool compiled = source_object_make(shared, request, requester, &object);
    notes_add_all(warnings, &object.warnings);
    if (!compiled)
        *error = object.error;
    return compiled && link_once(shared, requester, object.elf.data, object.elf.size, elf, error);
}
