/* The results of a probe and of a verification, but for their hosts. The caller owns each view. */
#pragma once

#include "base/json.h"
#include "engine/outcome.h"

/* `parts` has a bit for each that was asked for. */
json_t *probe_view(const struct outcome *outcome, unsigned parts);
json_t *verification_view(const struct outcome *outcome);
json_t *learning_view(const struct learnt_model *learnt);
