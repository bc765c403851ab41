/* The runs of generated code that one job has made. An experiment that was trusted is not run
 * again, so a form can be measured again until all that its figures rest on has met a quiet core.
 */
#pragma once

#include "engine/run.h"

/* The best attempt at one experiment. Figures are for one copy of the form. */
struct cached_run {
    struct reading reading; /* with its program */
    enum purpose purpose;
    unsigned copies;
    unsigned inherent_doubts; /* attempts that were doubted on a quiet core */
};

struct experiment_cache {
    struct measurer *measurer;
    struct run_options options; /* of the job, with the patience for each run */
    struct failure *failure;
    struct cached_run *items;
    size_t count;
    int doubted;          /* the run that makes the result noisy, or -1 */
    bool ports_disturbed; /* a run that ports rest on shared the core */
    int failed;           /* set once one has */
    int64_t end_ns;
};

struct experiment_timer experiment_cache_timer(struct experiment_cache *cache);

/* Whether another attempt at it might be trusted. */
bool run_can_improve(const struct cached_run *run);

void experiment_cache_free(struct experiment_cache *cache);
