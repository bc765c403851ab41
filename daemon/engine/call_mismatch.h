/* Whether two calls with the same arguments did the same. */
#pragma once

#include "engine/program.h"

/* Returns false if they are not two calls with the same arguments. Otherwise adds a note for the
 * result, and for each buffer, in which they differ. */
bool call_mismatches_find(const struct program *a, const struct program *b,
                          struct notes *mismatches);

/* What the call returned, as its type gives it; or NULL. The caller frees it. */
char *call_describe_result(const struct call_program *call);

/* The low 64 bits of the floating-point return register. */
uint64_t call_float_result(const struct call_program *call);
