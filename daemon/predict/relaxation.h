/* One thing that may hold code up, and the code's pace without it. */
#pragma once

#include "sim/code.h"
#include "sim/simulation.h"

enum relaxation_kind {
    RELAX_WIDTH,
    RELAX_FRONT_END,
    RELAX_PORTS,
    RELAX_UNIT,
    RELAX_LATENCY, /* of one mnemonic */
    RELAX_LOAD_LATENCY,
    RELAX_FORWARDING,
    RELAX_FAILED_FORWARDING,
    RELAX_STORE_COMMIT,
    RELAX_QUEUE,
};

struct relaxation {
    enum relaxation_kind kind;
    struct name what;
    unsigned subject; /* the ports, the unit, an instruction with the mnemonic, or the parameter */
    double share;     /* of the time that it could account for */
};

/* A width or a queue is doubled, and anything else costs nothing. */
double relaxation_simulate(const struct relaxation *relaxation, const struct sim_code *code,
                           const double *parameters);

size_t form_mnemonic_length(const char *form);
