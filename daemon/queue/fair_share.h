/* Whose work gets the next free slot. Users take turns. Of a user's work, single jobs go first, and
 * batches take turns item by item. The workers then share out each core's time. No lock and no I/O.
 */
#pragma once

#include <sys/queue.h>

#include "engine/retry.h"
#include "queue/attempt_buffer.h"

/* A submission that has not ended. */
struct open_submission {
    struct submission submission;
    struct noise_account noise;
    struct attempt_buffer buffer;
    struct user_share *share;
    TAILQ_ENTRY(open_submission) neighbours;
};

/* Start with fair_share_init. */
struct fair_share {
    TAILQ_HEAD(, user_share) user_shares; /* the users who have open submissions */
};

/* What has not ended. */
struct load {
    size_t jobs, batches, items; /* the items are those of the batches */
};

void fair_share_init(struct fair_share *fair_share);
void fair_share_free(struct fair_share *fair_share);

struct open_submission *fair_share_add(struct fair_share *fair_share,
                                       const struct submission *submission);
void fair_share_remove(struct fair_share *fair_share, struct open_submission *open);
struct open_submission *fair_share_find(const struct fair_share *fair_share,
                                        const struct submission *submission);

/* The one whose buffer is due first, or NULL if all are empty. */
struct open_submission *fair_share_first_due(const struct fair_share *fair_share);

/* Of one user, or of all if `user` is NULL. */
struct load fair_share_load(const struct fair_share *fair_share, const char *user);

/* Offers the submissions, most deserving first, until one is taken. Returns that one, or NULL. */
struct open_submission *fair_share_offer(struct fair_share *fair_share,
                                         bool (*take)(void *, struct open_submission *),
                                         void *context);
