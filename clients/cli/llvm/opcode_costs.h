/* A model's classes as LLVM would have them: by opcode, with one latency and a ReadAdvance for each
 * operand. */
#pragma once

#include "base/json.h"

/* `classes` are by form, and `known` is from opcodes_fetch. Gives a new object of the entries that
 * docs/llvm.md describes, by opcode, without their `class`. */
json_t *opcode_costs(const json_t *model, json_t *classes, const json_t *known);
