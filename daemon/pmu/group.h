/* Groups of perf events on one task. They count that task's user mode, whatever was asked. */
#pragma once

#include <stddef.h>
#include <sys/types.h>

#include "host/topology.h"
#include "pmu/event.h"

enum {
    GROUP_CAPACITY = 10
};

struct counter_group {
    int fds[GROUP_CAPACITY]; /* the leader first */
    size_t count;
};

/* Opens and starts a group on `task`, or with 0 on the caller. Returns 0, -ERANGE for an event that
 * is not allowed, -EDOM for one that happens in the kernel, or the kernel's -errno. Reading the
 * leader gives PERF_FORMAT_GROUP with both times. */
int counter_group_open(struct counter_group *group, struct core_pmu pmu, pid_t task,
                       const struct event_code *events, size_t count);

/* Stops the group even if another process holds its leader. */
void counter_group_close(struct counter_group *group);

/* Tries the events together on the caller: a group can open and yet never run, as when the NMI
 * watchdog holds a counter. Returns 0, -EBUSY if it did not run, or as counter_group_open. */
int counter_group_try(struct core_pmu pmu, const struct event_code *events, size_t count);

/* Why an event was not counted, given the errno of one of the above. */
const char *counter_failure_reason(int failure);
