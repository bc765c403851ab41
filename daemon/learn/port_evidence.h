/* The times of a form alone and among blockers, and how well some ports would explain them. */
#pragma once

#include "learn/learner.h"
#include "model/port_load.h"

/* For one copy of the form. */
struct observation {
    int set; /* whose blocker ran with it, or NO_SET */
    double cycles;
    double least_cycles; /* that the width and the copies' dependencies allow */
    struct port_load others;
};

/* Start with the first two. */
struct form_evidence {
    struct learner *learner;
    struct learnt_form *form;
    unsigned count;
    struct observation items[MAX_MODEL_PORT_SETS + 1];
};

/* With NO_SET, the form alone. Each is timed once, and gives NULL if it cannot be. */
const struct observation *evidence_observe(struct form_evidence *evidence, int set);

/* Ports for the form's uops. `stalls` says that something else holds it to its throughput. */
struct port_guess {
    struct port_load load;
    bool stalls;
};

/* Measured over expected, less 1, but as a logarithm. */
double observation_error(const struct form_evidence *evidence,
                         const struct observation *observation, const struct port_guess *guess);

/* Summed over all observations. It is 0 if they all fit. */
double evidence_misfit(const struct form_evidence *evidence, const struct port_guess *guess);
