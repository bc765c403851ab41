/* How the model has code timed. The daemon runs it on a core, and tests on a model of one. */
#pragma once

#include "arch/forms.h"
#include "base/error.h"
#include "mapping/port_map.h"
#include "measure/estimate.h"

enum purpose {
    PURPOSE_FORM,      /* a run that a result may show, so the request's options apply */
    PURPOSE_AUXILIARY, /* only its cycles are wanted */
    PURPOSE_PORTS,     /* its cycles, and the port counters if there are any */
};

/* Figures are for one copy of the form. */
struct timing {
    struct interval cycles;
    bool trusted;
    unsigned run;                        /* the timer's number for it */
    uint32_t counted;                    /* which of the port map's counters were read */
    double port_uops[MAX_PORT_COUNTERS]; /* by each of those */
};

/* What helpers and blockers were found to cost on one core. Start with {0}. */
struct cost_memory {
    struct remembered_cost *items;
    size_t count;
};

struct experiment_timer {
    /* Fails if the code does, and keeps the cause. */
    bool (*time)(void *context, const struct experiment *, enum purpose, struct timing *);
    /* Says that a figure rests on a run that was not trusted. */
    void (*doubt)(void *context, unsigned run);
    void *context;
    struct cost_memory *costs;
};

/* For a run that a figure rests on. */
bool experiment_time(const struct experiment_timer *timer, const struct experiment *experiment,
                     enum purpose purpose, struct timing *timing);

/* The same for code that many forms need. A recent, trusted figure is used again. */
bool experiment_recall(const struct experiment_timer *timer, const struct experiment *experiment,
                       double *cycles);

void cost_memory_free(struct cost_memory *costs);
