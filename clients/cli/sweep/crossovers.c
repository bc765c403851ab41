#include "sweep/crossovers.h"

#include <string.h>

#include "util/figures.h"

enum lead {
    LEAD_FIRST,
    LEAD_SECOND,
    LEAD_UNKNOWN,
};

/* The sides of a comparison have its verdict, which is for equal work. */
static enum lead lead_at(const struct point *first, const struct point *second)
{
    const json_t *comparison = first->job == second->job ? point_comparison(second) : NULL;
    if (comparison)
        return !has_text(comparison, "quality", "trusted")   ? LEAD_UNKNOWN
               : has_text(comparison, "verdict", "a_faster") ? LEAD_FIRST
               : has_text(comparison, "verdict", "b_faster") ? LEAD_SECOND
                                                             : LEAD_UNKNOWN;
    if (!first->is_trusted || !second->is_trusted || first->x != second->x)
        return LEAD_UNKNOWN;
    return first->high < second->low   ? LEAD_FIRST
           : second->high < first->low ? LEAD_SECOND
                                       : LEAD_UNKNOWN;
}

/* Hosts differ in their clocks, so fewer cycles need not be less time. */
static const char *lead_words(const struct series *const pair[2])
{
    return strcmp(pair[0]->host, pair[1]->host) == 0 ? "is faster" : "takes fewer cycles";
}

static json_t *describe_crossover(const char *name, const struct series *const pair[2],
                                  enum lead later, int64_t from, int64_t to)
{
    AUTO_FREE char *low = sweep_spell(from), *high = sweep_spell(to);
    return json_pack(
        "{so sI sI}", "sentence",
        json_sprintf("Crossover between %s=%s and %s=%s: %s %s before it, and %s after.", name, low,
                     name, high, pair[later == LEAD_FIRST]->name, lead_words(pair),
                     pair[later]->name),
        "from", (json_int_t)from, "to", (json_int_t)to);
}

static json_t *describe_absence(const struct series *const pair[2], enum lead lead, size_t decided)
{
    size_t count = pair[0]->count;
    if (lead == LEAD_UNKNOWN)
        return json_sprintf("No crossover was found: no point tells %s from %s.", pair[0]->name,
                            pair[1]->name);
    return json_sprintf("No crossover was found: %s %s than %s at %zu of %zu points%s.",
                        pair[lead]->name, lead_words(pair), pair[lead == LEAD_FIRST]->name, decided,
                        count, decided < count ? ", and the rest do not tell them apart" : "");
}

static void follow(const char *name, const struct series *const pair[2], json_t *found)
{
    size_t earlier = json_array_size(found), decided = 0;
    enum lead latest = LEAD_UNKNOWN;
    int64_t latest_x = 0;
    for (size_t i = 0; i < pair[0]->count && i < pair[1]->count; i++) {
        enum lead lead = lead_at(&pair[0]->points[i], &pair[1]->points[i]);
        int64_t x = pair[0]->points[i].x;
        if (lead == LEAD_UNKNOWN)
            continue;
        if (latest != LEAD_UNKNOWN && lead != latest)
            json_array_append_new(found, describe_crossover(name, pair, lead, latest_x, x));
        latest = lead;
        latest_x = x;
        decided++;
    }
    if (json_array_size(found) == earlier)
        json_array_append_new(
            found, json_pack("{so}", "sentence", describe_absence(pair, latest, decided)));
}

/* The sides of a comparison, or else lines that differ in one way only. */
static bool are_rivals(const struct sweep *sweep, const struct series *a, const struct series *b)
{
    int differences = (strcmp(a->host, b->host) != 0) + (strcmp(a->others, b->others) != 0);
    return *a->side ? differences == 0 : differences == 1 && sweep->count <= MAX_LINES;
}

json_t *crossovers_find(const struct sweep *sweep)
{
    json_t *found = json_array();
    const struct series *end = sweep->series + sweep->count;
    for (const struct series *a = sweep->series; a < end; a++)
        for (const struct series *b = a + 1; b < end; b++)
            if (are_rivals(sweep, a, b))
                follow(sweep_x_name(sweep), (const struct series *[]){a, b}, found);
    return found;
}
