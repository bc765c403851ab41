/* How a loop moves through memory, from the addresses of its instructions in a dry run. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    MAX_STREAMS = 16
};

/* Of one instruction. Start with {0}. */
struct access_history {
    uint64_t first, last, object; /* `first` is the first address in the loop */
    int64_t step;                 /* between the last two accesses */
    unsigned streak;              /* accesses in a row that moved the same way */

    uint32_t trip;          /* the last in which it ran, from 1 */
    uint64_t first_in_trip; /* its address then */
    int64_t stride;
    unsigned steady, unsteady; /* trips that kept the stride, and that did not */
    bool loads;
};

/* `trip` is 0 outside the loop. */
void access_history_add(struct access_history *history, uint64_t address, uint32_t trip);

/* The bytes a trip by which each run of addresses advances, least first. They are those that the
 * loop reads or, if it reads none, those that it writes. Start with {0}. */
struct streams {
    unsigned count;
    uint64_t strides[MAX_STREAMS];
    uint64_t addresses[MAX_STREAMS]; /* of each, extended back to the first trip */
    bool are_loads;
    uint64_t widest; /* the largest stride of any access */
};

void streams_add(struct streams *streams, const struct access_history *history);

/* Whether the two move through their data in the same proportions, so that a byte of the one's
 * first stream stands for as much work as a byte of the other's. */
bool streams_match(const struct streams *a, const struct streams *b);
