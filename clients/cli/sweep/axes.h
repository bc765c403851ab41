/* The scales of a sweep's plot, for the terminal and for the page. */
#pragma once

#include "sweep/points.h"

struct axis {
    double low, high;
    bool is_logarithmic;
};

struct axes {
    struct axis x, y;
};

/* Returns false if no point has a figure, or there are too many lines to tell apart. */
bool axes_fit(const struct sweep *sweep, struct axes *axes);
/* From 0 at the low end to 1 at the high end, and never beyond. */
double axis_share(const struct axis *axis, double value);
/* The value at a share. */
double axis_value(const struct axis *axis, double share);
/* The caller frees it. */
char *axis_label(double value);
