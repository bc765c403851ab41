/* What the mapping files say about one CPU, with its counter set resolved and encoded. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "arch/canary.h"
#include "arch/identity.h"
#include "conf/match.h"
#include "mapping/port_map.h"
#include "pmu/encode.h"

struct counter_list {
    struct counter *items; /* in file order, inherited entries first */
    size_t count;
};

/* A name that stands for other names. */
struct name_group {
    char *name;
    char **members;
    size_t member_count;
};

enum {
    MAX_COPIED_INSTRUCTIONS = 1024,
    WIDEST_CORE = 64,
    LARGEST_QUEUE = 65535,
};

/* In the order of a list of rates. */
#define RATE_KEYS                                                                           \
    "loads_per_cycle", "stores_per_cycle", "integer_ops_per_cycle", "vector_ops_per_cycle", \
        "mixed_ops_per_cycle", "nops_per_cycle"

/* Zero where the mapping gives no figure. */
struct calibration {
    double rates[RATE_COUNT];
    double multiply_latency;
    unsigned straight_instructions; /* in the shorter of `duplicate`'s two lines */
    unsigned loop_instructions;     /* in the shorter of `loop`'s two loops */
};

/* Zero where the mapping gives no figure. */
struct pipeline {
    unsigned width, reorder_buffer, load_queue, store_queue;
};

/* What one pass through a verification snippet must count. */
struct expectation {
    char *counter; /* cycles, instructions, uops, or a resource, group or validation counter */
    double low, high;
};

struct verification {
    char *name;
    char *assembly;
    struct expectation *expectations;
    size_t expectation_count;
};

/* What is counted as one uop. */
enum uops_domain {
    UOPS_UNSTATED,
    UOPS_FUSED,   /* an operation with its load or store, and a comparison with its branch */
    UOPS_UNFUSED, /* each of those parts by itself */
};

/* As mapping files spell them, in that order. The first and the last are NULL. */
extern const char *const uops_domain_names[];

/* Counters, groups, verifications and `pmu` are shared by the CPUs that use one set. */
struct mapping {
    char *name;
    char *file;
    int line;
    char hash[17]; /* of all that follows; the same however the files were spelt */
    struct cpu_match *matches;
    size_t match_count;
    char *counter_set; /* this and the next four are NULL where absent */
    char *pmu;
    char *hybrid_pmu;
    char *llvm_model;
    char *own_model_unit; /* the first CPU to name a unit owns the model that has it */
    struct counter cycles, instructions, uops; /* no events where absent; cycles has at most one */
    enum uops_domain uops_domain, model_uops_domain; /* of the counter, and of LLVM's model */
    struct counter_list resources;
    struct counter_list validation;
    struct name_group *groups; /* flattened: each member is a resource, listed once */
    size_t group_count;
    struct name_group *model_units;
    size_t model_unit_count;
    struct verification *verifications;
    size_t verification_count;
    struct calibration calibration;
    struct pipeline pipeline;
    struct port_map ports;
};

/* The mapping may be NULL. */
static inline struct core_tables mapping_tables(const struct mapping *mapping, enum core_type type)
{
    return (struct core_tables){mapping ? mapping->pmu : NULL, mapping ? mapping->hybrid_pmu : NULL,
                                type != CORE_TYPE_UNIFORM};
}

/* Sets `hash`. */
void mapping_compute_hash(struct mapping *mapping);
