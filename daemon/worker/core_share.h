/* Whose run has the core. No I/O: the caller gives the time.
 *
 * Users share the core's time equally, and one who has had little of it lately goes first. A user's
 * own time is shared in the same way between single jobs, batch items and runs that prove long. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/queue.h>

#include "worker/messages.h"

enum {
    /* A run is not paused sooner, so that pauses spoil few of its samples. */
    SLICE_MS = 10
};

enum run_class {
    RUN_OF_JOB,
    RUN_OF_ITEM,
    RUN_LONG,
    RUN_CLASS_COUNT,
};

/* The core time of one user, from an arbitrary start. */
struct time_account {
    uint64_t user;
    unsigned claim_count;
    int64_t total_ns, class_ns[RUN_CLASS_COUNT];
};

/* A run that wants the core. */
struct claim {
    enum run_class class;
    uint32_t memory_bytes; /* which it holds once it has started */
    bool has_started;
    int64_t used_ns;
    struct time_account *account;
    TAILQ_ENTRY(claim) neighbours;
};

struct core_share {
    TAILQ_HEAD(, claim) claims; /* in the order in which they began to wait */
    struct time_account accounts[2 * MAX_LINKS];
    int64_t leading_ns; /* the highest total */
    int64_t charged_ns; /* up to when the accounts are complete */
    struct claim *running;
    int64_t running_since_ns;
    struct claim ended; /* the latest to end, whose job or batch probably has more runs */
    int64_t idle_until_ns;
    bool is_idling; /* for the next of those */
};

void core_share_init(struct core_share *share);

/* The claim needs its class and memory, and zeros. There may be MAX_LINKS at a time. */
void core_share_add(struct core_share *share, struct claim *claim, uint64_t user, int64_t now_ns);
void core_share_remove(struct core_share *share, struct claim *claim, int64_t now_ns);

/* The chosen claim could not start before now, which is not held against it. */
void core_share_restart(struct core_share *share, int64_t now_ns);

/* The claim that has the core from now on. If that is NULL and `is_idling` is set, ask again at
 * `idle_until_ns`, or when a claim is added. */
struct claim *core_share_choose(struct core_share *share, int64_t now_ns);
