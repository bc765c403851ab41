/* Finds the uops, on sets of ports that are known, that explain a form's times. */
#pragma once

#include "learn/port_evidence.h"

/* How many of a form's uops are on each set, besides its load and its store. */
struct uop_counts {
    uint8_t of_set[MAX_MODEL_PORT_SETS];
    bool stalls;
};

struct uop_counts uop_counts_of(const struct form_class *class);
/* The sets that do not fit in the class are left out. */
void uop_counts_apply(const struct uop_counts *counts, struct form_class *class);

/* Lower is better. It is the misfit, and a little for each assumption. */
double uop_counts_cost(const struct form_evidence *evidence, const struct uop_counts *counts);

/* Whether they explain the timings so far well enough to be certain. */
bool uop_counts_fit(const struct form_evidence *evidence, const struct uop_counts *counts);

/* Times the form alone and beside the blockers of just these sets, and says whether that fits. */
bool uop_counts_confirm(struct form_evidence *evidence, const struct uop_counts *counts);

/* Times the form beside every blocker that suits it. */
struct uop_counts uop_counts_search(struct form_evidence *evidence, bool may_stall);

/* Whether it has a uop besides a load and a store, for certain. */
bool form_must_compute(const struct learnt_form *form);
