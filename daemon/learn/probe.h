/* Times the parts of an x86-64 pipeline, with snippets that know nothing of the CPU. */
#pragma once

#include "learn/step.h"

enum part {
    PART_WIDTH,
    PART_REORDER_BUFFER,
    PART_LOAD_QUEUE,
    PART_STORE_QUEUE,
    PART_COUNT,
};

/* As a mapping's `pipeline` names them. It ends with NULL. */
extern const char *const part_names[];

enum probe_timing {
    TIMING_QUIET,
    TIMING_DISTURBED,
    TIMING_STOPPED, /* the probe must end now */
};

struct probe_timer {
    /* Times Intel assembly. An `unroll` of 0 leaves the choice open. */
    enum probe_timing (*time)(void *context, const char *assembly, unsigned unroll, double *cycles);
    void *context;
};

enum part_verdict {
    PART_FOUND,
    PART_SELDOM_QUIET,
    PART_NO_STEP,
    PART_HIDDEN, /* something else ran out first, at the foot of the step */
};

struct part_result {
    enum part_verdict verdict;
    int size, low, high;
    double sustained;   /* instructions per cycle, of the width */
    struct curve curve; /* of a queue */
    struct step step;   /* zero without one */
};

/* Returns false if the timer stopped it. */
bool probe_part(const struct probe_timer *timer, enum part part, struct part_result *result);

/* How to fill a queue. Each list has two instructions, which take turns. */
struct probed_queue {
    const char *const *fillers;
    /* Fillers that take the same registers, but no place in this queue; or NULL. */
    const char *const *controls;
    /* From the fewest fillers that stall to the queue's size. The reorder buffer then holds the
     * last slow operation as well, and the others are one short. */
    int offset;
    const char *lead; /* comes before the fillers, and after the slow operations on xmm0; or NULL */
};

/* As probe_part, for any queue. */
bool probe_queue(const struct probe_timer *timer, const struct probed_queue *queue,
                 struct part_result *result);
