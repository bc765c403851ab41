/* For each of the model's parameters, the experiments that are aimed at it. */
#pragma once

#include "model/parameters.h"

enum {
    MAX_STUDIED = 4,
    MAX_TRIALS = 32,
};

/* Values to try, besides 0. With no step, each is twice the last. */
struct parameter_range {
    enum model_parameter parameter;
    double least, most, step;
};

struct trial {
    const char *text;
    unsigned loop_copies; /* of the text, in a loop of their own; 0 to repeat it as a snippet */
    unsigned alignment;   /* of that loop */
    bool is_straight;
};

/* Both lists end at a zero entry, or at their size. */
struct study {
    struct parameter_range ranges[MAX_STUDIED];
    struct trial trials[MAX_TRIALS];
    bool is_slight; /* its effect is smaller than what others must gain */
    bool is_slow;   /* to simulate, so its parameters are only tried one at a time */
};

/* Each may rest on those before it. The list ends with zeros. */
extern const struct study studies[];
