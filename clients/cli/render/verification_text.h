/* A verification's result, for people. */
#pragma once

#include "base/json.h"

void print_verification(const json_t *result);

size_t verification_count(const json_t *result, const char *verdict);
/* A few words, for a list of jobs. The caller frees them. */
char *summarise_verification(const json_t *result);
