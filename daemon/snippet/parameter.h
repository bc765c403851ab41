/* A whole number that a request names, for its code and its call to use. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "snippet/source.h"

enum {
    MAX_PARAMETERS = 16,
    MAX_PARAMETER_NAME = 64,
};

struct parameter {
    const char *name; /* as in C: letters, digits and underscores */
    int64_t value;
    bool is_in_call;
};

/* Whether an operand in the text has its name. The text may be empty. */
bool parameter_is_used_in(const struct parameter *parameter, const struct source_text *source);

/* Appends a statement that makes it a symbol for `source`. It has no line end, so line numbers stay
 * the user's. Fails with "assembly_error" for a name that the assembler would take otherwise. */
bool parameter_define(const struct parameter *parameter, const struct source_text *source,
                      struct buffer *definitions, struct error *error);
