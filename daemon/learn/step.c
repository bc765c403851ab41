#include "learn/step.h"

#include <math.h>
#include <string.h>

enum {
    FEWEST_FILLERS = 4,
    /* A clear step is done within so many fillers. */
    WIDEST_STEP = 32,
    /* Evenly spaced points on each side of a step. */
    FLANK_POINTS = 8,
};

/* Of the cycles before the step. */
static const double LEAST_RISE = 0.2;
/* Of the rise: what still counts as level with the foot or the top. */
static const double LEVEL_SHARE = 0.05;
/* A step is this much steeper than the whole curve, even between the batch's distant points. */
static const double LEAST_STEEPNESS = 1.5;

static size_t place_of(const struct curve *curve, unsigned fillers)
{
    size_t place = 0;
    while (place < curve->count && curve->points[place].fillers < fillers)
        place++;
    return place;
}

static bool has_point(const struct curve *curve, unsigned fillers)
{
    size_t place = place_of(curve, fillers);
    return place < curve->count && curve->points[place].fillers == fillers;
}

void curve_add(struct curve *curve, unsigned fillers, double cycles)
{
    struct point *point = &curve->points[place_of(curve, fillers)];
    if (!has_point(curve, fillers)) {
        if (curve->count == MAX_CURVE_POINTS)
            return;
        memmove(point + 1, point, (curve->points + curve->count++ - point) * sizeof *point);
        *point = (struct point){.fillers = fillers};
    }
    if (point->reading_count < CONFIRMING_READINGS)
        point->readings[point->reading_count++] = cycles;
}

/* The median of three, and the lower of two. */
double point_cycles(const struct point *point)
{
    const double *readings = point->readings;
    if (point->reading_count == 1)
        return readings[0];
    double lower = fmin(readings[0], readings[1]), higher = fmax(readings[0], readings[1]);
    return point->reading_count == 2 ? lower : fmax(lower, fmin(higher, readings[2]));
}

/* The steepest part of a curve, as places in it. */
struct rise {
    size_t foot, top;
    double floor[MAX_CURVE_POINTS];
};

/* More fillers never take less time. So a point above a later one was disturbed, as by a sibling
 * that took half of the queue, and counts as level with that one. */
static void find_floor(const struct curve *curve, double *floor)
{
    double lowest = INFINITY;
    for (size_t i = curve->count; i-- > 0;)
        floor[i] = lowest = fmin(lowest, point_cycles(&curve->points[i]));
}

static void trim_level_ends(struct rise *rise)
{
    const double *floor = rise->floor;
    double low = floor[rise->foot], high = floor[rise->top], margin = LEVEL_SHARE * (high - low);
    while (floor[rise->top - 1] >= high - margin)
        rise->top--;
    while (floor[rise->foot + 1] <= low + margin)
        rise->foot++;
}

/* False unless it is high enough to be a step. */
static bool find_rise(const struct curve *curve, struct rise *rise)
{
    if (curve->count < 2)
        return false;
    const struct point *points = curve->points;
    const double *floor = rise->floor;
    size_t last = curve->count - 1, lowest = 0;
    find_floor(curve, rise->floor);
    double slope =
        LEAST_STEEPNESS * (floor[last] - floor[0]) / (points[last].fillers - points[0].fillers);
    double best = 0;
    rise->foot = rise->top = 0;
    for (size_t i = 1; i <= last; i++) {
        double gain =
            floor[i] - floor[lowest] - slope * (points[i].fillers - points[lowest].fillers);
        if (gain <= 0) {
            lowest = i;
        } else if (gain > best) {
            best = gain;
            rise->foot = lowest;
            rise->top = i;
        }
    }
    if (best == 0)
        return false;
    trim_level_ends(rise);
    return floor[rise->top] >= (1 + LEAST_RISE) * floor[rise->foot];
}

static unsigned next_of_batch(const struct curve *curve)
{
    for (unsigned fillers = MAX_FILLERS; fillers >= FEWEST_FILLERS; fillers = fillers * 3 / 4)
        if (!has_point(curve, fillers))
            return fillers;
    return 0;
}

/* Halfway from a point to the one after it, or 0 if they are neighbours. */
static unsigned halfway(const struct point *point)
{
    unsigned gap = point[1].fillers - point->fillers;
    return gap > 1 ? point->fillers + gap / 2 : 0;
}

static unsigned next_to_confirm(const struct curve *curve, const struct rise *rise)
{
    size_t places[] = {rise->foot, rise->top - 1, rise->top, rise->top + 1};
    for (size_t i = 0; i < sizeof places / sizeof *places; i++)
        if (places[i] < curve->count &&
            curve->points[places[i]].reading_count < CONFIRMING_READINGS)
            return curve->points[places[i]].fillers;
    return 0;
}

/* They draw the plot, and each beyond the step is a chance to catch a queue that was halved. */
static unsigned next_of_flanks(const struct curve *curve, unsigned top)
{
    unsigned spacing = (top + FLANK_POINTS - 1) / FLANK_POINTS;
    for (unsigned i = 1; i <= 2 * FLANK_POINTS && i * spacing <= MAX_FILLERS; i++)
        if (!has_point(curve, i * spacing))
            return i * spacing;
    return 0;
}

unsigned curve_next(const struct curve *curve)
{
    if (curve->count == MAX_CURVE_POINTS)
        return 0;
    struct rise rise;
    unsigned next = next_of_batch(curve);
    if (next || !find_rise(curve, &rise))
        return next;
    const struct point *foot = &curve->points[rise.foot], *top = &curve->points[rise.top];
    if ((next = halfway(top - 1)) || (next = halfway(foot)) ||
        (next = next_to_confirm(curve, &rise)))
        return next;
    return next_of_flanks(curve, top->fillers);
}

bool curve_step(const struct curve *curve, struct step *step)
{
    struct rise rise;
    if (!find_rise(curve, &rise) || rise.foot == 0 || rise.top == curve->count - 1 ||
        next_to_confirm(curve, &rise))
        return false;
    *step = (struct step){curve->points[rise.foot].fillers, curve->points[rise.top].fillers,
                          rise.floor[rise.foot], rise.floor[rise.top]};
    return step->top - step->foot <= WIDEST_STEP;
}
