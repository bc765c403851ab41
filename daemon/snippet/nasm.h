/* NASM source, assembled by nasm, confined. Safe to call from any thread. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"
#include "base/notes.h"

/* Takes text without comments, and appends what object_text_write makes of its object, with the
 * symbols for lines that paste_translate would give. nasm is looked for each time, so installing it
 * needs no restart. `definitions` are those of parameter_define, or NULL. */
bool nasm_translate(const char *text, const char *definitions, struct buffer *out,
                    struct notes *warnings, struct error *error);
