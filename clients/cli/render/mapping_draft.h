/* A new mapping file, from what a daemon has found out about its cores. */
#pragma once

#include "base/json.h"

/* One design of core. All of it is borrowed. */
struct core_design {
    const char *name;
    const json_t *identity;
    json_t *probe;          /* a probe's result */
    const json_t *events;   /* the list that libpfm offers for it; may be NULL */
    const char *llvm_model; /* may be NULL */
};

/* Each prints one entry of `counter_sets` or of `cpus`. */
void print_draft_counter_set(const struct core_design *design);
void print_draft_cpu(const struct core_design *design);
