/* Where a call spends its time, from samples of the program counter. */
#pragma once

#include "measure/call_plan.h"

/* Before confinement. Returns 0 or -errno. */
long profile_start_timer(void);

/* Calls the function for a few milliseconds, and stops the timer. The `renewed` regions get fresh
 * data as often as time allows. */
void profile_take(struct call_inspection *inspection, uint32_t renewed);
