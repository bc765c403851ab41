#include "queue/fair_share.h"

#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"

static const int64_t HEAD_START_NS = 10 * NS_PER_SECOND;

TAILQ_HEAD(line, open_submission);

struct user_share {
    char user[MAX_USER_NAME + 1];
    struct line jobs, batches;
    size_t job_count;
    int64_t ahead_ns;  /* the time that its jobs have had first, since it last had none */
    int64_t shared_ns; /* the time that its other work has had, from an arbitrary start */
    bool passed;       /* in the offer under way */
    TAILQ_ENTRY(user_share) neighbours;
};

void fair_share_init(struct fair_share *fair_share)
{
    TAILQ_INIT(&fair_share->user_shares);
}

void fair_share_free(struct fair_share *fair_share)
{
    for (struct user_share *share; (share = TAILQ_FIRST(&fair_share->user_shares));)
        fair_share_remove(fair_share,
                          TAILQ_FIRST(share->job_count ? &share->jobs : &share->batches));
}

static struct user_share *find_user_share(const struct fair_share *fair_share, const char *user)
{
    struct user_share *share = TAILQ_FIRST(&fair_share->user_shares);
    while (share && strcmp(share->user, user) != 0)
        share = TAILQ_NEXT(share, neighbours);
    return share;
}

static struct line *line_of(struct user_share *share, const struct submission *submission)
{
    return submission->kind == SUBMISSION_BATCH ? &share->batches : &share->jobs;
}

static bool has_backlog(const struct user_share *share)
{
    return share->ahead_ns >= HEAD_START_NS;
}

static bool shares_time(const struct user_share *share)
{
    return has_backlog(share) || !TAILQ_EMPTY(&share->batches);
}

/* Of those who share time, and have not passed. */
static struct user_share *least_served(const struct fair_share *fair_share)
{
    struct user_share *share, *least = NULL;
    TAILQ_FOREACH (share, &fair_share->user_shares, neighbours)
        if (!share->passed && shares_time(share) && (!least || share->shared_ns < least->shared_ns))
            least = share;
    return least;
}

/* Time in which a user had no share is neither owed nor held against them. */
static void draw_level(const struct fair_share *fair_share, struct user_share *share)
{
    const struct user_share *least = least_served(fair_share);
    if (!shares_time(share))
        share->shared_ns = least ? least->shared_ns : 0;
}

static struct user_share *add_user_share(struct fair_share *fair_share, const char *user)
{
    struct user_share *share = xcalloc(1, sizeof *share);
    memcpy(share->user, user, strlen(user));
    TAILQ_INIT(&share->jobs);
    TAILQ_INIT(&share->batches);
    TAILQ_INSERT_TAIL(&fair_share->user_shares, share, neighbours);
    return share;
}

struct open_submission *fair_share_add(struct fair_share *fair_share,
                                       const struct submission *submission)
{
    struct user_share *share = find_user_share(fair_share, submission->user);
    if (!share)
        share = add_user_share(fair_share, submission->user);
    draw_level(fair_share, share);
    struct open_submission *open = xcalloc(1, sizeof *open);
    *open = (struct open_submission){*submission, .noise.item_count = submission->counts.total,
                                     .share = share};
    TAILQ_INSERT_TAIL(line_of(share, submission), open, neighbours);
    share->job_count += submission->kind != SUBMISSION_BATCH;
    return open;
}

void fair_share_remove(struct fair_share *fair_share, struct open_submission *open)
{
    struct user_share *share = open->share;
    TAILQ_REMOVE(line_of(share, &open->submission), open, neighbours);
    share->job_count -= open->submission.kind != SUBMISSION_BATCH;
    procedure_free(open->procedure);
    free(open);
    if (!share->job_count)
        share->ahead_ns = 0;
    if (share->job_count || !TAILQ_EMPTY(&share->batches))
        return;
    TAILQ_REMOVE(&fair_share->user_shares, share, neighbours);
    free(share);
}

struct open_submission *fair_share_find(const struct fair_share *fair_share,
                                        const struct submission *submission)
{
    struct user_share *share = find_user_share(fair_share, submission->user);
    struct open_submission *open = share ? TAILQ_FIRST(line_of(share, submission)) : NULL;
    while (open && open->submission.number != submission->number)
        open = TAILQ_NEXT(open, neighbours);
    return open;
}

struct load fair_share_load(const struct fair_share *fair_share, const char *user)
{
    struct load load = {0};
    const struct user_share *share;
    const struct open_submission *open;
    TAILQ_FOREACH (share, &fair_share->user_shares, neighbours) {
        if (user && strcmp(share->user, user) != 0)
            continue;
        load.jobs += share->job_count;
        TAILQ_FOREACH (open, &share->batches, neighbours) {
            load.batches++;
            load.items += open->submission.counts.total - open->submission.counts.finished;
        }
    }
    return load;
}

static struct open_submission *
offer_line(struct line *line, bool (*take)(void *, struct open_submission *), void *context)
{
    struct open_submission *open = TAILQ_FIRST(line);
    while (open && !take(context, open))
        open = TAILQ_NEXT(open, neighbours);
    return open;
}

void fair_share_requeue(struct open_submission *open)
{
    struct line *line = line_of(open->share, &open->submission);
    TAILQ_REMOVE(line, open, neighbours);
    TAILQ_INSERT_TAIL(line, open, neighbours);
}

static struct open_submission *offer_shared(struct fair_share *fair_share,
                                            bool (*take)(void *, struct open_submission *),
                                            void *context)
{
    struct user_share *share;
    struct open_submission *open = NULL;
    while (!open && (share = least_served(fair_share))) {
        open = has_backlog(share) ? offer_line(&share->jobs, take, context) : NULL;
        open = open ? open : offer_line(&share->batches, take, context);
        share->passed = true;
    }
    TAILQ_FOREACH (share, &fair_share->user_shares, neighbours) {
        /* Time that a user could not take, as on a core that they did not ask for, is not owed. */
        if (share->passed && open)
            share->shared_ns = open->share->shared_ns;
        share->passed = false;
    }
    if (open && open->submission.kind == SUBMISSION_BATCH)
        fair_share_requeue(open);
    return open;
}

static void go_to_back(struct fair_share *fair_share, struct user_share *share)
{
    TAILQ_REMOVE(&fair_share->user_shares, share, neighbours);
    TAILQ_INSERT_TAIL(&fair_share->user_shares, share, neighbours);
}

struct open_submission *fair_share_offer(struct fair_share *fair_share,
                                         bool (*take)(void *, struct open_submission *),
                                         void *context)
{
    struct user_share *share;
    TAILQ_FOREACH (share, &fair_share->user_shares, neighbours) {
        struct open_submission *open =
            has_backlog(share) ? NULL : offer_line(&share->jobs, take, context);
        if (open) {
            go_to_back(fair_share, share);
            return open;
        }
    }
    return offer_shared(fair_share, take, context);
}

/* Again after a job, so that whoever came during it is ahead. */
void fair_share_charge(struct fair_share *fair_share, struct open_submission *open, int64_t ns)
{
    struct user_share *share = open->share;
    if (open->submission.kind == SUBMISSION_BATCH || has_backlog(share)) {
        share->shared_ns += ns;
        return;
    }
    draw_level(fair_share, share);
    share->ahead_ns += ns;
    go_to_back(fair_share, share);
}
