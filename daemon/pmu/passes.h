/* Splitting a list of events into groups that the PMU can count whole. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "pmu/group.h"

enum {
    MAX_EVENTS = 64
};

struct wanted_events {
    uint32_t count;
    uint32_t starts_with_cycles; /* which then leads every pass */
    struct event_code events[MAX_EVENTS];
};

/* Places in the list. */
struct pass_events {
    uint32_t count;
    uint8_t events[GROUP_CAPACITY];
};

struct passes {
    uint32_t count; /* at least 1: with no events, the timer still needs a pass */
    struct pass_events items[MAX_EVENTS];
    int32_t failures[MAX_EVENTS]; /* the errno of each event that is in no pass */
};

/* Returns 0 if the events run together, or -errno. */
typedef int group_test(void *context, const struct event_code *events, size_t count);

/* Puts each event in the first pass that still runs with it. Trying, rather than counting
 * counters, also finds events that are tied to one counter. */
void passes_split(struct passes *passes, const struct wanted_events *list, group_test *test,
                  void *context);

void pass_codes(const struct pass_events *pass, const struct wanted_events *list,
                struct event_code codes[GROUP_CAPACITY]);
