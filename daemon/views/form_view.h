/* What the result of an instruction form has beyond that of a snippet. */
#pragma once

#include "engine/outcome.h"

/* Adds to the result's view, and corrects its `cycles`. */
void form_view_add(json_t *view, const struct result *result);
