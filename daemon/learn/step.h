/* Finds where a curve of cycles against fillers steps up, and says which point to time next. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum {
    MAX_CURVE_POINTS = 128,
    MAX_FILLERS = 1280,
    CONFIRMING_READINGS = 3,
};

struct point {
    unsigned fillers, reading_count;
    double readings[CONFIRMING_READINGS];
};

/* Start with {0}. */
struct curve {
    struct point points[MAX_CURVE_POINTS]; /* by fillers */
    size_t count;
};

struct step {
    unsigned foot, top;   /* the most fillers before the rise, and the fewest after it */
    double before, after; /* the cycles at each */
};

/* A full curve, or a full point, takes no more. */
void curve_add(struct curve *curve, unsigned fillers, double cycles);
double point_cycles(const struct point *point);

/* The fillers to time next, or 0 once no further reading would help. */
unsigned curve_next(const struct curve *curve);

/* False if the curve has no clear step. */
bool curve_step(const struct curve *curve, struct step *step);
