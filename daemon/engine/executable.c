#include "engine/executable.h"

#include "compile/cache.h"
#include "compile/linker.h"
#include "compile/object_file.h"
#include "engine/source_object.h"

static void make(const void *linking, struct product *product)
{
    link_executable(linking, product);
}

static bool link_once(struct product_cache *cache, const struct linking *linking,
                      struct buffer *elf, struct error *error)
{
    struct recipe recipe = {.make = make, linking, linking->interrupt};
    sha256_of_bytes(linking->object, linking->size, recipe.key);
    AUTO_PRODUCT struct product linked = {0};
    if (!product_cache_get(cache, &recipe, &linked)) {
        *error = linked.error;
        return false;
    }
    buffer_append(elf, linked.elf.data, linked.elf.size);
    return true;
}

bool executable_of_request(const struct shared_context *shared, const struct request *request,
                           int interrupt, struct buffer *elf, struct notes *warnings,
                           struct error *error)
{
    const struct object_file *file = &request->object;
    struct linking linking = {file->bytes, file->size, shared->state_folder, interrupt};
    if (request->kind == REQUEST_OBJECT && object_file_is_relocatable(file))
        return link_once(shared->products, &linking, elf, error);
    if (request->kind == REQUEST_OBJECT) {
        buffer_append(elf, file->bytes, file->size);
        return true;
    }
    AUTO_PRODUCT struct product object = {0};
    bool compiled = source_object_make(shared, request, interrupt, &object);
    notes_add_all(warnings, &object.warnings);
    if (!compiled) {
        *error = object.error;
        return false;
    }
    linking.object = object.elf.data;
    linking.size = object.elf.size;
    return link_once(shared->products, &linking, elf, error);
}
