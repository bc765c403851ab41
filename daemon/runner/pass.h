/* One pass: rounds with one group of events, until the answer is trusted or the time is up. */
#pragma once

#include "measure/plan.h"
#include "measure/report.h"

/* `group_fd` leads the command's events. The first pass, on a zeroed report, also runs the pilot.
 */
void pass_run(const struct plan *plan, const struct pass_command *command, int group_fd,
              struct report *report);
