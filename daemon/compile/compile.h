/* Source to a relocatable object, by a confined gcc or clang. */
#pragma once

#include "compile/compilers.h"
#include "compile/step.h"

struct compilation {
    const struct compiler *compiler;
    const char *text;
    json_t *files;             /* or NULL */
    const struct words *flags; /* the user's */
    int state_folder, interrupt;
};

void compile_object(const struct compilation *compilation, struct product *product);
