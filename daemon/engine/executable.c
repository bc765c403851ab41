#include "engine/executable.h"

#include "compile/object_file.h"

bool executable_of_request(const struct shared_context *shared, const struct request *request,
                           int interrupt, struct buffer *elf, struct notes *warnings,
                           struct error *error)
{
    (void)shared, (void)interrupt, (void)warnings;
    if (request->kind == REQUEST_SOURCE || object_file_is_relocatable(&request->object))
        return error_set(error, "invalid_object", "send a shared library or a program");
    buffer_append(elf, request->object.bytes, request->object.size);
    return true;
}
