/* A probe's result, for people. All but its last block is a comment, so it can be added to a
 * mapping. */
#pragma once

#include "base/json.h"

/* As a mapping's `pipeline` names them. It ends with NULL. */
extern const char *const probe_parts[];

void print_probe(const json_t *result);
/* A few words, for a list of jobs. The caller frees them. */
char *summarise_probe(const json_t *result);
