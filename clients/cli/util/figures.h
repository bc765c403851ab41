/* What the figures of a result or a row say of themselves. */
#pragma once

#include <stdbool.h>

#include "base/json.h"

bool has_text(const json_t *object, const char *key, const char *text);
/* These take a figure, or a form's ports. */
bool is_upper_bound(const json_t *figure);
const char *bound_words(const json_t *figure); /* "at most ", or nothing */
bool is_doubtful(const json_t *figure);
