/* In place of timing: running code that counts its own basic blocks. */
#pragma once

#include "measure/plan.h"
#include "measure/report.h"

void block_counts_take(const struct plan *plan, struct report *report);
