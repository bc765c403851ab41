/* What one of LLVM's scheduling models says of each form, read from its tables without a
 * simulation. */
#pragma once

#include "predict/llvm.h"

/* Gives {dispatch_width, resources, forms} as the API has them, or NULL after setting the error.
 * LLVM is open. */
json_t *llvm_table_read(struct llvm *llvm, const char *model, struct error *error);
