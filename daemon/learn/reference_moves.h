/* The plain loads and stores, whose ports stand for those of all forms of their width. */
#pragma once

#include "learn/learner.h"

struct reference_move {
    unsigned vector_bits;
    const char *load, *store;
};

/* It ends with zeros. */
extern const struct reference_move reference_moves[];

/* The first of that width that the core has, or else that of the general registers. */
const struct reference_move *reference_move_for(const struct learner *learner,
                                                unsigned vector_bits);
