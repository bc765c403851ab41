#include "jobs/file_fills.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <unistd.h>

#include "base/memory.h"
#include "store/files.h"

static bool open_fill(struct store *store, const struct order *order, struct memory_wish *region,
                      struct error *error)
{
    struct file_fill *fill = &region->file;
    struct stored_file file = {.user = order->user};
    memcpy(file.hash, fill->hash, sizeof file.hash);
    AUTO_CLOSE int fd = files_open(store, &file, order->created_ms, error);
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

bool file_fills_open(struct store *store, const struct order *order, struct request *request,
                     struct error *error)
{
    if (request->sides)
        return file_fills_open(store, order, &request->sides[0], error) &&
               file_fills_open(store, order, &request->sides[1], error);
    for (size_t i = 0; i < request->wishes.region_count; i++) {
        struct memory_wish *region = &request->wishes.regions[i];
        if (*region->file.hash && !open_fill(store, order, region, error))
            return false;
    }
    return true;
}

void file_fills_close(struct wishes *wishes)
{
    for (size_t i = 0; i < wishes->region_count; i++) {
        struct file_fill *fill = &wishes->regions[i].file;
        if (fill->bytes) {
            munmap((void *)TAKE(fill->bytes), fill->size);
            close(fill->fd);
        }
    }
}
