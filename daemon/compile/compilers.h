/* The C and C++ compilers on the daemon's PATH. They are looked for at each use, so one that is
 * installed later needs no restart. */
#pragma once

#include <sys/stat.h>

#include "base/error.h"
#include "compile/input.h"

struct compiler {
    char *path;   /* as found on PATH */
    char *prefix; /* where it is installed, such as /usr or /usr/lib/llvm-19 */
    bool is_clang, is_cpp;
    struct timespec changed; /* differs after an upgrade */
};

/* Their names, with the default first. */
json_t *compilers_list(void);

/* Finds the one for this source. Fails with "compiler_missing". Free it either way. */
bool compiler_find(struct compiler *compiler, const struct source_code *source,
                   struct error *error);
void compiler_free(struct compiler *compiler);
