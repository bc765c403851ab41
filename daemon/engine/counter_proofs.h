/* What a core's counters have shown of themselves on their mapping's `verify` snippets. A
 * hypervisor may open an event and never count it, and a mapping may name the wrong one. */
#pragma once

#include "engine/outcome.h"

/* Of one snippet. */
struct snippet_proof {
    int64_t due_ns; /* when it must be run: 0 at first, and never again once it has passed */
    struct counter_check *checks;
    size_t check_count;
};

/* Start with {0}. */
struct counter_proofs {
    /* Of the mapping, which a reload replaces. The address is only compared. */
    char mapping_hash[17];
    uintptr_t address;
    struct snippet_proof *snippets; /* one for each of the mapping's */
    size_t count;
};

/* Runs a snippet with all counters. The outcome starts empty. */
typedef void snippet_runner(void *context, const struct verification *snippet,
                            struct outcome *outcome);

/* Runs the snippets that are due, of those that expect something of a wanted counter. Cycles and
 * the validation counters are always wanted. */
void counter_proofs_update(struct counter_proofs *proofs, const struct mapping *mapping,
                           bool wants_all, snippet_runner *run, void *context);

/* The check that the counter failed, or NULL. */
const struct counter_check *counter_proofs_find_fault(const struct counter_proofs *proofs,
                                                      const char *counter);

/* Whether the counter has counted something, and rightly. */
bool counter_proofs_show_life(const struct counter_proofs *proofs, const char *counter);

/* Whether any counted nothing where it should have, as when a hypervisor filters events. */
bool counter_proofs_show_silence(const struct counter_proofs *proofs);

/* Leaves it empty. */
void counter_proofs_free(struct counter_proofs *proofs);
