/* An event in the kernel's terms: all that a worker is told about it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct event_code {
    uint32_t type; /* PERF_TYPE_RAW, _HARDWARE, _HW_CACHE or _SOFTWARE */
    uint32_t reserved;
    uint64_t config;
    uint64_t config1;
};

/* Context switches and migrations, which a counter of user mode never sees. */
bool event_happens_in_kernel(const struct event_code *code);
