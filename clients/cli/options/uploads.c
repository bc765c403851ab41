#include "options/uploads.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/stat.h>

#include "base/io.h"
#include "base/memory.h"
#include "util/status.h"
#include "util/tempfile.h"

enum {
    MAX_UPLOAD_BYTES = 1 << 30
};

/* Returns the number of bytes that were copied. */
static uint64_t copy_start(FILE *from, FILE *to, uint64_t most)
{
    char piece[65536];
    uint64_t copied = 0;
    while (copied < most && !feof(from) && !ferror(from)) {
        size_t size = fread(piece, 1, MIN(sizeof piece, most - copied), from);
        fwrite(piece, 1, size, to);
        copied += size;
    }
    tempfile_rewind(to);
    return copied;
}

/* A pipe or a device goes through a temporary file, since each host needs to read it. */
static bool map_start(struct upload *upload, uint64_t most)
{
    AUTO_FILE FILE *file = fopen(upload->path, "re");
    struct stat found;
    if (!file || fstat(fileno(file), &found) < 0)
        return refuse("cannot read %s: %s", upload->path, strerror(errno));
    AUTO_FILE FILE *copy = S_ISREG(found.st_mode) && found.st_size ? NULL : tempfile_open();
    upload->size = copy ? copy_start(file, copy, most) : MIN((uint64_t)found.st_size, most);
    if (ferror(file))
        return refuse("cannot read %s: %s", upload->path, strerror(errno));
    if (upload->size == 0)
        return refuse("%s is empty", upload->path);
    if (upload->size > MAX_UPLOAD_BYTES)
        return refuse("%s is over the limit of 1 GiB; give a size to use its start", upload->path);
    upload->bytes = mmap(NULL, upload->size, PROT_READ, MAP_PRIVATE, fileno(copy ? copy : file), 0);
    return upload->bytes != MAP_FAILED ||
           refuse("cannot read %s: %s", upload->path, strerror(errno));
}

const struct upload *uploads_add(struct uploads *uploads, const char *path, uint64_t size)
{
    struct upload upload = {.path = path};
    if (!map_start(&upload, size && size <= MAX_UPLOAD_BYTES ? size : MAX_UPLOAD_BYTES + 1))
        return NULL;
    uint8_t digest[SHA256_BYTES];
    sha256_of_bytes(upload.bytes, upload.size, digest);
    sha256_spell(digest, upload.hash);
    *APPEND(uploads->items, uploads->count) = upload;
    return &uploads->items[uploads->count - 1];
}

uint64_t uploads_size(const struct uploads *uploads)
{
    uint64_t size = 0;
    for (size_t i = 0; i < uploads->count; i++)
        size += uploads->items[i].size;
    return size;
}
