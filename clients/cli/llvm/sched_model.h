/* Writes one of uopd's models as a scheduling model for LLVM's X86 target. */
#pragma once

#include <stdio.h>

#include "base/json.h"

/* All of it is borrowed. */
struct sched_model {
    const json_t *model;
    json_t *costs;      /* from opcode_costs */
    json_t *classes;    /* from classes_name */
    const char *prefix; /* of every name that it defines */
};

void sched_model_write(FILE *file, const struct sched_model *sched);

/* The machine model, and within the `let` that it opens, its resources. */
void sched_machine_write(FILE *file, const struct sched_model *sched);
/* The name of the resource for a port set, or a unit in a class's `busy`. It is interned. */
const char *sched_resource_name(const struct sched_model *sched, const char *name);

/* The CPU's entry for X86PfmCounters.td. */
void pfm_counters_write(FILE *file, const struct sched_model *sched, const json_t *mapping);
