/* What llvm-mca leaves out of its picture of a piece of code. */
#pragma once

#include <stdbool.h>

#include "base/json.h"

/* Adds to the `warnings` of a prediction's view. In a trace, the branches have been followed. */
void caveats_add(json_t *prediction, bool is_trace);
