/* A loop or a function that runs as it was compiled. Two runs of it differ only in how many trips
 * or calls they make, so their difference is the cost of those. */
#pragma once

#include "loop/block_copy.h"
#include "loop/trip_count.h"
#include "measure/plan.h"
#include "snippet/snippet.h"

enum bound {
    BOUND_BY_VALUE,     /* one that the loop reads is set at its start */
    BOUND_BY_COUNTDOWN, /* which is added to a copy of the loop */
    BOUND_BY_CALLS,
};

struct native {
    struct target target;
    int function;   /* its first block */
    bool *measured; /* for each block: those of the loop or function, and all that they call */
    int *counters;  /* likewise: its counter when blocks are counted, or NO_COUNTER */
    unsigned counter_count;
    struct initial_state analysis; /* of the measured code alone */
    struct fixup *strays;          /* relative operands that led nowhere; `origin` is the start */
    size_t stray_count;
    uint32_t carried; /* registers that go on along a chain */

    /* The way in which it is run. If that fails, the next is tried. */
    unsigned attempt;
    bool *prologue; /* for each block: those on the way from the start to the loop */
    struct finding finding;
    enum bound bound;
    bool ignores_exits;
    uint32_t own_trips; /* that a dry run made before it ignored any exit */
    struct trip_count counts[2];
    uint32_t counted_trips[2]; /* of a loop, once it has really run */
    struct initial_state state;
    struct scratch_words scratch;
    struct window refreshed[MAX_REGIONS];

    /* The code that was last built. */
    struct rewriter rewriter;
    struct prepared_run runs[2];
    unsigned caller_instructions; /* that make each call, and set its arguments */
    bool is_counting;
    bool is_moved; /* the loop is a copy, with longer branches */
};

/* What to run natively. All of it must outlive the result. */
struct native_options {
    const struct module *module;
    const struct flow_graph *graph;
    const struct requested_state *requested;
    int function, loop; /* NO_LOOP for a call of the function */
};

/* Fails with "assembly_error" or "invalid_code". Free the result either way. */
bool native_open(struct native **native, const struct native_options *options, struct error *error);

/* Aims relative operands that lead nowhere at scratch. It does so in the module itself, so that a
 * dry run sees what will run. */
void native_aim_stray_operands(struct native *native, struct module *module);

/* Finds the first way to run it, or after that the next. Without one it returns false, and sets the
 * error if the first is lacking. */
bool native_find_strategy(struct native *native, struct code setup, struct error *error);

/* The trips or calls by which the two runs differ. */
static inline uint32_t native_passes(const struct native *native)
{
    return native->counted_trips[1] ? native->counted_trips[1] - native->counted_trips[0]
                                    : native->counts[1].trips - native->counts[0].trips;
}

/* Whether the loop is kept going where its own data or its outer loop would end it. Its trips then
 * lack the cost of ending, and may take other paths. */
static inline bool native_is_forced(const struct native *native)
{
    const struct target *target = &native->target;
    return native->ignores_exits && native->own_trips < STEADY_TRIPS && target->loop != NO_LOOP &&
           (target->graph->loops[target->loop].depth > 1 ||
            (target->is_called && target->requested->region_count));
}

/* Names what differs from the code as it was sent. */
void native_describe(const struct native *native, struct notes *changes, struct notes *warnings);

/* How the loop moves through its data. */
struct streams native_streams(const struct native *native);

void native_free(struct native *native);
