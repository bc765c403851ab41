/* Code that comes as C or C++ source, or as an ELF file. */
#pragma once

#include "base/buffer.h"
#include "base/json.h"
#include "base/sha256.h"

/* What diagnostics and DWARF call the main source. In DWARF, a folder may come before it. */
#define MAIN_SOURCE_NAME "<source>"

enum {
    MAX_OBJECT_BYTES = 256 << 20,
    MAX_HEADER_FILES = 256,
    MAX_FLAGS = 128,
};

/* All of it is borrowed from a request's document. */
struct source_code {
    const char *text;
    bool is_cpp;
    const char *compiler; /* NULL for the host's first */
    json_t *files;        /* texts by relative path, or NULL */
    json_t *flags;        /* strings, or NULL for the default */
};

/* Start with {0}. It was sent in the request, was uploaded, or is a library of the host. */
struct object_file {
    struct buffer sent;
    char hash[SHA256_TEXT_SIZE];
    const char *library;
    const void *bytes; /* NULL until it is open */
    size_t size;
};
