/* A request's prediction, and its figures by name, as they are compared with a measurement's. */
#pragma once

#include "forms/latency.h"
#include "predict/block.h"

/* Code, and how many copies of the subject it holds. */
struct repeated_block {
    const struct block *block;
    unsigned copies;
};

struct predicted {
    double cycles; /* NAN for a form that has none */
    struct repeated_block shown;
    struct repeated_block counted; /* for uops and resources; most often the same */

    /* Only of an instruction form. */
    const char *form;
    bool is_latency, upper_bound;
    struct latencies latencies;
};

enum figure_group {
    GROUP_CYCLES,
    GROUP_UOPS,
    GROUP_RESOURCE,
    GROUP_LATENCY, /* named as "latency op1 -> op2" */
};

struct named_figure {
    enum figure_group group;
    char *name;
    struct interval interval; /* NAN where there is none */
    bool is_bound;
};

/* Start with {0}. */
struct named_figures {
    struct named_figure *items;
    size_t count;
};

#define AUTO_FIGURES __attribute__((cleanup(named_figures_free)))

struct named_figures predicted_figures(const struct predicted *predicted);

/* Whether the CPU's counter may count as one uop what the model counts as two, so that the model's
 * count is only an upper bound of the counter's. */
bool predicted_uops_are_bound(const struct predicted *predicted);

/* Whether a load may read what was stored, which the model was not told to assume. */
bool predicted_may_miss_aliasing(const struct predicted *predicted);

/* Copies the name. */
void named_figures_add(struct named_figures *figures, struct named_figure figure);
void named_figures_add_latency(struct named_figures *figures, const char *from, const char *to,
                               struct interval cycles, bool is_bound);
void named_figures_free(struct named_figures *figures);
