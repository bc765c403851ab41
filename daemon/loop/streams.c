#include "loop/streams.h"

#include <stdlib.h>
#include <sys/param.h>

enum {
    /* Accesses this close, as those of a stencil or an unrolled loop are, go over the same data. */
    NEAR_BYTES = 64,
    STEADY_PER_UNSTEADY = 16, /* an index may wrap around now and then */
};

void access_history_add(struct access_history *history, uint64_t address, uint32_t trip)
{
    int64_t step = history->last ? (int64_t)(address - history->last) : 0;
    bool goes_on = step && (step < 0) == (history->step < 0);
    history->streak = goes_on ? history->streak + 1 : step != 0;
    history->step = step;
    history->last = address;
    if (trip == history->trip)
        return;
    if (history->trip) {
        int64_t stride = (int64_t)(address - history->first_in_trip) / (trip - history->trip);
        if (!history->steady)
            history->stride = stride;
        ++*(stride == history->stride ? &history->steady : &history->unsteady);
    }
    if (!history->trip)
        history->first = address;
    history->trip = trip;
    history->first_in_trip = address;
}

void streams_add(struct streams *streams, const struct access_history *history)
{
    uint64_t stride = llabs(history->stride);
    if (!stride || history->steady < 2 || history->unsteady * STEADY_PER_UNSTEADY > history->steady)
        return;
    streams->widest = MAX(streams->widest, stride);
    if (history->loads && !streams->are_loads)
        *streams = (struct streams){.are_loads = true, .widest = streams->widest};
    uint64_t address = history->first_in_trip - history->stride * (history->trip - 1);
    for (unsigned i = 0; i < streams->count; i++)
        if (streams->strides[i] == stride &&
            (uint64_t)llabs((int64_t)(address - streams->addresses[i])) < stride + NEAR_BYTES)
            return;
    if (history->loads != streams->are_loads || streams->count == MAX_STREAMS)
        return;
    unsigned at = streams->count++;
    for (; at && streams->strides[at - 1] > stride; at--) {
        streams->strides[at] = streams->strides[at - 1];
        streams->addresses[at] = streams->addresses[at - 1];
    }
    streams->strides[at] = stride;
    streams->addresses[at] = address;
}

bool streams_match(const struct streams *a, const struct streams *b)
{
    if (!a->count || a->count != b->count || a->are_loads != b->are_loads)
        return false;
    for (unsigned i = 1; i < a->count; i++)
        if (a->strides[i] * b->strides[0] != b->strides[i] * a->strides[0])
            return false;
    return true;
}
