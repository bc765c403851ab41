/* Where one line of a sweep passes another. Only trusted points whose intervals differ count. */
#pragma once

#include "sweep/points.h"

enum {
    /* More lines than this are not plotted, and are compared only as the sides of a comparison. */
    MAX_LINES = 8
};

/* A new list of {sentence}, each with `from` and `to` if it tells of a crossover. */
json_t *crossovers_find(const struct sweep *sweep);
