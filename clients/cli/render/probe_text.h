/* A probe's result, for people. All but its last block is a comment, so it can be added to a
 * mapping. */
#pragma once

#include "base/json.h"

/* As a mapping's `pipeline` names them. It ends with NULL. */
extern const char *const probe_parts[];

void print_probe(const json_t *result);
