/* What passes between a worker and its runner. The worker reads only a report's size; the server
 * checks the rest, since the snippet could have written any of it. */
#pragma once

#include "measure/call_plan.h"
#include "measure/samples.h"

/* The runner's descriptors. It makes the last itself. */
enum {
    RUNNER_CHANNEL_FD = 0,
    RUNNER_IMAGE_FD = 1,
    RUNNER_POOL_FD = 2, /* pages that can be mapped at several addresses */
};

/* What a runner's program is started with. */
enum runner_need {
    NEEDS_C_LIBRARY = 1,
    NEEDS_CXX_LIBRARY = 2,
    NEEDS_PROFILING = 4,
};

/* Sent once, before any snippet exists. */
struct runner_greeting {
    int32_t setup_errno; /* 0 when confined and ready */
};

/* Before the first pass, each of the job's files comes as a read-only descriptor, with a message of
 * this size. */
enum {
    FILE_MESSAGE_SIZE = 1
};

/* Starts a pass. With events, the group leader's descriptor comes along. */
struct pass_command {
    uint64_t patience_ns, limit_ns; /* it goes on to the second while rounds are clean */
    uint32_t event_count;
    int32_t cycle_event; /* or BY_TIMER */
};

enum report_kind {
    REPORT_SAMPLES = 1,
    REPORT_SIGNAL,
    REPORT_MEMORY_LIMIT,
    REPORT_UNMAPPED, /* the region at `address` */
    REPORT_COUNTS,
    REPORT_INSPECTION,
    REPORT_UNDEFINED, /* the function that is to be called */
};

enum {
    MAX_TOUCHED_BYTES = 16 * 1024 * 1024,
    MAX_COUNTERS = 750,
};

/* How often each counted block ran in the two loops, over all their repeats. */
struct block_counts {
    uint64_t repeats;
    uint64_t once[MAX_COUNTERS], twice[MAX_COUNTERS];
};

struct report {
    uint32_t kind;
    int32_t signal, signal_code, system_call;
    uint64_t address, program_counter;
    uint64_t touched_bytes;
    uint32_t counters_lost;        /* the group stopped counting; `samples` has timings only */
    uint32_t faster_copies;        /* unless 0, a loop of so few seemed faster for each */
    double best_rates[RATE_COUNT]; /* of a plan that calibrates */
    struct call_fault call_fault;
    union {
        struct samples samples; /* sent only as far as it is in use */
        struct block_counts counts;
        struct call_inspection inspection;
    };
};

#define COUNTS_REPORT_SIZE (offsetof(struct report, counts) + sizeof(struct block_counts))
#define INSPECTION_REPORT_SIZE \
    (offsetof(struct report, inspection) + sizeof(struct call_inspection))
/* A report of this size or less has no rounds, and is the runner's last. */
#define EMPTY_REPORT_SIZE offsetof(struct report, samples.rounds)
