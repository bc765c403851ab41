/* What the server and a worker say to each other. Over the worker's control socket, the server
 * sends a stream socket for each of its threads: a link, which carries one command at a time. Both
 * ends are the same program, so the messages are plain structures. */
#pragma once

#include "arch/identity.h"
#include "measure/report.h"
#include "pmu/passes.h"

_Static_assert((int)GROUP_CAPACITY == (int)MAX_GROUP_EVENTS, "a round holds a whole group");

enum {
    MAX_LINKS = 32,
    MAX_WORK_MEMORY = 1536 << 20,
    MAX_WORK_IMAGE = 288 << 20, /* with the payload of a call */
    MAX_WORK_FILES = 32,
    MAX_BUDGET_MS = 60000,
    /* How long a job waits for another daemon to finish with the core. */
    CORE_WAIT_SECONDS = 2 * MAX_BUDGET_MS / 1000 + 30,
};

/* From a worker, first on its control socket. */
struct worker_greeting {
    struct cpu_identity identity;
    int32_t pmu_failure; /* the errno of trying to count cycles, or 0 */
};

/* From the server; the image follows, then a byte with a descriptor for each file. The worker
 * passes both on unread. A command with no budget only ends the one before, if that still runs. */
struct work_command {
    uint32_t budget_ms;
    uint32_t patience_ms; /* when the runner stops sampling, if sooner and not 0 */
    uint32_t stretch;     /* how many times that it may go on while rounds are clean, or 0 */
    uint32_t needs;       /* a mask of enum runner_need */
    uint32_t image_size;
    uint32_t file_count;
    uint32_t memory_bytes; /* that the runner maps before the snippet runs */
    struct wanted_events events;
    uint64_t user;    /* a hash of the name, for sharing the core */
    uint32_t is_item; /* of a batch */
};

enum work_outcome {
    WORK_REPORTED,
    WORK_TIMED_OUT,
    WORK_RUNNER_DIED, /* `detail` is its wait status */
    WORK_UNCONFINED,  /* this and the rest: `detail` is an errno */
    WORK_NOT_STARTED,
    WORK_CORE_BUSY,
};

/* From the worker; `pass_count` of struct pass_reply follow, each with its report. */
struct work_reply {
    uint32_t outcome;
    int32_t detail;
    uint32_t pass_count;
    int64_t core_ns; /* for which it had the core */
    int32_t event_failures[MAX_EVENTS];
};

struct pass_reply {
    struct pass_events events;
    uint32_t report_size;
};
