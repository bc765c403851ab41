#include "worker/core_share.h"

#include <stddef.h>
#include <sys/param.h>

#include "base/clock.h"
#include "base/memory.h"

enum {
    /* What a user who has been away may be owed. */
    CREDIT_MS = 100,
    /* What a user's single jobs may be owed by that user's other work. */
    JOB_CREDIT_MS = 1000,
    /* How far a run may get ahead before it is paused. */
    MARGIN_MS = 30,
    /* When a run counts as long, and the turns that a user's long runs take. */
    LONG_MS = 50,
    /* More than the server needs between two runs of a job. */
    IDLE_MS = 3,
    /* A run with no more than this never waits for memory. */
    SMALL_MEMORY = 16 << 20,
};

void core_share_init(struct core_share *share)
{
    *share = (struct core_share){0};
    TAILQ_INIT(&share->claims);
    for (size_t i = 0; i < COUNT_OF(share->accounts); i++)
        share->accounts[i].total_ns = INT64_MIN; /* so that these are replaced first */
}

static bool has_other_class(const struct core_share *share, const struct claim *own)
{
    const struct claim *claim;
    TAILQ_FOREACH (claim, &share->claims, neighbours)
        if (claim->account == own->account && claim->class != own->class)
            return true;
    return false;
}

static void charge_class(const struct core_share *share, const struct claim *claim, int64_t ns)
{
    int64_t *times = claim->account->class_ns;
    /* Single jobs keep their credit until it is needed. */
    if (claim->class == RUN_OF_JOB && !has_other_class(share, claim))
        return;
    times[claim->class] += ns;
    for (enum run_class class = 0; class < RUN_CLASS_COUNT; class ++) {
        int64_t credit_ms = class == RUN_OF_JOB ? JOB_CREDIT_MS : CREDIT_MS;
        times[class] = MAX(times[class], times[claim->class] - credit_ms * NS_PER_MS);
    }
}

/* The core idles at the cost of the user for whom it does. */
static void charge(struct core_share *share, int64_t now_ns)
{
    int64_t ns = now_ns - share->charged_ns;
    share->charged_ns = now_ns;
    struct claim *claim = share->is_idling ? &share->ended : share->running;
    if (!claim)
        return;
    claim->account->total_ns += ns;
    share->leading_ns = MAX(share->leading_ns, claim->account->total_ns);
    charge_class(share, claim, ns);
    claim->used_ns += ns;
    if (claim == share->running && claim->used_ns >= LONG_MS * NS_PER_MS)
        claim->class = RUN_LONG;
}

/* A new user replaces the absent one who has had least, of whom there is least to remember. */
static struct time_account *find_account(struct core_share *share, uint64_t user)
{
    struct time_account *spare = NULL;
    for (size_t i = 0; i < COUNT_OF(share->accounts); i++) {
        struct time_account *account = &share->accounts[i];
        if (account->user == user && account->total_ns != INT64_MIN)
            return account;
        if (!account->claim_count && (!spare || account->total_ns < spare->total_ns))
            spare = account;
    }
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): there are more accounts than claims
    *spare = (struct time_account){user, .total_ns = -CREDIT_MS * NS_PER_MS,
                                   .class_ns[RUN_OF_JOB] = -JOB_CREDIT_MS * NS_PER_MS};
    return spare;
}

void core_share_add(struct core_share *share, struct claim *claim, uint64_t user, int64_t now_ns)
{
    charge(share, now_ns);
    claim->account = find_account(share, user);
    claim->account->claim_count++;
    TAILQ_INSERT_TAIL(&share->claims, claim, neighbours);
}

void core_share_remove(struct core_share *share, struct claim *claim, int64_t now_ns)
{
    charge(share, now_ns);
    TAILQ_REMOVE(&share->claims, claim, neighbours);
    claim->account->claim_count--;
    if (claim != share->running)
        return;
    share->running = NULL;
    share->ended = *claim;
    share->idle_until_ns = now_ns + IDLE_MS * NS_PER_MS;
}

static bool is_large(const struct claim *claim)
{
    return claim->memory_bytes > SMALL_MEMORY;
}

/* What the large runs that have started hold: those of one account, or of all for NULL. */
static uint64_t held_memory(const struct core_share *share, const struct time_account *account)
{
    uint64_t bytes = 0;
    const struct claim *claim;
    TAILQ_FOREACH (claim, &share->claims, neighbours)
        if (claim->has_started && is_large(claim) && (!account || claim->account == account))
            bytes += claim->memory_bytes;
    return bytes;
}

/* Runs that overlap would otherwise never leave enough room for a larger one. A user's first run
 * may still start if the two fit together, so that it does not wait for a third user's. */
static bool must_leave_room(const struct core_share *share, const struct claim *own)
{
    bool holds_some = held_memory(share, own->account);
    const struct claim *claim;
    TAILQ_FOREACH (claim, &share->claims, neighbours) {
        if (claim == own) /* the rest have waited less */
            break;
        if (!claim->has_started && is_large(claim) && claim->account != own->account &&
            claim->account->total_ns <= own->account->total_ns &&
            (holds_some || (uint64_t)claim->memory_bytes + own->memory_bytes > MAX_WORK_MEMORY))
            return true;
    }
    return false;
}

/* Paused runs keep their memory, so large ones take turns at starting. */
static bool has_memory(const struct core_share *share, const struct claim *own)
{
    return own->has_started || !is_large(own) ||
           (held_memory(share, NULL) + own->memory_bytes <= MAX_WORK_MEMORY &&
            !must_leave_room(share, own));
}

/* Negative if `a` has had less time than `b`. The running claim's side is allowed its margin. */
static int64_t compare(const struct core_share *share, const struct claim *a, const struct claim *b)
{
    const struct claim *running = share->running;
    int64_t margin = MARGIN_MS * NS_PER_MS;
    if (a->account != b->account) {
        const struct time_account *favoured = running ? running->account : NULL;
        return a->account->total_ns - b->account->total_ns +
               margin * ((b->account == favoured) - (a->account == favoured));
    }
    const int64_t *times = a->account->class_ns;
    enum run_class favoured =
        running && running->account == a->account ? running->class : RUN_CLASS_COUNT;
    return times[a->class] - times[b->class] +
           margin * ((b->class == favoured) - (a->class == favoured));
}

static struct claim *most_deserving(const struct core_share *share)
{
    struct claim *claim, *best = NULL;
    TAILQ_FOREACH (claim, &share->claims, neighbours) {
        struct time_account *account = claim->account;
        account->total_ns = MAX(account->total_ns, share->leading_ns - CREDIT_MS * NS_PER_MS);
        if (has_memory(share, claim) && (!best || compare(share, claim, best) < 0))
            best = claim;
    }
    return best;
}

static bool keeps_core(const struct core_share *share, const struct claim *rival, int64_t now_ns)
{
    const struct claim *running = share->running;
    bool is_alike = rival->account == running->account && rival->class == running->class;
    return now_ns < share->running_since_ns + (is_alike ? LONG_MS : SLICE_MS) * NS_PER_MS;
}

/* Otherwise a paused run would get a whole slice in each short gap between another's runs. */
static bool is_worth_idling(const struct core_share *share, const struct claim *next,
                            int64_t now_ns)
{
    return next->has_started && now_ns < share->idle_until_ns &&
           compare(share, &share->ended, next) < 0;
}

void core_share_restart(struct core_share *share, int64_t now_ns)
{
    share->charged_ns = share->running_since_ns = now_ns;
}

struct claim *core_share_choose(struct core_share *share, int64_t now_ns)
{
    charge(share, now_ns);
    struct claim *running = share->running;
    if (running) {
        TAILQ_REMOVE(&share->claims, running, neighbours);
        TAILQ_INSERT_TAIL(&share->claims, running, neighbours);
    }
    struct claim *best = most_deserving(share);
    if (running && (best == running || keeps_core(share, best, now_ns)))
        return running;
    share->is_idling = !running && best && is_worth_idling(share, best, now_ns);
    if (!best || share->is_idling)
        return NULL;
    best->has_started = true;
    share->running_since_ns = now_ns;
    return share->running = best;
}
