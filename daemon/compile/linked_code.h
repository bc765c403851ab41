/* The code of a shared library or a program, as a module in which loops can be found. Like a pasted
 * disassembly, it comes without its data. */
#pragma once

#include "snippet/module.h"

/* Takes the function that is named, with those near it that it calls. With a name of NULL, takes
 * all functions. Fails with "unknown_region", "choose_loop" or "invalid_object". */
bool linked_code_read(struct module *module, const void *file, size_t size, const char *name,
                      struct error *error);
