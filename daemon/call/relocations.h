/* Applying a file's dynamic relocations. Those that need the host's libraries, or that run code,
 * become bindings for the runner. */
#pragma once

#include "call/executable.h"

/* Fails with "invalid_object". */
bool relocations_apply(struct executable *executable, struct error *error);
