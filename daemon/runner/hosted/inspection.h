/* What a function returns and writes, and whether its time depends on getting new data. */
#pragma once

#include "measure/call_plan.h"

void inspection_make(struct call_inspection *inspection);
