/* The files that the command line names, and that a daemon must have before it takes a request. */
#pragma once

#include "base/sha256.h"

struct upload {
    const char *path; /* borrowed */
    const void *bytes;
    size_t size;
    char hash[SHA256_TEXT_SIZE];
};

/* Start with {0}. */
struct uploads {
    struct upload *items;
    size_t count;
};

/* Adds the first `size` bytes of a file or a pipe, or all of it if that is 0. The result holds
 * until the next is added. Returns NULL after saying why it could not. */
const struct upload *uploads_add(struct uploads *uploads, const char *path, uint64_t size);

uint64_t uploads_size(const struct uploads *uploads);
