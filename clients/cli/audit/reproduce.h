/* A shell command that measures something again, beside its prediction. */
#pragma once

#include "options/arguments.h"
#include "results/row.h"

/* With MODE_OTHER it names no mode. It is one line of printable ASCII, for
 * any POSIX shell. The caller frees it. */
char *reproduce(const struct arguments *arguments, const struct row *row, enum mode asked);
