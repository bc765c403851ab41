#include "pmu/event.h"

#include <linux/perf_event.h>

bool event_happens_in_kernel(const struct event_code *code)
{
    return code->type == PERF_TYPE_SOFTWARE && (code->config == PERF_COUNT_SW_CONTEXT_SWITCHES ||
                                                code->config == PERF_COUNT_SW_CPU_MIGRATIONS ||
                                                code->config == PERF_COUNT_SW_CGROUP_SWITCHES);
}
