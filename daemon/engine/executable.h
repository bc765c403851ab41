/* The linked ELF file that a request's source, assembly or object stands for. */
#pragma once

#include "engine/measurer.h"

/* Appends it to `elf`. A shared library or a program is given as it is. The others
 * become a dynamically linked ET_EXEC at MODULE_ADDRESS, in whose DWARF the main source is
 * MAIN_SOURCE_NAME. */
bool executable_of_request(const struct shared_context *shared, const struct request *request,
                           struct requester requester, struct buffer *elf, struct notes *warnings,
                           struct error *error);
