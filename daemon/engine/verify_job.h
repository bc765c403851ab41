/* Tests whether the counters of a core's mapping count what it claims. */
#pragma once

#include "engine/measurer.h"

/* Returns whether the job's outcome now has its result. */
bool verify_job_run(const struct task *task);
