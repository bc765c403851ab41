/* The functions of an executable, by name and by address. */
#pragma once

#include "call/executable.h"

struct function_symbol {
    const char *name; /* in the file; NULL where there is none */
    uint64_t address, size;
    bool is_resolver; /* of an IFUNC */
};

/* Leaves the name NULL if the file has no such function. Fails with "invalid_call" if it has
 * several. */
bool function_find(const struct executable *executable, const char *name,
                   struct function_symbol *found, struct error *error);

struct function_symbol function_around(const struct executable *executable, uint64_t address);

/* For a file that was made from a request's assembly: the line that gave this code, or 0. */
int function_assembly_line(const struct executable *executable, uint64_t address);

/* Sets the error "invalid_call", with a name that may have been meant. */
bool function_refuse_unknown(const struct executable *executable, const char *name,
                             struct error *error);
