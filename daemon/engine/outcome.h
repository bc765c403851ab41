/* How a job ended: with a result, or with a failure. */
#pragma once

#include "arch/identity.h"
#include "base/notes.h"
#include "engine/equal_work.h"
#include "engine/inferred_uops.h"
#include "forms/latency.h"
#include "forms/ports.h"
#include "learn/probe.h"
#include "mapping/mapping.h"
#include "measure/modes.h"
#include "measure/ratio.h"

enum figure_kind {
    FIGURE_CYCLES,
    FIGURE_INSTRUCTIONS,
    FIGURE_UOPS,
    FIGURE_RESOURCE,
    FIGURE_GROUP,
    FIGURE_VALIDATION,
    FIGURE_EVENT,
};

/* A counted figure. */
struct figure {
    enum figure_kind kind;
    char *name;
    bool measured; /* if not, `unavailable` says why */
    struct interval interval;
};

/* What the result of an instruction form adds. */
struct form_result {
    char name[FORM_NAME_BYTES];
    bool is_latency; /* the result's cycles; otherwise they are its inverse throughput */
    bool has_cycles, upper_bound;
    unsigned copies; /* of the form, in the program */
    struct latencies latencies;
    struct port_finding ports;
    char *port_prefix;             /* NULL unless ports were found */
    struct inferred_uops inferred; /* in place of `ports`, where the core has a model */
    bool has_inferred_count;
};

struct result {
    struct interval cycles;
    struct scatter scatter; /* behind `cycles`; empty where they come from several runs */
    bool cycles_counted;
    struct interval timed_cycles; /* of the same rounds, where they were counted; else zero */
    struct interval stale_cycles; /* of a call on unchanging data, where that differs; else zero */
    enum doubt doubt;             /* of the first pass that has one */
    struct figure *figures;
    size_t figure_count;
    struct notes unavailable;
    bool straight;
    uint32_t unroll, passes, clean_rounds;
    uint64_t rounds;
    double ticks_per_cycle, fixed_share; /* as in an estimate */
    struct mode modes[MAX_MODES];        /* the typical one first; none if there is only one */
    unsigned mode_count;
    struct form_result *form; /* NULL for a snippet */
};

/* Zero, or -1 for `offset`, where not known. */
struct failure {
    struct error error;
    int signal;
    bool has_address;
    uint64_t address;
    int64_t offset;
};

struct origin {
    int core;
    struct cpu_identity identity;
    char *mapping; /* NULL where none matched */
    char mapping_hash[17];
};

enum counter_verdict {
    COUNTER_OK,
    COUNTER_UNSURE, /* the count misses, but its interval does not */
    COUNTER_WRONG,
    COUNTER_UNCOUNTED, /* for want of a PMU */
    COUNTER_UNCHECKED,
};

/* What one of a mapping's `verify` snippets showed of one counter. */
struct counter_check {
    char *counter, *snippet; /* by name; the snippet is NULL where there was none */
    enum counter_verdict verdict;
    char *detail;
    bool is_counted;
    double count;
};

struct learnt_model {
    char *name;
    struct buffer text;
    size_t form_count, class_count;
    unsigned experiments, seconds;
};

struct outcome {
    bool succeeded;
    bool is_calibrated;     /* every canary's rate was believed as it began */
    unsigned core_ms;       /* for which it had the core */
    bool awaits_prediction; /* if the item succeeds */
    struct program program;
    struct origin origin;
    struct notes warnings;
    struct result result;
    struct failure failure;
    struct outcome *sides; /* of a comparison: a and b. Only `succeeded` is set beside them. */
    struct ratio ratio;
    struct equal_work work;
    bool is_checked; /* for mismatches, as two calls with the same arguments are */
    struct notes mismatches;
    struct part_result *parts;      /* of a probe: one for each part */
    struct calibration calibration; /* of a probe */
    struct counter_check *checks;   /* of a verification */
    size_t check_count;
    struct learnt_model *learnt;
};

void counter_check_free(struct counter_check *check);

/* Whether its job was cancelled, or the daemon stopped. */
bool outcome_was_cut_short(const struct outcome *outcome);

void result_free(struct result *result);
void outcome_free(struct outcome *outcome);
#define AUTO_OUTCOME __attribute__((cleanup(outcome_free)))
