/* Whose work is next. No lock and no I/O.
 *
 * Single jobs go ahead of batches. For those, users take turns job by job. For batches they share
 * the cores' time, so that slow items win no more of it than quick ones; and a user's batches take
 * turns item by item. A user whose jobs follow one another without a break has a backlog once they
 * have used up a head start, and these then share the time as batches do. */
#pragma once

#include <sys/queue.h>

#include "engine/procedure.h"
#include "engine/retry.h"
#include "queue/submission.h"

/* A submission that has not ended. */
struct open_submission {
    struct submission submission;
    struct noise_account noise;
    struct procedure *procedure; /* owned, between the turns of a job that takes several */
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

/* Of one user, or of all if `user` is NULL. */
struct load fair_share_load(const struct fair_share *fair_share, const char *user);

/* Offers the submissions, most deserving first, until one is taken. Returns that one, or NULL. */
struct open_submission *fair_share_offer(struct fair_share *fair_share,
                                         bool (*take)(void *, struct open_submission *),
                                         void *context);

/* Puts it behind its user's other jobs, or batches. */
void fair_share_requeue(struct open_submission *open);

/* Counts the time that an attempt had. */
void fair_share_charge(struct fair_share *fair_share, struct open_submission *open, int64_t ns);
