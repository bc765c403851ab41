/* Which events a job counts, and how their readings become its figures. */
#pragma once

#include "engine/counter_proofs.h"
#include "mapping/mapping.h"
#include "request/request.h"
#include "worker/link.h"

/* A figure in the making: the sum of some of the listed events. */
struct tally {
    enum figure_kind kind;
    char *name;
    uint8_t weights[MAX_EVENTS]; /* how often each event is in the sum */
    char *obstacle;              /* why it cannot be counted, or NULL */
    bool is_disproved;
};

struct counters {
    struct wanted_events list;
    struct tally *tallies; /* the first is cycles */
    size_t tally_count;
    int pmu_failure;
    const struct mapping *mapping;       /* borrowed; may be NULL */
    const struct counter_proofs *proofs; /* borrowed; NULL to take every counter at its word */
    struct core_tables tables;
};

/* Checks the names of the request's own events. */
bool counters_check_events(const struct request *request, const struct mapping *mapping,
                           struct error *error);

/* Whether the core can count any of the events that the mapping names. */
bool counters_can_count(const struct mapping *mapping, int pmu_failure);

/* `pmu_failure` is the errno that keeps hardware events from counting on the core, or 0. */
void counters_plan(struct counters *counters, const struct request *request,
                   const struct mapping *mapping, const struct counter_proofs *proofs,
                   enum core_type core_type, int pmu_failure);
void counters_free(struct counters *counters);

/* Adds every figure but cycles to the result, or its reason to `unavailable`. */
void counters_conclude(const struct counters *counters, const struct work_result *work,
                       struct result *result);

/* Why cycles were not counted in any pass, or NULL if they were. */
const char *counters_cycles_obstacle(const struct counters *counters,
                                     const struct work_result *work);

/* The place of the cycle counter in a pass that counted it, or BY_TIMER. */
int counters_cycle_event(const struct counters *counters, const struct pass_result *pass);
