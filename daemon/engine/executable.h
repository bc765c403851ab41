/* The linked ELF file that a request's source or object stands for. */
#pragma once

#include "engine/measurer.h"

/* Appends it to `elf`. A shared library or a program is given as it is. Source and relocatable
 * objects become a dynamically linked ET_EXEC at MODULE_ADDRESS, in whose DWARF the main source is
 * MAIN_SOURCE_NAME. Fails with "cancelled" once `interrupt` is readable. */
bool executable_of_request(const struct shared_context *shared, const struct request *request,
                           int interrupt, struct buffer *elf, struct notes *warnings,
                           struct error *error);
