/* Exit statuses, and two ways to fail with a message. */
#pragma once

#include <stdbool.h>

#include "base/log.h"

/* Where there are several, the highest is the program's. */
enum exit_status {
    EXIT_DONE,
    EXIT_JOB_FAILED,
    EXIT_USAGE,
    EXIT_NO_DAEMON, /* or it refused */
    EXIT_GATE_FAILED,
};

static inline enum exit_status worse_status(enum exit_status a, enum exit_status b)
{
    return a > b ? a : b;
}

#define usage_error(...) (log_error(__VA_ARGS__), EXIT_USAGE)
#define refuse(...) (log_error(__VA_ARGS__), false)
