/* From how much a form delayed each blocker, to the sets of ports that its uops can use. No I/O. */
#pragma once

#include <stdbool.h>

#include "mapping/port_map.h"

enum {
    MAX_PORT_SETS = 2 * MAX_BLOCKERS
};

/* What one blocker showed. */
struct blockage {
    uint64_t ports, partner;
    double uops;       /* of the form, that had to wait for those ports */
    double uop_cycles; /* that each of them takes, spread over the set */
    bool in_memory;    /* a load or a store, which can share a slot with another uop */
    bool fills_width;  /* the pipeline is no wider than the set, so `uops` shows nothing */
};

struct port_evidence {
    struct blockage blockages[MAX_BLOCKERS];
    size_t count;
    double throughput;
    double slot_cycles;  /* of the whole form, as the pipeline's width allows; 0 if unknown */
    int computing_slots; /* those that are not a store's; negative if unknown */
    bool loads;
    bool computes; /* a uop has been found by blocking, besides loads and stores */
};

struct port_set {
    uint64_t ports;
    unsigned uops;
    double uop_cycles;
};

struct port_usage {
    struct port_set sets[MAX_PORT_SETS]; /* in the order of their names */
    size_t count;
    double bound; /* the inverse throughput that they, and the pipeline's width, would allow */
    bool explains_throughput;
    bool has_guess; /* a slot beside other uops was taken for one, and may need no port */
};

void port_fit(const struct port_evidence *evidence, struct port_usage *usage);
