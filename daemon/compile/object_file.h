/* Opening the ELF file that a request names, and telling what it is. */
#pragma once

#include "base/error.h"
#include "compile/input.h"

/* Each fails with "invalid_object" or "too_large", unless the file is an object, a shared library
 * or a program for this host. */
bool object_file_check(const struct object_file *file, struct error *error);
bool object_file_use_sent(struct object_file *file, struct error *error);
bool object_file_map(struct object_file *file, int fd, struct error *error);
/* Also fails with "unknown_library". */
bool object_file_open_library(struct object_file *file, struct error *error);

bool object_file_is_relocatable(const struct object_file *file);
void object_file_close(struct object_file *file);

/* The path of a library in the system's folders, or NULL. The caller frees it. */
char *system_library_path(const char *name);
