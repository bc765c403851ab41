/* Probes the parts of the pipeline that a request names. */
#pragma once

#include "engine/measurer.h"

/* Returns whether the job's outcome now has its result. */
bool probe_job_run(const struct task *task);
