/* The marked region of another architecture's code. `wanted` names or numbers it, or is NULL. */
#pragma once

#include "arch/identity.h"
#include "base/buffer.h"
#include "base/error.h"

/* If comments mark regions, blanks the lines outside the wanted one, and sets `*wanted` to NULL.
 * The text ends in a line end. */
bool foreign_keep_lines(char *text, const char **wanted, struct error *error);

/* If there are byte marks, cuts the code down to the wanted region. */
bool foreign_keep_bytes(struct buffer *code, enum architecture architecture, const char *wanted,
                        struct error *error);
