/* Assembly text to a module, by GNU as, confined. Safe to call from any thread that lives as long
 * as the assembler. */
#pragma once

#include "arch/dialect.h"
#include "snippet/module.h"
#include "snippet/source.h"

struct assembler;

/* Never fails: where `as` is missing or cannot be confined, assembling says so. */
struct assembler *assembler_open(void);
void assembler_close(struct assembler *assembler);

/* Why nothing can be assembled, or NULL. */
const struct error *assembler_obstacle(const struct assembler *assembler);

/* Starts the next `as` ahead of need. */
void assembler_prepare(struct assembler *assembler);

/* Both texts are assembled together, so the set-up can use the snippet's labels. Its lines are
 * numbered on from the snippet's. Either may be NULL. */
struct assembly {
    const struct source_text *snippet, *setup;
    enum syntax syntax;      /* as stated, and afterwards as used for the snippet */
    const char *definitions; /* statements to put first, with no line end; may be NULL */
    bool is_prepared;        /* the snippet has its symbols for lines, and goes to `as` unchanged */
};

/* Takes what GNU as does; translation.h has other dialects. Free the module whether or not this
 * succeeds. */
bool assembler_run(struct assembler *assembler, struct assembly *assembly, struct module *module,
                   struct notes *warnings, struct error *error);
