/* NUL characters in a request. `clang -g` writes them in comments, and nothing else has a use for
 * them. */
#pragma once

#include <stdbool.h>

#include "base/json.h"

/* Turns those in the comments of `asm` and `setup` into '?'. Returns false if others remain. */
bool nul_bytes_clear(json_t *document);
