/* C, C++ and ELF files as the fields of a request. */
#pragma once

#include "base/buffer.h"
#include "options/request_options.h"

enum code_kind {
    CODE_ASSEMBLY,
    CODE_C,
    CODE_CPP,
    CODE_OBJECT,
    CODE_LIBRARY, /* no such file is here, and it is named as a library of the daemon's host is */
};

/* By the file's name, and by its first bytes if it is a regular file. */
enum code_kind code_kind_of(const char *path);

/* For any kind but assembly. `path` must outlive the options, and may be NULL for source that is in
 * no file. An ELF file is added to the uploads. Returns NULL after saying why not. */
json_t *code_fields(enum code_kind kind, const char *path, const struct buffer *text,
                    struct request_options *options);

/* The setter of --cc, whose target is a struct request_options. */
bool set_compiler_fields(const struct given_option *option);
