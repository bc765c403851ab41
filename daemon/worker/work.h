/* One command in a worker, from its arrival to its reply. It advances a step at a time, so that it
 * can be paused in between. */
#pragma once

#include "base/buffer.h"
#include "pmu/split_cache.h"
#include "worker/runner_process.h"

struct work {
    struct work_command command;
    void *image;
    int files[MAX_WORK_FILES];
    uint32_t file_count;

    struct runner runner; /* once it has started; the caller ends it */
    struct allowance allowance;
    int64_t end_ns, paused_ns; /* of sampling; when it was paused, or 0 */
    struct passes passes;
    struct counter_group group; /* of the pass under way */

    struct work_reply reply;
    struct buffer reports; /* which follow the reply */
};

enum reception {
    RECEIVED_COMMAND,
    RECEIVED_CANCEL,
    RECEIVED_NOTHING, /* the link has closed, or makes no sense */
};

/* Free the work either way. */
enum reception work_receive(struct work *work, int link);
void work_free(struct work *work);

/* The counters of the worker's core. */
struct core_counters {
    struct core_pmu pmu;
    struct split_cache splits;
};

/* These three return whether the work goes on. Otherwise its reply is complete. */
bool work_start(struct work *work, struct runner runner, struct core_counters *counters);
bool work_advance(struct work *work, struct core_counters *counters, int64_t until_ns);
bool work_fail(struct work *work, enum work_outcome outcome, int detail);

void work_pause(struct work *work);
/* Accepts work that is not paused. */
void work_resume(struct work *work);

void work_send_reply(const struct work *work, int link);
