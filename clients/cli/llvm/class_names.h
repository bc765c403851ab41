/* Groups opcodes that cost the same, and names each group as a reader of X86's models would. */
#pragma once

#include "base/json.h"

/* Gives each of opcode_costs's entries a `class`. The result, which is the caller's, lists each
 * class's opcodes, in the order of the classes' names. */
json_t *classes_name(json_t *costs);
