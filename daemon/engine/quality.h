/* A job's cycles, its quality and its warnings, from the samples of all its passes. */
#pragma once

#include "engine/counters.h"

/* The work must have passed run_failure_check. */
void quality_judge(const struct counters *counters, const struct work_result *work,
                   struct result *result, struct notes *warnings);
