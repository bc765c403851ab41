/* Looks at a function's code for signs that it does not follow the platform's calling convention.
 * Only x86-64 code is checked. Both fail with "invalid_call". */
#pragma once

#include "arch/call.h"
#include "arch/code.h"
#include "base/error.h"

/* Code that is compiled without AVX takes wide vectors in memory, though its type is the same. */
bool convention_check_vectors(struct code code, const struct call_frame *frame, const char *name,
                              struct error *error);

/* For code that was written by hand. */
bool convention_check_saved_registers(struct code code, const char *name, struct error *error);

bool convention_refuse_vectors(const char *name, unsigned bytes, struct error *error);
