#include "forms/port_fit.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A scheduler that deals uops to ports in turn delays a half-shared set by half a uop. */
static const double ENOUGH_FOR_A_UOP = 0.7;
/* Of sets whose delays are within this factor, the mapping's first is taken. */
static const double SAME_DELAY = 1.25;
static const double THROUGHPUT_TOLERANCE = 0.1;

static bool is_within(uint64_t ports, uint64_t others)
{
    return !(ports & ~others);
}

static int size_of(uint64_t ports)
{
    return __builtin_popcountll(ports);
}

static void add_set(struct port_usage *usage, struct port_set set)
{
    if (set.uops)
        usage->sets[usage->count++] = set;
}

/* A load is taken to have a slot of its own, unless that leaves nothing to use its value. */
static int spare_slots(const struct port_evidence *left)
{
    return left->computing_slots - (left->loads && (left->computing_slots > 1 || left->computes));
}

/* Uops that are confined to a set delay every blocker that covers it, and there are no more of
 * them than of slots. That discards delays with another cause, such as results of different
 * latencies meeting on one port. */
static int uops_within(const struct port_evidence *left, const struct blockage *set)
{
    double uops = set->fills_width ? spare_slots(left) : set->uops;
    for (size_t i = 0; i < left->count; i++)
        if (is_within(set->ports, left->blockages[i].ports) && !left->blockages[i].fills_width)
            uops = fmin(uops, left->blockages[i].uops);
    if (!set->in_memory && left->computing_slots >= 0)
        uops = fmin(uops, left->computing_slots);
    return (int)fmax(uops + 1 - ENOUGH_FOR_A_UOP, 0);
}

static void account_for(struct port_evidence *left, const struct blockage *set, int uops)
{
    if (!set->in_memory && left->computing_slots >= 0)
        left->computing_slots -= uops;
    if (set->fills_width) /* what remains is the load's */
        left->computing_slots = 0;
    left->computes |= !set->in_memory && !set->fills_width;
    for (size_t i = 0; i < left->count; i++)
        if (is_within(set->ports, left->blockages[i].ports))
            left->blockages[i].uops -= uops;
}

/* A uop delays the blockers of other sets too, so the greatest delay is explained first. */
static const struct blockage *most_delayed(const struct port_evidence *left, int size)
{
    const struct blockage *best = NULL;
    for (const struct blockage *set = left->blockages; set < left->blockages + left->count; set++)
        if (size_of(set->ports) == size && uops_within(left, set) > 0 &&
            (!best || set->uops > SAME_DELAY * best->uops))
            best = set;
    return best;
}

static void fit_sets_of_size(struct port_evidence *left, int size, int found[MAX_BLOCKERS])
{
    for (const struct blockage *set; (set = most_delayed(left, size));) {
        int uops = uops_within(left, set);
        account_for(left, set, uops);
        found[set - left->blockages] += uops;
    }
}

/* The busiest union of the sets limits the rate. Unions of two suffice beside the whole. */
static double port_bound(const struct port_usage *usage)
{
    double bound = 0;
    uint64_t all = 0;
    for (size_t i = 0; i < usage->count; i++) {
        all |= usage->sets[i].ports;
        for (size_t j = 0; j <= i + 1; j++) {
            uint64_t ports = j > i ? all : usage->sets[i].ports | usage->sets[j].ports;
            double work = 0;
            for (const struct port_set *set = usage->sets; set < usage->sets + usage->count; set++)
                if (is_within(set->ports, ports))
                    work += set->uops * set->uop_cycles * size_of(set->ports);
            bound = fmax(bound, work / size_of(ports));
        }
    }
    return bound;
}

static int by_name(const void *a, const void *b)
{
    return strcmp(port_names(((const struct port_set *)a)->ports).text,
                  port_names(((const struct port_set *)b)->ports).text);
}

void port_fit(const struct port_evidence *evidence, struct port_usage *usage)
{
    /* What the sets so far leave unexplained. No set holds more than the throughput allows. */
    struct port_evidence left = *evidence;
    for (struct blockage *set = left.blockages; set < left.blockages + left.count; set++)
        set->uops = fmin(set->uops, evidence->throughput / set->uop_cycles);
    int found[MAX_BLOCKERS] = {0};
    for (int size = 1; size <= MAX_PORTS; size++)
        fit_sets_of_size(&left, size, found);
    *usage = (struct port_usage){0};
    for (size_t i = 0; i < left.count; i++) {
        const struct blockage *set = &left.blockages[i];
        usage->has_guess |= set->fills_width && found[i] && left.computes;
        add_set(usage, (struct port_set){set->ports, found[i], set->uop_cycles});
        if (set->partner)
            add_set(usage, (struct port_set){set->partner, found[i], 1.0 / size_of(set->partner)});
    }
    qsort(usage->sets, usage->count, sizeof *usage->sets, by_name);
    usage->bound = fmax(port_bound(usage), evidence->slot_cycles);
    usage->explains_throughput =
        fabs(usage->bound - evidence->throughput) <= THROUGHPUT_TOLERANCE * evidence->throughput;
}
