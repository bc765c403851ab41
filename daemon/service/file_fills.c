#include "service/file_fills.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>

#include "base/memory.h"
#include "compile/object_file.h"
#include "store/files.h"

static bool open_fill(struct store *store, const struct submission *submission,
                      struct requested_region *region, struct error *error)
{
    struct file_fill *fill = &region->file;
    struct stored_file file = {.user = submission->user};
    memcpy(file.hash, fill->hash, sizeof file.hash);
    AUTO_CLOSE int fd = files_open(store, &file, submission->created_ms, error);
    if (fd < 0)
        return false;
    fill->size = MIN(file.size, region->size);
    void *bytes = mmap(NULL, fill->size, PROT_READ, MAP_SHARED, fd, 0);
    if (bytes == MAP_FAILED)
        return error_set(error, "storage_failed", "cannot map file %s: %s", fill->hash,
                         strerror(errno));
    fill->bytes = bytes;
    fill->fd = fd_take(&fd);
    return true;
}

static bool open_object(struct store *store, const struct submission *submission,
                        struct object_file *object, struct error *error)
{
    struct stored_file file = {.user = submission->user};
    memcpy(file.hash, object->hash, sizeof file.hash);
    AUTO_CLOSE int fd = files_open(store, &file, submission->created_ms, error);
    return fd >= 0 && object_file_map(object, fd, error);
}

bool file_fills_open(struct store *store, const struct submission *submission,
                     struct request *request, struct error *error)
{
    if (request->kind == REQUEST_COMPARISON)
        return file_fills_open(store, submission, &request->sides[0], error) &&
               file_fills_open(store, submission, &request->sides[1], error);
    for (size_t i = 0; i < request->requested.region_count; i++) {
        struct requested_region *region = &request->requested.regions[i];
        if (*region->file.hash && !open_fill(store, submission, region, error))
            return false;
    }
    return !*request->object.hash || open_object(store, submission, &request->object, error);
}
