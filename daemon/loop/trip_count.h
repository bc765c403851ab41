/* Making a loop end after a chosen number of trips, with no change to its code. */
#pragma once

#include "loop/search.h"

enum {
    /* A loop of fewer trips is mostly its start and its end. */
    STEADY_TRIPS = 16
};

enum {
    MAX_BOUND_ASSIGNMENTS = 2
};

/* What is set at the loop's start: its bound, its counter, or the element that ends it. */
struct trip_count {
    uint32_t trips;
    unsigned assignment_count;
    struct assignment assignments[MAX_BOUND_ASSIGNMENTS];
};

/* Finds a shorter and a longer run of the loop, if a value that it reads decides its trips. */
bool trip_counts_find(struct emulator *emulator, const struct finding *finding,
                      struct trip_count counts[2]);
