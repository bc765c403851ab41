/* Stored jobs and batches, as the API shows them. The caller owns each document. */
#pragma once

#include "base/json.h"
#include "queue/queue.h"

/* Only a user's own, unless that is an administrator: another's is "not_found" like any unknown id.
 * A job may be an item of a batch, and `index` is then its place there. */
bool history_find_job(struct store *store, const struct user *user, const char *id,
                      struct submission *submission, size_t *index, struct error *error);
bool history_find_batch(struct store *store, const struct user *user, const char *id,
                        struct submission *submission, struct error *error);

/* Each as it stands now, or NULL. A job for a client goes through job_text.h, which costs less. */
json_t *history_job(struct store *store, struct queue *queue, const struct submission *submission,
                    size_t index, struct error *error);
json_t *history_batch(struct store *store, const struct submission *submission,
                      struct error *error);

/* The texts may be NULL for any. */
struct filter {
    bool batches; /* or else jobs, without the items of batches */
    const char *user, *label, *state;
    const char *search;         /* part of a label, in any ASCII letter case */
    int64_t since_ms, until_ms; /* the first is included, and the second is not */
    int64_t before;             /* a submission's number */
};

/* Fills in up to `*count` submissions, newest first, and says how many. */
bool history_list(struct store *store, const struct filter *filter, struct submission *submissions,
                  size_t *count, struct error *error);
