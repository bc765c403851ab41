/* A sweep's jobs, as points on lines. The first parameter that varies runs along each line. There
 * is a line for each host, side of a comparison, and combination of the other parameters. */
#pragma once

#include "base/json.h"

#define AUTO_SWEEP __attribute__((cleanup(sweep_free)))

struct point {
    const json_t *job;
    const json_t *result; /* the job's, or its side's; NULL if it failed */
    size_t order;         /* of its job */
    int64_t x;
    double value, low, high; /* of the figure that is plotted; NAN if it failed */
    bool is_trusted;
};

struct series {
    char *name;       /* empty for an only one */
    const char *host; /* these three make the name, and each may be empty */
    const char *side;
    char *others;
    struct point *points; /* by x */
    size_t count;
};

/* It borrows the jobs. */
struct sweep {
    const json_t *jobs;
    json_t *names; /* of the parameters that vary; at least one */
    struct series *series;
    size_t count;
    bool is_per_element;
};

/* Whether the jobs have parameters, and their requests differ in nothing else. */
bool sweep_is_made_of(const json_t *jobs);
struct sweep sweep_of(const json_t *jobs);
void sweep_free(struct sweep *sweep);

/* Such as "cycles per element". The caller frees it. */
char *sweep_figure_name(const struct sweep *sweep);
const char *sweep_x_name(const struct sweep *sweep);
/* As --set takes it, such as 4K. The caller frees it. */
char *sweep_spell(int64_t value);

int64_t job_parameter(const json_t *job, const char *name);
/* That of its job: trusted, noisy, predicted, or the state of a job without a result. */
const char *point_quality(const struct point *point);
/* The comparison's result, if this is its point for B; or NULL. */
const json_t *point_comparison(const struct point *point);
