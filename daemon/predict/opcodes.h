/* What LLVM calls each instruction form, of any CPU. Safe in any thread. */
#pragma once

#include "base/error.h"
#include "base/json.h"

/* A new object with {opcode, operands, reads, hex, text} for each form that LLVM knows, by the
 * form's name. The first call for a version of LLVM takes a few seconds. NULL after setting the
 * error. */
json_t *opcodes_by_form(struct error *error);
