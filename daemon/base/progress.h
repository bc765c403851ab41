/* How far a long job has come. One thread sets it, and any may read it. */
#pragma once

#include <stddef.h>

/* Start with {0}. A reader may see the parts of two reports. */
struct progress {
    const char *_Atomic step; /* a string literal; NULL while there is none */
    _Atomic size_t done, total;
};

static inline void progress_set(struct progress *progress, const char *step, size_t done,
                                size_t total)
{
    progress->done = done;
    progress->total = total;
    progress->step = step;
}
