#include "forms/ports.h"

#include <math.h>
#include <sys/param.h>

enum {
    WIDEST_VECTOR = 512,
    MOST_BLOCKERS_PER_COPY = 120,
    MOST_BLOCKERS_FOR_LEAD = 40, /* more would cost more precision than they gain */
    /* A form with more comes from microcode, which takes slots of its own. */
    MOST_DECODED_SLOTS = 4,
};

/* Beyond this, one uop is lost in the error of the time that the blockers take. */
static const double SLOWEST_FORM = 20;
static const double BLOCKER_TOLERANCE = 0.08;
/* The front end sometimes loses a slot, and never gains one. */
static const double ENOUGH_FOR_A_SLOT = 0.75;
/* A set is blocked only if uops reach it faster than they leave, by this much. */
static const double FRONT_END_LEAD = 0.9;

struct inquiry {
    const struct experiment_timer *timer;
    const struct port_map *map;
    const struct form_facts *form;
    double cover;        /* cycles of blockers that hide the form on whatever ports are left */
    double filler_cover; /* cycles of fillers that leave only the width to set the pace */
    double slot_cycles;  /* of one slot; 0 if unknown */
    bool has_wide_blockers;
    struct port_evidence evidence;
    struct port_finding *finding;
    struct notes *warnings;
};

static bool time_alone(const struct inquiry *inquiry, const char *form, double *cycles)
{
    AUTO_EXPERIMENT struct experiment alone;
    arch_form_copies(form, 0, &alone);
    return experiment_recall(inquiry->timer, &alone, cycles);
}

static bool time_beside(const struct inquiry *inquiry, const char *blocker, unsigned count,
                        enum purpose purpose, struct timing *timing)
{
    AUTO_EXPERIMENT struct experiment experiment;
    *timing = (struct timing){0};
    return !arch_form_beside(inquiry->form->name, blocker, count, &experiment) ||
           experiment_time(inquiry->timer, &experiment, purpose, timing);
}

static bool count_slots(struct inquiry *inquiry)
{
    const struct form_facts *form = inquiry->form;
    struct timing timing;
    double each;
    if (!time_alone(inquiry, inquiry->map->filler, &each))
        return false;
    /* Any error in a filler's time is multiplied by their number. So they are few, and the width is
     * taken as whole, which can only make the count too high and so never discards a true uop. */
    each = 1 / fmax(round(1 / each), 1);
    unsigned count = (unsigned)fmin(ceil(inquiry->filler_cover / each), MOST_BLOCKERS_PER_COPY);
    if (!time_beside(inquiry, inquiry->map->filler, count, PURPOSE_AUXILIARY, &timing))
        return false;
    double most = inquiry->evidence.throughput / each;
    int slots =
        (int)fmax(fmin(timing.cycles.value / each - count, most) + 1 - ENOUGH_FOR_A_SLOT, 1);
    inquiry->slot_cycles = each;
    inquiry->evidence.slot_cycles = slots * each;
    /* A store has a slot to itself, and a load may share one with what is done to its value. */
    inquiry->evidence.computing_slots = form->has_output ? slots - form->stores : 0;
    return true;
}

/* Intel's cores close a vector port while 512-bit uops are in flight, and AMD's may run them in two
 * halves. So where a mapping has such blockers, they go with such forms and no others do. */
static bool suits(const struct inquiry *inquiry, const struct form_facts *blocker)
{
    const struct form_facts *form = inquiry->form;
    if (!blocker->on_host || (blocker->loads && !form->loads) || (blocker->stores && !form->stores))
        return false;
    bool wants_wide = form->vector_bits == WIDEST_VECTOR && inquiry->has_wide_blockers;
    return !blocker->vector_bits || (blocker->vector_bits == WIDEST_VECTOR) == wants_wide;
}

static bool saturates(const struct blocker *blocker, const struct form_facts *facts, double cycles)
{
    double turns = cycles * __builtin_popcountll(blocker->ports);
    return fabs(turns - 1) < BLOCKER_TOLERANCE ||
           (facts->vector_bits == WIDEST_VECTOR && fabs(turns / 2 - 1) < BLOCKER_TOLERANCE);
}

/* The uops that were counted on exactly these ports, or a negative number. */
static double counted_on(const struct port_map *map, const struct timing *timing, uint64_t ports)
{
    double uops = 0;
    for (size_t i = 0; i < map->counter_count; i++) {
        if (timing->counted >> i & 1 && !(map->counters[i].ports & ~ports)) {
            ports &= ~map->counters[i].ports;
            uops += timing->port_uops[i];
        }
    }
    return ports ? -1 : uops;
}

static unsigned blockers_needed(const struct inquiry *inquiry, const struct blockage *blockage)
{
    double count = inquiry->cover / blockage->uop_cycles;
    double lead = FRONT_END_LEAD * blockage->uop_cycles - inquiry->slot_cycles;
    if (lead > 0)
        count = fmax(count, fmin(inquiry->evidence.slot_cycles / lead, MOST_BLOCKERS_FOR_LEAD));
    return (unsigned)fmin(ceil(count), MOST_BLOCKERS_PER_COPY);
}

/* A set as wide as the pipeline cannot be blocked, and is given the slots that are left over. Those
 * of a vector form, or of a move to or from memory, hold no uop for the integer ports. */
static void add_widest(struct inquiry *inquiry, struct blockage blockage)
{
    const struct form_facts *form = inquiry->form;
    blockage.fills_width = true;
    if (!form->vector_bits && !(form->only_moves && (form->loads || form->stores)))
        inquiry->evidence.blockages[inquiry->evidence.count++] = blockage;
}

static bool try_blocker(struct inquiry *inquiry, const struct blocker *blocker,
                        const struct form_facts *facts)
{
    struct blockage blockage = {blocker->ports, blocker->partner,
                                .in_memory = facts->loads || facts->stores};
    if (!time_alone(inquiry, blocker->form, &blockage.uop_cycles))
        return false;
    if (!saturates(blocker, facts, blockage.uop_cycles)) {
        notes_add(inquiry->warnings, "blocker_unfit",
                  "%s takes %.2f cycles, so it does not fill exactly %s%s and was left out; if "
                  "this lasts, correct the mapping",
                  facts->name, blockage.uop_cycles, inquiry->map->prefix,
                  port_names(blocker->ports).text);
        inquiry->finding->uncertain = true;
        return true;
    }
    /* Whole turns of the ports are known better than any timing. */
    int size = __builtin_popcountll(blocker->ports);
    blockage.uop_cycles = round(blockage.uop_cycles * size) / size;
    bool fills_width = FRONT_END_LEAD * blockage.uop_cycles <= inquiry->slot_cycles;
    if (fills_width && !inquiry->finding->counted) {
        add_widest(inquiry, blockage);
        return true;
    }
    unsigned count = blockers_needed(inquiry, &blockage);
    struct timing timing;
    if (!time_beside(inquiry, blocker->form, count, PURPOSE_PORTS, &timing))
        return false;
    if (timing.cycles.high == 0)
        return true;
    double counted = counted_on(inquiry->map, &timing, blocker->ports);
    blockage.uops = (counted < 0 ? timing.cycles.value / blockage.uop_cycles : counted) - count;
    inquiry->finding->counted &= counted >= 0;
    if (fills_width && counted < 0)
        add_widest(inquiry, blockage);
    else
        inquiry->evidence.blockages[inquiry->evidence.count++] = blockage;
    return true;
}

static bool gather(struct inquiry *inquiry)
{
    const struct port_map *map = inquiry->map;
    struct form_facts blockers[MAX_BLOCKERS] = {0};
    for (size_t i = 0; i < map->blocker_count; i++)
        if (arch_form_find(map->blockers[i].form, &blockers[i]))
            inquiry->has_wide_blockers |= blockers[i].vector_bits == WIDEST_VECTOR;
    if (map->filler && !count_slots(inquiry))
        return false;
    for (size_t i = 0; i < map->blocker_count; i++)
        if (suits(inquiry, &blockers[i]) && !try_blocker(inquiry, &map->blockers[i], &blockers[i]))
            return false;
    return true;
}

static void judge(const struct inquiry *inquiry)
{
    struct port_finding *finding = inquiry->finding;
    const struct port_evidence *evidence = &inquiry->evidence;
    if (!finding->usage.count) {
        finding->obstacle = "no uop of it is confined to the ports that this CPU's mapping has "
                            "blockers for";
    } else if (!finding->usage.explains_throughput) {
        finding->uncertain = true;
        notes_add(inquiry->warnings, "ports_uncertain",
                  "these ports would allow %.2f cycles a copy, and %.2f were measured; a divider, "
                  "microcode or a set with no blocker may set the pace",
                  finding->usage.bound, evidence->throughput);
    } else if (!finding->counted && evidence->computing_slots > MOST_DECODED_SLOTS) {
        finding->uncertain = true;
        notes_add(inquiry->warnings, "ports_uncertain",
                  "the form comes from microcode, whose delays can pass for uops");
    } else if (finding->usage.has_guess) {
        finding->uncertain = true;
        notes_add(inquiry->warnings, "ports_uncertain",
                  "the widest set cannot be blocked; it was given a slot that may need no port");
    }
}

static const char *obstacle_to(const struct port_map *map, const struct throughput *throughput)
{
    if (!map->blocker_count)
        return "no mapping gives blockers for this CPU; add `ports` to its mapping";
    if (!throughput->plain_is_pure)
        return "it cannot be repeated without other instructions, whose uops would be mixed in";
    if (throughput->plain.cycles.value > SLOWEST_FORM)
        return "it is too slow for single uops to show";
    return NULL;
}

bool ports_find(const struct experiment_timer *timer, const struct port_map *map,
                const struct form_facts *form, const struct throughput *throughput,
                struct port_finding *finding, struct notes *warnings)
{
    *finding = (struct port_finding){obstacle_to(map, throughput), .counted = true};
    if (finding->obstacle)
        return true;
    double own = throughput->plain.cycles.value;
    struct inquiry inquiry = {timer,
                              map,
                              form,
                              .cover = fmin(3 * own, own + 8) + 2,
                              .filler_cover = 1.25 * own + 0.5,
                              .evidence = {.throughput = throughput->best.cycles.value,
                                           .computing_slots = -1,
                                           .loads = form->loads},
                              .finding = finding,
                              .warnings = warnings};
    if (!gather(&inquiry))
        return false;
    if (finding->counted) /* counts need no limit */
        inquiry.evidence.computing_slots = -1;
    port_fit(&inquiry.evidence, &finding->usage);
    for (size_t i = 0; form->uses_divider && !finding->counted && i < finding->usage.count; i++)
        finding->usage.sets[i].uops = howmany(finding->usage.sets[i].uops, map->divider_turns);
    judge(&inquiry);
    return true;
}
