/* The cycles that one of many independent copies of a form takes. */
#pragma once

#include "forms/experiment_timer.h"

struct throughput {
    struct timing best;
    struct timing plain; /* with implicit dependencies left, and so the fewest other instructions */
    bool upper_bound;    /* other instructions, or a dependency, may have taken some of the time */
    bool plain_is_pure;  /* it ran nothing but the form */
};

bool throughput_measure(const struct experiment_timer *timer, const char *form,
                        struct throughput *throughput);
