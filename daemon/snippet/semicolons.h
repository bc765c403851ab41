/* `;` separates statements for GNU as, and starts a comment for NASM and MASM. */
#pragma once

#include "base/notes.h"
#include "snippet/source.h"

/* Warns once if the text, which is in Intel syntax, has a `;` that is placed as a comment's would
 * be, with a statement after it. The warning starts with `prefix`. */
void semicolons_check(const struct source_text *source, const char *prefix, struct notes *warnings);
