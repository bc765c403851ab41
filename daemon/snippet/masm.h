/* MSVC's listings, and MASM without macros, turned into GNU as's Intel syntax. Only directives,
 * names and numbers are rewritten; the assembler reads the instructions. llvm-ml cannot do this: it
 * lacks `npad`, `imagerel` and `OFFSET FLAT:`, which most listings have. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"

/* Appends one line for each of the text's, which has no comments. Fails with "assembly_error". */
bool masm_translate(const char *text, struct buffer *out, struct error *error);
