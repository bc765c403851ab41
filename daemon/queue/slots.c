#include "queue/slots.h"

#include <sched.h>
#include <string.h>

bool slot_pool_serves(const struct slot_pool *pool, int lane)
{
    if (pool->lane == LANE_PREDICTION)
        return lane == LANE_PREDICTION || lane == LANE_MEASURED;
    if (lane == ANY_CORE)
        return !pool->is_secondary;
    return lane == pool->lane || lane == lane_of_type(pool->type);
}

bool slots_serve(const struct slots *slots, int lane)
{
    for (size_t i = 0; i < slots->pool_count; i++)
        if (slot_pool_serves(&slots->pools[i], lane))
            return true;
    return false;
}

void slots_hold(struct slots *slots, struct slot *slot, const struct submission *holder)
{
    slot_release(slot);
    slot->holder = *holder;
    LIST_INSERT_HEAD(&slots->held, slot, neighbours);
}

void slot_release(struct slot *slot)
{
    if (slot->holder.number)
        LIST_REMOVE(slot, neighbours);
    slot->holder.number = 0;
}

bool slots_have_item(const struct slots *slots, int64_t item)
{
    const struct slot *slot;
    LIST_FOREACH (slot, &slots->held, neighbours)
        if (*slot->current_item == item)
            return true;
    return false;
}

bool slots_have_suspect(const struct slots *slots)
{
    const struct slot *slot;
    LIST_FOREACH (slot, &slots->held, neighbours)
        if (*slot->current_item && slot->is_suspect)
            return true;
    return false;
}

static bool is_batch(const struct submission *submission)
{
    return submission->kind == SUBMISSION_BATCH;
}

static bool is_held_by(const struct slot *slot, const char *user)
{
    return strcmp(slot->holder.user, user) == 0;
}

static unsigned count_held(const struct slots *slots, const struct slot_pool *pool)
{
    unsigned count = 0;
    const struct slot *slot;
    LIST_FOREACH (slot, &slots->held, neighbours)
        count += slot->pool == pool;
    return count;
}

bool slots_are_all_held(const struct slots *slots, const struct slot_pool *pool)
{
    return count_held(slots, pool) >= pool->limits.slots;
}

bool slots_have_room(const struct slots *slots, const struct slot_pool *pool,
                     const struct submission *submission)
{
    unsigned all = 0, alike = 0, own = 0;
    const struct slot *slot;
    LIST_FOREACH (slot, &slots->held, neighbours) {
        if (slot->pool != pool)
            continue;
        all++;
        alike +=
            is_batch(&slot->holder) == is_batch(submission) && is_held_by(slot, submission->user);
        own += slot->holder.number == submission->number;
    }
    const struct slot_limits *limits = &pool->limits;
    return all + (alike ? limits->reserved : 0) < limits->slots && own < limits->items_per_batch &&
           alike < (is_batch(submission) ? limits->items_per_user : limits->jobs_per_user);
}

static bool has_freer_core(const struct slots *slots, const struct slot_pool *pool,
                           const struct submission *job, int lane)
{
    unsigned held = count_held(slots, pool);
    for (size_t i = 0; held && i < slots->pool_count; i++) {
        const struct slot_pool *other = &slots->pools[i];
        if (slot_pool_serves(other, lane) && count_held(slots, other) < held &&
            slots_have_room(slots, other, job))
            return true;
    }
    return false;
}

/* Those on which the user has work, and this one. */
static int count_cores(const struct slots *slots, const struct slot_pool *pool, const char *user)
{
    cpu_set_t cores;
    CPU_ZERO(&cores);
    CPU_SET(pool->lane, &cores);
    const struct slot *slot;
    LIST_FOREACH (slot, &slots->held, neighbours)
        if (slot->pool && slot->pool->lane >= 0 && is_held_by(slot, user))
            CPU_SET(slot->pool->lane, &cores);
    return CPU_COUNT(&cores);
}

/* Each core is shared equally, so a batch that took every core would get more than its share. */
static bool has_user_of_fewer_cores(const struct slots *slots, const struct slot_pool *pool,
                                    const char *user)
{
    const struct slot *slot;
    LIST_FOREACH (slot, &slots->held, neighbours)
        if (slot->pool == pool && !is_held_by(slot, user) &&
            count_cores(slots, pool, slot->holder.user) < count_cores(slots, pool, user))
            return true;
    return false;
}

bool slots_prefer_elsewhere(const struct slots *slots, const struct slot_pool *pool,
                            const struct submission *submission, int lane)
{
    if (pool->lane == LANE_PREDICTION || lane == pool->lane)
        return false;
    return is_batch(submission) ? has_user_of_fewer_cores(slots, pool, submission->user)
                                : has_freer_core(slots, pool, submission, lane);
}
