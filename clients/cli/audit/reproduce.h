/* A shell command that measures something again, beside its prediction. */
#pragma once

#include "options/arguments.h"

/* For a row of the evidence. `mode` may be NULL for a block. It is one line of printable ASCII, for
 * any POSIX shell. The caller frees it. */
char *reproduce(const struct arguments *arguments, const json_t *row, const char *mode);
