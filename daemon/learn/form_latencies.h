/* The latencies of a form's class, from a chain for each pair of its operands. */
#pragma once

#include "learn/learner.h"

/* No instruction that executes takes under a cycle. One that seems to was done by renaming, or does
 * not wait for that input. */
#define SHORTEST_EXECUTED 0.8

/* The form has its throughput. */
void learn_latencies(struct learner *learner, struct learnt_form *form);

void form_class_eliminate(struct form_class *class);
