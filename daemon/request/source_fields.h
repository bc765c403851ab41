/* The fields of a request that give source code or an ELF file. */
#pragma once

#include "base/error.h"
#include "compile/input.h"

/* Reads `source`, `language`, `files`, `compiler`, `flags` and `object`, which depend on each
 * other. Close the object either way. */
bool source_fields_read(json_t *document, struct source_code *source, struct object_file *object,
                        struct error *error);
