/* The last few ways in which lists of events were split. Splitting opens each event many times,
 * and under a hypervisor each opening traps. */
#pragma once

#include "pmu/passes.h"

enum {
    CACHED_SPLITS = 8,
    /* A split that was made while counters were scarce keeps working, with needless passes. */
    SPLIT_REUSES = 1000,
};

struct cached_split {
    struct wanted_events list;
    struct passes passes;
    uint64_t last_use;
    unsigned reuses_left;
};

/* Start with {0}. */
struct split_cache {
    struct cached_split splits[CACHED_SPLITS];
    uint64_t uses;
};

/* As passes_split. An earlier split of the same list is used if each of its passes still runs, and
 * each event that it left out still fails. The result lasts until the next call. */
const struct passes *split_cache_get(struct split_cache *cache, const struct wanted_events *list,
                                     group_test *test, void *context);
