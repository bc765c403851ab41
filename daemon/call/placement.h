/* A call's memory and registers, for one placement of its buffers. */
#pragma once

#include "call/arguments.h"

/* Where the buffers start within their pages. */
enum buffer_placement {
    PLACED_APART,   /* as far from each other as can be */
    PLACED_SHIFTED, /* the same, an odd number of lines further on */
    PLACED_ALIKE,   /* at one offset, as large allocations are */
    TIMED_PLACEMENTS,
    PLACED_AT_GUARD = TIMED_PLACEMENTS, /* for the first call */
    PLACEMENT_COUNT,
};

/* Start with {0}. Its regions are in the order of the call's values. */
struct placed_call {
    struct call_frame frame;
    struct requested_state memory;
};

/* `buffers` are the request's regions. Fails with "invalid_call". */
bool call_place(const struct call_arguments *arguments, const struct requested_state *buffers,
                enum buffer_placement placement, struct placed_call *placed, struct error *error);
void placed_call_free(struct placed_call *placed);
