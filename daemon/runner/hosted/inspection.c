#include "runner/hosted/inspection.h"

#include <string.h>
#include <sys/param.h>

#include "measure/estimate.h"
#include "runner/hosted/calls.h"
#include "runner/hosted/profile.h"
#include "runner/run_loop.h"

enum {
    SLACK_BYTE = 0xa5,
    MOST_PAIRS = 256,
    FEWEST_PAIRS = 5,
    FEWEST_TRAINING_CALLS = 2,
    MOST_TRAINING_CALLS = 16,
    /* No predictor learns the branches of more data than this. */
    LEARNABLE_BYTES = 256 * 1024,
};

static const double USUAL_SECONDS = 0.002, LONGEST_SECONDS = 0.1, TRAINING_SECONDS = 100e-6;

static uint64_t hash_region(const struct region *region)
{
    uint64_t hash = 0;
    for (uint64_t done = 0; done < region->size; done += sizeof hash) {
        uint64_t word = 0;
        memcpy(&word, (char *)region->address + done, MIN(sizeof word, region->size - done));
        hash = random_bits(hash ^ word, 0);
    }
    return hash;
}

/* Between the buffer's end and its guard page, for the sake of its alignment. */
static size_t slack_of(const struct region *region, uint8_t **start)
{
    *start = (uint8_t *)(region->address + region->size);
    return -(uint64_t)*start % the_plan()->page_size;
}

static void observe_first_call(const struct plan *plan, struct call_inspection *inspection)
{
    uint64_t before[MAX_CALL_BUFFERS] = {0};
    uint8_t *slack;
    for (uint32_t i = 0; i < plan->region_count; i++) {
        size_t size = slack_of(&plan->regions[i], &slack);
        memset(slack, SLACK_BYTE, size);
        before[i] = hash_region(&plan->regions[i]);
    }
    calls_make_first(&inspection->result);
    for (uint32_t i = 0; i < plan->region_count; i++) {
        inspection->hashes[i] = hash_region(&plan->regions[i]);
        inspection->written |= (inspection->hashes[i] != before[i]) << i;
        for (size_t size = slack_of(&plan->regions[i], &slack); size-- > 0; slack[size] = 0)
            inspection->overrun |= (slack[size] != SLACK_BYTE) << i;
    }
}

static uint32_t regions_to_renew(const struct plan *plan, uint32_t written)
{
    uint32_t regions = written;
    for (uint32_t i = 0; i < plan->region_count; i++)
        if (plan->regions[i].random.lane_bytes && plan->regions[i].size <= LEARNABLE_BYTES)
            regions |= 1U << i;
    return plan->call.copy_bytes ? regions : 0;
}

/* A rough figure without canaries, which only decides whether to measure the difference. */
static void compare_fresh_with_stale(struct call_inspection *inspection)
{
    static double penalties[MOST_PAIRS], stales[MOST_PAIRS];
    double second = the_plan()->instrument.ticks_per_second, seconds = 0;
    uint64_t start = running_ticks();
    uint32_t count = 0;
    while (count < MOST_PAIRS &&
           seconds < (count < FEWEST_PAIRS ? LONGEST_SECONDS : USUAL_SECONDS)) {
        calls_renew(inspection->renewed, true);
        double fresh = (double)calls_time(1), affordable = TRAINING_SECONDS * second / (fresh + 1);
        calls_time((uint64_t)MIN(FEWEST_TRAINING_CALLS + affordable, MOST_TRAINING_CALLS));
        calls_renew(inspection->renewed, false);
        double stale = (double)calls_time(1);
        penalties[count] = fresh - stale;
        stales[count++] = stale - (double)calls_time(0);
        seconds = (double)(running_ticks() - start) / second;
    }
    struct summary penalty = summarise(penalties, count);
    inspection->penalty = penalty.mean;
    inspection->penalty_margin = penalty.margin;
    inspection->stale = summarise(stales, count).mean;
}

void inspection_make(struct call_inspection *inspection)
{
    const struct plan *plan = the_plan();
    inspection->function = calls_function();
    observe_first_call(plan, inspection);
    inspection->renewed = regions_to_renew(plan, inspection->written);
    profile_take(inspection, inspection->renewed & inspection->written);
    if (inspection->renewed)
        compare_fresh_with_stale(inspection);
}
