/* The several figures that code can have, where its cost depends on a choice of the harness. Built
 * into the runner too, so it needs no C library. */
#pragma once

enum {
    MAX_MODES = 8,
    MAX_MODE_FIGURES = 64,
};

/* Figures within this fraction of each other are one mode. */
static const double MODE_WIDTH = 0.04;

struct mode {
    double cycles, share;
    const char *cause; /* a literal: the name of that choice */
};

/* Of 1 to MAX_MODE_FIGURES equally likely figures, the index of a typical one: the median of the
 * largest group, or among equals of the group nearest the median of all. */
unsigned modes_typical(const double *cycles, unsigned count);

/* Lists the groups of at least `fewest` such figures, the typical one first. Returns their number,
 * or 0 if there is only one. */
unsigned modes_find(struct mode modes[MAX_MODES], const double *cycles, unsigned count,
                    unsigned fewest, const char *cause);

/* The first of `outer` has `modes` of its own, by another cause. Adds the rest of `outer` to those,
 * and returns their new number. Either count may be 0. */
unsigned modes_nest(struct mode modes[MAX_MODES], unsigned count, const struct mode *outer,
                    unsigned outer_count);
