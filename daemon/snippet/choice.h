/* Which part of a module is measured: all of it, a marked region, a loop or a function. */
#pragma once

#include "snippet/annotations.h"
#include "snippet/flow.h"

enum choice_kind {
    CHOICE_REGION,
    CHOICE_LOOP,
    CHOICE_FUNCTION,
};

struct choice {
    char *name;     /* a region's own, or a loop's label; may be empty */
    char *function; /* demangled; NULL for a region, and where unknown */
    enum choice_kind kind;
    struct extent span;
    int first_line, last_line; /* 0 for code without lines */
    size_t instruction_count;

    /* Not of a region. */
    int entry; /* the block at which the function starts */
    int loop;  /* in the graph, or NO_LOOP */
    unsigned depth;
    double weight; /* how likely it is to do the function's work */
    bool is_main;  /* no loop of its function has more */
};

/* Choices are numbered from 1. Start with {0}. */
struct choices {
    struct choice *items;
    size_t count;
    bool offered; /* the user must choose, and each is described */
};

struct choice_query {
    const struct module *module;
    const struct flow_graph *graph;
    const struct markers *markers;
    const char *wanted; /* a number, a region's name, a label, a function or "main"; or NULL */
    bool wants_call;    /* of the whole function, in place of its loop */
};

/* Lists the marked regions or, with none, the loops, where a choice is wanted or needed. Then sets
 * `*chosen` to the one that is wanted, or to NULL for all of the code. If none is wanted, an only
 * region or an only loop in a function is chosen. Fails with "choose_region", "choose_loop",
 * "unknown_region" or "assembly_error". */
bool choices_make(struct choices *choices, const struct choice_query *query,
                  const struct choice **chosen, struct error *error);

/* Adds the function that starts at a block. */
const struct choice *choices_add_function(struct choices *choices, const struct module *module,
                                          const struct flow_graph *graph, int entry);

void choices_free(struct choices *choices);
