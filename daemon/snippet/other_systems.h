/* A compiler's x86-64 output for macOS or Windows, turned into that for Linux. The instructions are
 * the same, but the directives and the names of symbols differ. */
#pragma once

#include "base/buffer.h"
#include "snippet/dialects.h"

/* Appends one line for each of the text's, which has no comments. Fails with "assembly_error". */
bool other_system_translate(const char *text, enum dialect dialect, struct buffer *out,
                            struct error *error);
