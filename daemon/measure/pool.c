#include "measure/pool.h"

enum {
    /* A sample this many times longer than the fastest lost the core for a while. */
    INTERRUPTED = 5
};

static void add_round(struct round *sum, const struct round *round)
{
    sum->base += round->base;
    sum->add += round->add;
    sum->multiply += round->multiply;
    sum->once += round->once;
    sum->twice += round->twice;
    for (int i = 0; i < CANARIES; i++)
        sum->canaries[i] += round->canaries[i];
    for (int i = 0; i < UNIT_COUNT; i++)
        sum->units[i] += round->units[i];
    for (int i = 0; i < MAX_GROUP_EVENTS; i++)
        sum->counts[i] += round->counts[i];
}

static void divide_round(struct round *sum, uint32_t count)
{
    uint32_t half = count / 2;
    sum->base = (sum->base + half) / count;
    sum->add = (sum->add + half) / count;
    sum->multiply = (sum->multiply + half) / count;
    sum->once = (sum->once + half) / count;
    sum->twice = (sum->twice + half) / count;
    for (int i = 0; i < CANARIES; i++)
        sum->canaries[i] = (sum->canaries[i] + half) / count;
    for (int i = 0; i < UNIT_COUNT; i++)
        sum->units[i] = (sum->units[i] + half) / count;
    for (int i = 0; i < MAX_GROUP_EVENTS; i++)
        sum->counts[i] = (sum->counts[i] + half) / count;
}

static void note_fastest(struct pool *pool, const struct round *round)
{
    if (!pool->fastest_once || round->once < pool->fastest_once)
        pool->fastest_once = round->once;
    if (!pool->fastest_twice || round->twice < pool->fastest_twice)
        pool->fastest_twice = round->twice;
}

static bool was_interrupted(const struct pool *pool, const struct round *round)
{
    return round->once > INTERRUPTED * pool->fastest_once ||
           round->twice > INTERRUPTED * pool->fastest_twice;
}

void pool_double(struct pool *pool, struct samples *samples)
{
    for (uint32_t i = 0; i < samples->count; i++)
        note_fastest(pool, &samples->rounds[i]);
    uint32_t taken = 0;
    for (uint32_t i = 0; i < samples->count; i++) {
        if (samples->disturbances[i] > 1 || was_interrupted(pool, &samples->rounds[i]))
            continue;
        struct round *pair = &samples->rounds[taken / 2];
        samples->disturbances[taken / 2] = samples->disturbances[i];
        if (taken++ % 2 == 0) {
            *pair = samples->rounds[i];
        } else {
            add_round(pair, &samples->rounds[i]);
            divide_round(pair, 2);
        }
    }
    samples->count = taken / 2;
    samples->shape.pooled_rounds *= 2;
}

bool pool_add(struct pool *pool, uint32_t size, struct round *round)
{
    note_fastest(pool, round);
    if (was_interrupted(pool, round))
        return false;
    add_round(&pool->sum, round);
    if (++pool->count < size)
        return false;
    divide_round(&pool->sum, pool->count);
    *round = pool->sum;
    pool->sum = (struct round){0};
    pool->count = 0;
    return true;
}
