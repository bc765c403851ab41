/* What one POST asked for: a job, which has one item, or a batch, which has any number. */
#pragma once

#include <stddef.h>

#include "queue/quotas.h"

enum {
    JOB_ID_LENGTH = 32,
    /* An item's job id is its batch's id, then its index in hex. */
    BATCH_ID_LENGTH = JOB_ID_LENGTH - 8,
    MAX_KEY_BYTES = 255,
    DIGEST_BYTES = 32,
};

enum submission_kind {
    SUBMISSION_MEASUREMENT,
    SUBMISSION_COMPARISON,
    SUBMISSION_BATCH,
    SUBMISSION_PREDICTION,
    SUBMISSION_PROBE,
    SUBMISSION_VERIFICATION,
    SUBMISSION_LEARNING,
};

enum submission_state {
    SUBMISSION_QUEUED,
    SUBMISSION_RUNNING,
    SUBMISSION_DONE,
    SUBMISSION_FAILED,
    SUBMISSION_CANCELLED,
};

/* As the API and the store spell them. Both end with NULL. */
extern const char *const submission_kind_names[], *const submission_state_names[];

struct item_counts {
    size_t total, finished;
    size_t failed, noisy, cancelled; /* among the finished */
    size_t retrying;                 /* unfinished, after an attempt */
    size_t ready;                    /* every item before this index has finished */
};

struct submission {
    int64_t number; /* in the store; 0 until it is there */
    char id[JOB_ID_LENGTH + 1];
    enum submission_kind kind;
    enum submission_state state;
    char user[MAX_USER_NAME + 1];
    int64_t created_ms, ended_ms; /* since 1970; 0 until it has ended */
    struct item_counts counts;
};

/* Lets a client repeat a POST without repeating the work. */
struct idempotency {
    const char *key; /* NULL for none */
    uint8_t digest[DIGEST_BYTES];
};

/* With a fresh id, and no items. */
struct submission submission_new(enum submission_kind kind, const struct user *user);

/* The place of a name in one of the lists above, or -1. The name may be NULL. */
int submission_find_name(const char *const *names, const char *name);

static inline bool submission_has_ended(const struct submission *submission)
{
    return submission->state >= SUBMISSION_DONE;
}
