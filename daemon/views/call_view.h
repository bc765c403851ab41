/* What a call adds to a result. */
#pragma once

#include "base/json.h"
#include "engine/outcome.h"

/* `listing`, `call`, `returned` and `hottest_loop`. The caller owns the view. */
json_t *call_view(const struct call_program *call, const struct result *result);
