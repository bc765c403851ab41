#include "pmu/group.h"

#include <errno.h>
#include <linux/perf_event.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/memory.h"
#include "native.h"

/* The server is not trusted with more than this: it handles users' input. */
static bool is_allowed(const struct event_code *event)
{
    switch (event->type) {
    case PERF_TYPE_RAW:
        return !(event->config & NATIVE_FORBIDDEN_EVENT_BITS);
    case PERF_TYPE_HARDWARE:
    case PERF_TYPE_HW_CACHE:
        return event->config <= UINT32_MAX; /* higher bits would name another PMU */
    case PERF_TYPE_SOFTWARE:
        return event->config <= PERF_COUNT_SW_EMULATION_FAULTS;
    default:
        return false;
    }
}

static struct perf_event_attr attributes_of(const struct event_code *event, struct core_pmu pmu,
                                            bool leads)
{
    struct perf_event_attr attributes = {
        .size = sizeof attributes,
        .type = event->type,
        .config = event->config,
        .config1 = event->config1,
        .read_format =
            PERF_FORMAT_GROUP | PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING,
        .disabled = leads,
        .pinned = leads, /* it counts all the time, or reading it says that it does not */
        .exclude_kernel = 1,
        .exclude_hv = 1,
    };
    if (pmu.present && event->type == PERF_TYPE_RAW)
        attributes.type = pmu.type;
    else if (pmu.one_of_several && event->type != PERF_TYPE_SOFTWARE)
        attributes.config |= (uint64_t)pmu.type << 32;
    return attributes;
}

static int add_event(struct counter_group *group, struct core_pmu pmu, pid_t task,
                     const struct event_code *event)
{
    if (event_happens_in_kernel(event))
        return -EDOM;
    if (!is_allowed(event) || group->count == GROUP_CAPACITY)
        return -ERANGE;
    struct perf_event_attr attributes = attributes_of(event, pmu, group->count == 0);
    int leader = group->count ? group->fds[0] : -1;
    int fd = syscall(SYS_perf_event_open, &attributes, task, -1, leader, PERF_FLAG_FD_CLOEXEC);
    if (fd < 0)
        return -errno;
    group->fds[group->count++] = fd;
    return 0;
}

int counter_group_open(struct counter_group *group, struct core_pmu pmu, pid_t task,
                       const struct event_code *events, size_t count)
{
    *group = (struct counter_group){0};
    int status = 0;
    for (size_t i = 0; status == 0 && i < count; i++)
        status = add_event(group, pmu, task, &events[i]);
    if (status == 0 && count && ioctl(group->fds[0], PERF_EVENT_IOC_ENABLE, 0) < 0)
        status = -errno;
    if (status < 0)
        counter_group_close(group);
    return status;
}

void counter_group_close(struct counter_group *group)
{
    if (group->count)
        ioctl(group->fds[0], PERF_EVENT_IOC_DISABLE, PERF_IOC_FLAG_GROUP);
    while (group->count)
        fd_close(&group->fds[--group->count]);
}

int counter_group_try(struct core_pmu pmu, const struct event_code *events, size_t count)
{
    struct counter_group group;
    int status = counter_group_open(&group, pmu, 0, events, count);
    if (status < 0 || group.count == 0)
        return status;
    struct {
        uint64_t count, time_enabled, time_running, values[GROUP_CAPACITY];
    } reading = {0};
    bool ran = read(group.fds[0], &reading, sizeof reading) > 0 && reading.time_running > 0 &&
               reading.time_running >= reading.time_enabled;
    counter_group_close(&group);
    return ran ? 0 : -EBUSY;
}

const char *counter_failure_reason(int failure)
{
    switch (failure) {
    case ENODEV:
        return "this machine has no PMU, or its hypervisor does not pass one on";
    case ENOENT:
    case EOPNOTSUPP:
    case EINVAL:
        return "this core's PMU has no such event";
    case EACCES:
    case EPERM:
        return "permission to count was denied; start uopd as root, or set "
               "kernel.perf_event_paranoid to 2";
    case ENOSYS:
        return "this kernel has no perf events";
    case EBUSY:
        return "the event was never scheduled, or lost its counter; something else may hold the "
               "counters";
    case ERANGE:
        return "the event would count more than the snippet's own work in user mode";
    case EDOM:
        return "the event happens in the kernel, and only user mode is counted, so it would always "
               "read 0";
    default:
        return strerror(failure);
    }
}
