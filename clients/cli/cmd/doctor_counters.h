/* uop doctor --counters */
#pragma once

#include "net/client.h"

/* `checkup` is the daemon's. Gives EXIT_JOB_FAILED unless there is a PMU and nothing is wrong. */
enum exit_status report_counters(struct client *client, json_t *checkup, bool as_json);
