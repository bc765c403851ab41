/* Who asks for work, and what the administrator allows each of them. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    MAX_USER_NAME = 64
};

struct user {
    char name[MAX_USER_NAME + 1]; /* printable UTF-8; jobs and tokens belong to a name */
    bool is_admin;
};

/* Each field can be set in uopd.yaml. */
struct quotas {
    /* For one request. Each can only be lowered, since its default is what the daemon is built for.
     */
    uint32_t budget_ms, batch_items;
    /* For one user at one time. */
    uint32_t queued_jobs, queued_batches, queued_items, connections, file_megabytes;
    /* Ended work is removed, oldest first, beyond either. 0 turns one off. */
    double keep_days;
    uint32_t keep_megabytes;
};

#define DEFAULT_QUOTAS                        \
    ((struct quotas){.budget_ms = 60000,      \
                     .batch_items = 500000,   \
                     .queued_jobs = 1000,     \
                     .queued_batches = 100,   \
                     .queued_items = 2000000, \
                     .connections = 256,      \
                     .file_megabytes = 5000,  \
                     .keep_days = 365,        \
                     .keep_megabytes = 20000})
