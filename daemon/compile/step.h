/* Running one program of a toolchain, confined to a workspace and some of the system's files. */
#pragma once

#include "base/buffer.h"
#include "base/notes.h"
#include "compile/words.h"
#include "compile/workspace.h"
#include "sandbox/tool.h"

#define AUTO_PRODUCT __attribute__((cleanup(product_free)))
#define AUTO_STEP_OUTPUT __attribute__((cleanup(tool_output_free)))

/* What a compile or a link gave. Start with {0}. */
struct product {
    struct buffer elf;
    struct notes warnings;
    struct error error; /* its code is NULL after success */
};

void product_free(struct product *product);

struct tool_step {
    const char *role; /* such as "compiler", for messages */
    const struct workspace *workspace;
    const struct words *readable;
    int interrupt;
};

/* Gives the product the program's warnings and its failure: "compile_error", "compile_limit",
 * "cancelled" or as tool_open does. Free the output either way. */
bool tool_step_run(const struct tool_step *step, const struct words *command, const char *input,
                   struct tool_output *output, struct product *product);
