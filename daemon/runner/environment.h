/* What differs between the two runner programs. The bare one, in bare.c, runs snippets. The hosted
 * one, in hosted/, has the machine's C library, and calls functions. */
#pragma once

#include <ucontext.h>

#include "measure/plan.h"
#include "measure/report.h"

/* Before confinement. Returns 0 or -errno. */
long environment_set_up(void);

/* Once the regions are mapped. Returns 0 if passes follow, or else the size of the last report. */
size_t environment_start_job(struct report *report);

/* Times one of a plan's loops that is not a canary. */
uint64_t environment_run(struct timed_loop loop, uint64_t trips);

/* In a signal's handler, once the report has the signal. */
void environment_describe_fault(struct report *report, const ucontext_t *context);
