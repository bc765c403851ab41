/* The far end of the store queue, which writes retired stores to the cache in order. */
#include <math.h>

#include "arch/layout.h"
#include "sim/stages.h"
#include "sim/steps.h"

enum {
    /* A write that covers part of one has to read the rest first. */
    WORD_BYTES = 4,
    PARTIAL_WRITES = 8,
    /* The stores after one that was forwarded, which count as near to it. */
    NEAR_STORES = 8,
};

struct commit {
    struct stage stage;
    double free;      /* from this cycle on */
    uint64_t block;   /* that the last write went to */
    unsigned sharers; /* further stores that may join it */
    struct partial_write {
        uint64_t word;
        double done;
    } partial_writes[PARTIAL_WRITES]; /* the latest */
    unsigned partial_count;
    unsigned lone_stores; /* that are still to be written by themselves */
};

static bool awaits_partial_write(const struct commit *commit, const struct machine *machine,
                                 uint64_t word)
{
    for (unsigned i = 0; i < PARTIAL_WRITES; i++)
        if (commit->partial_writes[i].word == word &&
            commit->partial_writes[i].done >= machine->now + 1)
            return true;
    return false;
}

static bool start_write(struct commit *commit, const struct machine *machine, bool is_split)
{
    if (commit->free >= machine->now + 1)
        return false;
    unsigned per_write = machine_count(machine, STORES_PER_COMMIT);
    commit->free = fmax(commit->free, machine->now) +
                   (is_split ? machine->parameters[SPLIT_STORE_CYCLES] : per_write > 0);
    commit->sharers = per_write && !is_split && !commit->lone_stores ? per_write : 1;
    return true;
}

/* Gives the cycle in which it is in the cache, or NOT_YET if it has to wait. */
static int32_t write_store(struct commit *commit, const struct machine *machine,
                           const struct flight *each)
{
    struct access access = each->access;
    unsigned bytes = machine_count(machine, COMMIT_BYTES);
    uint64_t block = access.store_address / (bytes ? bytes : CACHE_LINE_BYTES),
             word = access.store_address / WORD_BYTES;
    bool is_placed = !each->instruction->usage->is_relative; /* as a linker would have placed it */
    bool is_split = is_placed && crosses_boundary(access.store_address, access.store_bytes,
                                                  machine_count(machine, SPLIT_STORE_BYTES));
    bool is_partial = (access.store_bytes | (is_placed ? access.store_address : 0)) % WORD_BYTES;
    if (each->has_reader && machine->parameters[FORWARDING_SPLITS_COMMITS])
        commit->lone_stores = NEAR_STORES;
    if (block != commit->block && is_partial && awaits_partial_write(commit, machine, word))
        return NOT_YET;
    if ((!commit->sharers || block != commit->block || is_split) &&
        !start_write(commit, machine, is_split))
        return NOT_YET;
    commit->sharers--;
    commit->lone_stores -= commit->lone_stores > 0;
    commit->block = block;
    if (is_partial)
        commit->partial_writes[commit->partial_count++ % PARTIAL_WRITES] =
            (struct partial_write){word, machine->now + machine->parameters[PARTIAL_WRITE_LATENCY]};
    return machine->now + (is_partial ? (int32_t)machine_count(machine, PARTIAL_WRITE_LATENCY) : 0);
}

static void cycle(struct stage *stage, struct machine *machine)
{
    for (struct flight *each; (each = stage_peek(stage, machine));
         machine->completed = ++stage->passed) {
        if (each->instruction->stores) {
            int32_t written = write_store((struct commit *)stage, machine, each);
            if (written == NOT_YET)
                break;
            machine->occupancy[QUEUE_STORES]--;
            step_finish(machine, step_id(each, STEP_COMMIT), written);
        }
        machine_publish(machine, EVENT_COMPLETED, each, 0);
    }
}

const struct stage_type commit_stage = {"commit", sizeof(struct commit), .cycle = cycle};
