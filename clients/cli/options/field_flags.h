/* The daemon's messages put request fields in backquotes, as in "raise `budget_ms`". These name the
 * options that a user of uop types instead. */
#pragma once

#include "base/json.h"

/* The caller frees the result. */
char *flags_in_text(const char *message);

/* Rewrites every `detail` and `reason` of a reply, in place. */
void flags_in_reply(json_t *reply);
