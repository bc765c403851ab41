#include "http/file_routes.h"

#include <microhttpd.h>
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"

static json_t *file_view(const struct stored_file *file)
{
    return json_pack("{ss sI}", "file", file->hash, "size", (json_int_t)file->size);
}

struct reply post_file(struct context *context)
{
    struct service *service = context->service;
    const struct body *body = context->call->body;
    struct stored_file file = {.user = context->call->user->name};
    if (body->size == 0) {
        error_set(&context->error, "invalid_field", "the file is empty; send it as the body");
        return routes_refuse(&context->error);
    }
    if (!files_keep(service->store, &body->upload, service->quotas.file_megabytes * 1000000ULL,
                    &file, &context->error))
        return routes_refuse(&context->error);
    retention_wake(service->retention);
    return (struct reply){.status = MHD_HTTP_CREATED, .body = file_view(&file)};
}

/* It counts as a use, so that a client who is told that the file is there can then name it. */
struct reply get_file(struct context *context)
{
    struct stored_file file = {.user = context->call->user->name};
    if (!sha256_read(context->name, file.hash)) {
        error_set(&context->error, "not_found", "a file is named by its SHA-256, in 64 hex digits");
        return routes_refuse(&context->error);
    }
    AUTO_CLOSE int fd =
        files_open(context->service->store, &file, clock_calendar_ms(), &context->error);
    if (fd < 0 && strcmp(context->error.code, "unknown_file") == 0)
        context->error.code = "not_found";
    return context_reply(context, fd < 0 ? NULL : file_view(&file));
}
