#include "queue/fair_share.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

TAILQ_HEAD(line, open_submission);

struct user_share {
    char user[MAX_USER_NAME + 1];
    struct line jobs, batches;
    size_t job_count;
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
    attempt_buffer_free(&open->buffer);
    free(open);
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

struct open_submission *fair_share_first_due(const struct fair_share *fair_share)
{
    struct open_submission *open, *first = NULL;
    const struct user_share *share;
    TAILQ_FOREACH (share, &fair_share->user_shares, neighbours)
        TAILQ_FOREACH (open, &share->batches, neighbours)
            if (open->buffer.count && (!first || open->buffer.due_ns < first->buffer.due_ns))
                first = open;
    return first;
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

struct open_submission *fair_share_offer(struct fair_share *fair_share,
                                         bool (*take)(void *, struct open_submission *),
                                         void *context)
{
    struct user_share *share;
    TAILQ_FOREACH (share, &fair_share->user_shares, neighbours) {
        struct open_submission *open = offer_line(&share->jobs, take, context);
        if (!open && (open = offer_line(&share->batches, take, context))) {
            TAILQ_REMOVE(&share->batches, open, neighbours);
            TAILQ_INSERT_TAIL(&share->batches, open, neighbours);
        }
        if (open) {
            TAILQ_REMOVE(&fair_share->user_shares, share, neighbours);
            TAILQ_INSERT_TAIL(&fair_share->user_shares, share, neighbours);
            return open;
        }
    }
    return NULL;
}
