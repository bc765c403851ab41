/* Why a run gave no samples, in the user's terms. */
#pragma once

#include "engine/outcome.h"
#include "measure/plan.h"
#include "worker/link.h"

/* Returns true if every pass holds samples that are safe to estimate from. Otherwise it fills in
 * the failure. The reports are not trusted. */
bool run_failure_check(const struct work_result *work, const struct plan *plan, unsigned budget_ms,
                       const struct program *program, struct failure *failure);
