/* Tests whether the counters of a core's mapping count what it claims. */
#pragma once

#include "engine/procedure.h"

/* Returns whether the job's outcome now has its result. */
bool verify_job_run(struct procedure_turn *turn);
