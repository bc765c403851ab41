#include "forms/latency.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "forms/throughput.h"

/* No instruction that executes takes under a cycle. One that seems to was done by renaming. */
static const double SHORTEST_EXECUTED = 0.8;
/* A value that passes through memory can take less, where the core renames memory too. */
static const double SHORTEST_FORWARDED = 0.1;
static const double LONGEST_SINGLE_CYCLE = 1.1;
/* A chain this near to the form's throughput may be waiting for a unit, and not for a value. */
static const double NEAR_THROUGHPUT = 1.1;
/* Latencies this close are the same. The first of them stands for the form, so that noise does not
 * decide which code is shown. */
static const double SAME_CYCLES = 0.5, SAME_SHARE = 0.03;

/* What a chain's helpers add to each copy. */
struct toll {
    double least, most;
};

/* Each way of a round trip takes a cycle or more, and no timing can tell how they share the rest.
 */
static bool add_helper(const struct experiment_timer *timer, unsigned helper, struct toll *toll)
{
    AUTO_EXPERIMENT struct experiment experiment;
    bool is_round_trip = arch_helper_experiment(helper, &experiment);
    double cycles;
    if (!experiment_recall(timer, &experiment, &cycles))
        return false;
    cycles = round(cycles);
    toll->least += is_round_trip ? 1 : cycles;
    toll->most += is_round_trip ? fmax(cycles - 1, 1) : cycles;
    return true;
}

static bool measure_chain(const struct experiment_timer *timer, const struct chain *chain,
                          struct latency *latency)
{
    struct toll toll = {0};
    for (unsigned i = 0; i < chain->helper_count; i++)
        if (!add_helper(timer, chain->helpers[i], &toll))
            return false;
    memcpy(latency->from, chain->from, sizeof latency->from);
    memcpy(latency->to, chain->to, sizeof latency->to);
    latency->kind = chain->kind;
    if (!experiment_time(timer, &chain->experiment, PURPOSE_FORM, &latency->timing))
        return false;
    struct interval *cycles = &latency->timing.cycles;
    *cycles =
        (struct interval){fmax(cycles->value - toll.least, 0), fmax(cycles->low - toll.most, 0),
                          fmax(cycles->high - toll.least, 0)};
    bool is_single_cycle = fabs(cycles->value - 1) < LONGEST_SINGLE_CYCLE - 1;
    latency->upper_bound = toll.most > toll.least && !is_single_cycle;
    latency->is_eliminated = cycles->value < SHORTEST_EXECUTED;
    if (chain->has_unknown_cost || latency->is_eliminated) {
        latency->upper_bound = true;
        cycles->low = 0;
    }
    return true;
}

/* An instruction that waits for a value only to merge it waits as long as for its real sources. */
static bool beats_sources(const struct latencies *latencies, const struct chain *chains,
                          const struct latency *merged)
{
    double fastest = INFINITY;
    for (size_t i = 0; i < latencies->count; i++) {
        const struct latency *other = &latencies->items[i];
        if (!chains[i].may_not_depend && other->kind == merged->kind &&
            strcmp(other->to, merged->to) == 0 && strcmp(other->from, other->to) != 0)
            fastest = fmin(fastest, other->timing.cycles.low);
    }
    return isfinite(fastest) && merged->timing.cycles.value < fastest - SAME_CYCLES;
}

/* Such a chain runs at the pace of its helpers or of the form's units, which is no latency. */
static void mark_independent(struct latencies *latencies, const struct chain *chains)
{
    bool executes = false;
    for (size_t i = 0; i < latencies->count; i++)
        executes |= !latencies->items[i].is_eliminated;
    for (size_t i = 0; i < latencies->count; i++) {
        struct latency *latency = &latencies->items[i];
        double least = latency->kind == CHAIN_MEMORY ? SHORTEST_FORWARDED : SHORTEST_EXECUTED;
        latency->is_independent =
            (executes && latency->timing.cycles.value < least && chains[i].helper_count) ||
            (chains[i].may_not_depend && latency->kind != CHAIN_MEMORY &&
             beats_sources(latencies, chains, latency));
    }
}

static void ignore_doubt(void *context, unsigned run)
{
    (void)context, (void)run;
}

static bool mark_throughput_bounds(const struct experiment_timer *timer, const char *form,
                                   struct latencies *latencies)
{
    /* Noise only slows the copies, so it matters only where it could cause a mark. */
    struct experiment_timer lenient = *timer;
    lenient.doubt = ignore_doubt;
    struct throughput throughput = {0};
    const struct timing *copies = &throughput.best;
    for (size_t i = 0; i < latencies->count; i++) {
        struct latency *latency = &latencies->items[i];
        struct interval *cycles = &latency->timing.cycles;
        if (cycles->value <= LONGEST_SINGLE_CYCLE || cycles->low == 0)
            continue;
        if (copies->cycles.high == 0 && !throughput_measure(&lenient, form, &throughput))
            return false;
        if (cycles->value >= NEAR_THROUGHPUT * copies->cycles.value)
            continue;
        latency->upper_bound = true;
        cycles->low = 0;
        if (!copies->trusted)
            timer->doubt(timer->context, copies->run);
    }
    return true;
}

static bool outranks(const struct latency *latency, const struct latency *best)
{
    if (latency->kind != best->kind)
        return latency->kind < best->kind;
    double longest = best->timing.cycles.value;
    return latency->timing.cycles.value - longest > fmax(SAME_CYCLES, SAME_SHARE * longest);
}

static void find_longest(struct latencies *latencies)
{
    for (const struct latency *latency = latencies->items;
         latency < latencies->items + latencies->count; latency++)
        if (latency->kind != CHAIN_MEMORY && !latency->is_independent &&
            (!latencies->longest || outranks(latency, latencies->longest)))
            latencies->longest = latency;
    if (!latencies->longest && latencies->count)
        latencies->obstacle = "its only output is in memory; see latencies";
}

bool latencies_measure(const struct experiment_timer *timer, const char *form,
                       struct latencies *latencies)
{
    size_t count;
    AUTO_FREE struct chain *chains = arch_form_chains(form, &count, &latencies->obstacle);
    bool sound = true;
    for (size_t i = 0; i < count; i++) {
        sound =
            sound && measure_chain(timer, &chains[i], APPEND(latencies->items, latencies->count));
        experiment_free(&chains[i].experiment);
    }
    if (!sound)
        return false;
    mark_independent(latencies, chains);
    if (!mark_throughput_bounds(timer, form, latencies))
        return false;
    find_longest(latencies);
    return true;
}
