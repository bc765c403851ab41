#include "predict/limit.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"

/* A unit or the dispatch that is this busy leaves nothing else to blame. */
static const double SATURATED = 0.9;
/* An instruction that does not fit in a cycle's dispatch waits, which can waste up to half. */
static const double HALF_USED = 0.5;
/* Of all cycles; fewer stalls than this are not a limit. */
static const double FREQUENT = 0.05;
/* Larger queues must gain this much to count as the limit. */
static const double CLEAR_GAIN = 0.95;

static double highest_pressure(const struct simulation *simulation)
{
    double highest = 0;
    for (size_t i = 0; i < simulation->unit_count; i++)
        highest = fmax(highest, simulation->units[i].amount);
    return highest;
}

static struct limit port_limit(const struct prediction *prediction)
{
    const struct simulation *simulation = &prediction->simulation;
    double highest = highest_pressure(simulation);
    struct limit limit = {LIMIT_PORT, .share = fmin(1, highest / prediction->cycles)};
    for (size_t i = 0; i < simulation->unit_count; i++) {
        const char *name = simulation->units[i].name.text;
        if (simulation->units[i].amount >= SATURATED * highest)
            names_add_once(&limit.names, name, strcspn(name, "."));
    }
    return limit;
}

static double dispatch_cycles(const struct simulation *simulation)
{
    return simulation_uops_per_pass(simulation) / simulation->totals.dispatch_width;
}

static struct limit front_end_limit(const struct prediction *prediction)
{
    double cycles = dispatch_cycles(&prediction->simulation);
    return (struct limit){LIMIT_FRONT_END, .wastes_slots = cycles < SATURATED * prediction->cycles};
}

static enum stall commoner(const struct prediction *prediction, enum stall a, enum stall b)
{
    return prediction->stall_shares[b] > prediction->stall_shares[a] ? b : a;
}

static struct limit queue_limit(const struct prediction *prediction, enum stall queue)
{
    return (struct limit){LIMIT_QUEUE, .queue = queue, .share = prediction->stall_shares[queue]};
}

/* In the first passes the queues have room. An instruction that already starts at the final pace,
 * and waits longer each time, is on a chain or behind one. */
static bool is_held_up(const struct prediction *prediction, size_t instruction)
{
    size_t count = prediction->simulation.instruction_count;
    size_t passes = instruction < count ? prediction->unbounded.timeline_length / count : 0;
    if (passes < 2)
        return false;
    size_t from = passes > 2; /* the first pass can wait for less than the others */
    const struct timeline_row *first = &prediction->unbounded.timeline[instruction];
    const struct timeline_row *early = first + from * count, *last = first + (passes - 1) * count;
    double pace = (last->issued - early->issued) / (double)(passes - 1 - from);
    return pace >= SATURATED * prediction->cycles &&
           last->issued - last->dispatched > first->issued - first->dispatched;
}

/* Finds the steps of the critical chain that lead, by values alone, from an instruction back to
 * itself. */
static bool find_circle(const struct bottleneck *bottleneck, size_t *from, size_t *end)
{
    const struct chain_step *chain = bottleneck->chain;
    for (*end = bottleneck->chain_length; *end > 1; --*end)
        for (*from = *end - 1; *from > 0 && chain[*from].waits_for != WAIT_RESOURCE; --*from)
            if (chain[*from - 1].instruction == chain[*end - 1].instruction)
                return true;
    return false;
}

static void add_mnemonic(struct names *mnemonics, const struct block *block, size_t instruction)
{
    const char *text =
        instruction < block->listing.count ? block->listing.items[instruction].text : "";
    size_t length = strcspn(text, " ");
    if (text[length] && (text_starts_with(text, "rep") || text_starts_with(text, "lock ")))
        length += 1 + strcspn(text + length + 1, " ");
    names_add_once(mnemonics, text, length);
}

static struct limit circle_limit(const struct block *block, size_t from, size_t end)
{
    const struct chain_step *chain = block->prediction->simulation.bottleneck.chain;
    struct limit limit = {.kind = LIMIT_CHAIN};
    for (size_t i = from; i < end; i++) {
        const char *value = *chain[i].name.text ? chain[i].name.text : "memory";
        add_mnemonic(&limit.mnemonics, block, chain[i].instruction);
        names_add_once(&limit.names, value, strlen(value));
    }
    return limit;
}

/* Unclear if no chain sets the pace. */
static struct limit chain_limit(const struct block *block)
{
    const struct prediction *prediction = block->prediction;
    const struct bottleneck *bottleneck = &prediction->simulation.bottleneck;
    size_t count = prediction->simulation.instruction_count, from, end;
    /* A chain can be too slow for the timeline to show a second pass. */
    bool is_unseen = prediction->unbounded.timeline_length < 2 * count;
    if (find_circle(bottleneck, &from, &end) &&
        (is_unseen || is_held_up(prediction, bottleneck->chain[from].instruction)))
        return circle_limit(block, from, end);
    struct limit limit = {0};
    for (size_t i = 0; i < count; i++)
        if (is_held_up(prediction, i))
            add_mnemonic(&limit.mnemonics, block, i);
    limit.kind = limit.mnemonics.count ? LIMIT_HELD_UP : LIMIT_UNCLEAR;
    return limit;
}

/* For code that no chain holds up. */
static struct limit stall_limit(const struct prediction *prediction)
{
    const struct simulation *simulation = &prediction->simulation;
    const struct bottleneck *percent = &simulation->bottleneck;
    enum stall stall = commoner(
        prediction, commoner(prediction, STALL_REORDER_BUFFER, STALL_REGISTERS), STALL_SCHEDULER);
    bool stalls = prediction->stall_shares[stall] > FREQUENT;
    /* An in-order core stalls for a register's value, not for a free one. */
    if (stalls && isnan(simulation->reorder_buffer.size))
        return (struct limit){.kind = LIMIT_IN_ORDER};
    if (percent->resources > fmax(percent->dependencies, 100 * FREQUENT))
        return port_limit(prediction);
    if (stalls)
        return queue_limit(prediction, stall);
    if (percent->backend < 100 * FREQUENT &&
        dispatch_cycles(simulation) >= HALF_USED * prediction->cycles)
        return front_end_limit(prediction);
    return (struct limit){.kind = LIMIT_UNCLEAR};
}

bool limit_needs_unbounded_run(const struct prediction *prediction)
{
    const struct simulation *simulation = &prediction->simulation;
    return fmax(highest_pressure(simulation), dispatch_cycles(simulation)) <
           SATURATED * prediction->cycles;
}

struct limit limit_find(const struct block *block)
{
    const struct prediction *prediction = block->prediction;
    const struct simulation *simulation = &prediction->simulation;
    if (prediction->cycles == 0) /* some models give a NOP no uop at all */
        return (struct limit){.kind = LIMIT_UNCLEAR};
    if (!limit_needs_unbounded_run(prediction))
        return highest_pressure(simulation) >= dispatch_cycles(simulation)
                   ? port_limit(prediction)
                   : front_end_limit(prediction);
    if (prediction->unbounded.totals.cycles < CLEAR_GAIN * simulation->totals.cycles)
        return queue_limit(prediction, commoner(prediction, STALL_LOAD_QUEUE, STALL_STORE_QUEUE));
    struct limit limit = chain_limit(block);
    return limit.kind != LIMIT_UNCLEAR ? limit : stall_limit(prediction);
}
