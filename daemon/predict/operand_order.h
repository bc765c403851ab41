/* Which of a form's operands each of LLVM's is, so that a latency can become a ReadAdvance. */
#pragma once

#include "base/json.h"
#include "predict/block.h"

/* A new list with an entry for each operand that LLVM reads, in its order: the label that a
 * latency has for it, "address" for the five parts of one, or null. */
json_t *llvm_read_labels(const struct listed_instruction *listed,
                         const struct llvm_instruction *llvm);
