#include "engine/counters.h"

#include <errno.h>
#include <linux/perf_event.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

#define AUTO_COUNTER __attribute__((cleanup(counter_clear)))

static const char NO_MAPPING[] =
    "no mapping matches this CPU; `uop mapping new` writes a starting file";
static const char NOT_MAPPED[] = "this CPU's mapping names no such counter";
static const char OTHER_TABLE[] =
    "it is an event of another CPU or type of core; if this one has it too, give its raw code";
static const char COUNTED_NOTHING[] =
    "its event opened and counted nothing, which no code can do; try `uop mapping verify`";

static struct tally *add_tally(struct counters *counters, enum figure_kind kind, const char *name)
{
    struct tally *tally = APPEND(counters->tallies, counters->tally_count);
    *tally = (struct tally){.kind = kind, .name = xstrdup(name)};
    return tally;
}

static void obstruct(struct tally *tally, const char *reason)
{
    if (!tally->obstacle)
        tally->obstacle = xstrdup(reason);
}

/* Returns the event's place in the list, or MAX_EVENTS if that is full. */
static uint32_t enlist(struct wanted_events *list, const struct event_code *code)
{
    uint32_t place = 0;
    while (place < list->count && memcmp(&list->events[place], code, sizeof *code) != 0)
        place++;
    if (place == list->count && place < MAX_EVENTS)
        list->events[list->count++] = *code;
    return place;
}

static void obstruct_if_disproved(const struct counters *counters, struct tally *tally,
                                  const char *name)
{
    const struct counter_check *fault = counters->proofs && name && tally->kind != FIGURE_EVENT
                                            ? counter_proofs_find_fault(counters->proofs, name)
                                            : NULL;
    tally->is_disproved |= fault != NULL;
    if (fault && !tally->obstacle)
        tally->obstacle = xasprintf("%s does not count what it claims: %s", name, fault->detail);
}

static void add_events(struct counters *counters, struct tally *tally,
                       const struct counter *counter)
{
    obstruct_if_disproved(counters, tally, tally->name);
    obstruct_if_disproved(counters, tally, counter->name); /* a group's member */
    for (size_t i = 0; i < counter->event_count && !tally->obstacle; i++) {
        const struct event *event = &counter->events[i];
        if (event->encoded && event->code.type != PERF_TYPE_SOFTWARE && counters->pmu_failure) {
            obstruct(tally, counter_failure_reason(counters->pmu_failure));
            return;
        }
        /* A mapping may borrow another CPU's table, but only by naming it. */
        bool is_vouched_for = tally->kind != FIGURE_EVENT && !event->is_guessed;
        if (!is_vouched_for && !event_suits_core(event, counters->tables)) {
            obstruct(tally, OTHER_TABLE);
            return;
        }
        uint32_t place = event->encoded ? enlist(&counters->list, &event->code) : MAX_EVENTS;
        if (place < MAX_EVENTS)
            tally->weights[place]++;
        else
            obstruct(tally, event->encoded ? "a job can count no more than 64 events"
                                           : "its event belongs to another architecture");
    }
}

static void add_absent(struct counters *counters, enum figure_kind kind, const char *name)
{
    obstruct(add_tally(counters, kind, name), counters->pmu_failure
                                                  ? counter_failure_reason(counters->pmu_failure)
                                              : counters->mapping ? NOT_MAPPED
                                                                  : NO_MAPPING);
}

/* Every PMU knows cycles and instructions by their generic names. */
static void add_or_generic(struct counters *counters, enum figure_kind kind, const char *name,
                           const struct counter *mapped, uint64_t generic_config)
{
    struct event event = {.encoded = true, .code = {PERF_TYPE_HARDWARE, .config = generic_config}};
    struct counter generic = {.events = &event, .event_count = 1};
    add_events(counters, add_tally(counters, kind, name), mapped->event_count ? mapped : &generic);
}

static void add_list(struct counters *counters, enum figure_kind kind, struct counter_list list)
{
    for (size_t i = 0; i < list.count; i++)
        add_events(counters, add_tally(counters, kind, list.items[i].name), &list.items[i]);
}

static void add_group(struct counters *counters, const struct name_group *group,
                      struct counter_list resources)
{
    struct tally *tally = add_tally(counters, FIGURE_GROUP, group->name);
    for (size_t i = 0; i < group->member_count; i++)
        for (size_t j = 0; j < resources.count; j++)
            if (strcmp(group->members[i], resources.items[j].name) == 0)
                add_events(counters, tally, &resources.items[j]);
}

static void add_uops_and_resources(struct counters *counters, const struct mapping *mapping)
{
    add_or_generic(counters, FIGURE_INSTRUCTIONS, "instructions", &mapping->instructions,
                   PERF_COUNT_HW_INSTRUCTIONS);
    if (mapping->uops.event_count)
        add_events(counters, add_tally(counters, FIGURE_UOPS, "uops"), &mapping->uops);
    else
        add_absent(counters, FIGURE_UOPS, "uops");
    add_list(counters, FIGURE_RESOURCE, mapping->resources);
    for (size_t i = 0; i < mapping->group_count; i++)
        add_group(counters, &mapping->groups[i], mapping->resources);
}

bool counters_check_events(const struct request *request, const struct mapping *mapping,
                           struct error *error)
{
    AUTO_COUNTER struct counter all = {0};
    for (size_t i = 0; i < request->event_count; i++)
        if (!counter_add_core_events(&all, request->events[i],
                                     mapping_tables(mapping, request->core_type), error))
            return false;
    return true;
}

static void add_requested(struct counters *counters, const char *name)
{
    AUTO_COUNTER struct counter counter = {0};
    struct error error;
    struct tally *tally = add_tally(counters, FIGURE_EVENT, name);
    if (!counter_add_core_events(&counter, name, counters->tables, &error))
        obstruct(tally, error.detail);
    add_events(counters, tally, &counter);
}

void counters_plan(struct counters *counters, const struct request *request,
                   const struct mapping *mapping, const struct counter_proofs *proofs,
                   enum core_type core_type, int pmu_failure)
{
    static const struct mapping empty;
    *counters = (struct counters){.pmu_failure = pmu_failure,
                                  .mapping = mapping,
                                  .proofs = proofs,
                                  .tables = mapping_tables(mapping, core_type)};
    const struct mapping *known = mapping ? mapping : &empty;
    add_or_generic(counters, FIGURE_CYCLES, "cycles", &known->cycles, PERF_COUNT_HW_CPU_CYCLES);
    counters->list.starts_with_cycles = counters->list.count > 0;
    if (request->wants_uops)
        add_uops_and_resources(counters, known);
    if (request->wants_uops && known->resources.count == 0)
        add_absent(counters, FIGURE_RESOURCE, "resources");
    for (size_t i = 0; i < request->event_count; i++)
        add_requested(counters, request->events[i]);
    add_list(counters, FIGURE_VALIDATION, known->validation);
}

bool counters_can_count(const struct mapping *mapping, int pmu_failure)
{
    __attribute__((cleanup(counters_free))) struct counters counters;
    counters_plan(&counters, &(struct request){.wants_uops = true}, mapping, NULL,
                  CORE_TYPE_UNIFORM, pmu_failure);
    return counters.list.count;
}

void counters_free(struct counters *counters)
{
    for (size_t i = 0; i < counters->tally_count; i++) {
        free(counters->tallies[i].name);
        free(counters->tallies[i].obstacle);
    }
    free(counters->tallies);
}

/* Returns why the listed event has no reading, or NULL. */
static const char *read_event(const struct work_result *work, uint32_t event,
                              struct interval *interval)
{
    for (uint32_t i = 0; i < work->reply.pass_count; i++) {
        const struct pass_result *pass = &work->passes[i];
        const uint8_t *found = memchr(pass->events.events, (int)event, pass->events.count);
        if (found && !pass->report.counters_lost) {
            *interval = estimate_event(&pass->report.samples, (int)(found - pass->events.events));
            return NULL;
        }
    }
    int failure = work->reply.event_failures[event];
    return counter_failure_reason(failure ? failure : EBUSY);
}

/* A resource needs proof that it can count. Any other event gets the benefit of the doubt, unless
 * some that should have counted did not. */
static const char *doubt_zero(const struct counter_proofs *proofs, const struct tally *tally)
{
    if (!proofs || (tally->kind != FIGURE_EVENT && counter_proofs_show_life(proofs, tally->name)))
        return NULL;
    if (tally->kind == FIGURE_RESOURCE)
        return "it counted nothing, and no `verify` entry of the mapping shows that it can count";
    return counter_proofs_show_silence(proofs)
               ? "it counted nothing, on a core where other events open and never count"
               : NULL;
}

/* Returns why the tally has no value, or NULL. */
static const char *sum_up(const struct counters *counters, const struct tally *tally,
                          const struct work_result *work, struct interval *sum)
{
    *sum = (struct interval){0};
    if (tally->obstacle)
        return tally->obstacle;
    bool in_hardware = false;
    for (uint32_t event = 0; event < counters->list.count; event++) {
        unsigned weight = tally->weights[event];
        struct interval term = {0};
        const char *obstacle = weight ? read_event(work, event, &term) : NULL;
        if (obstacle)
            return obstacle;
        in_hardware |= weight && counters->list.events[event].type != PERF_TYPE_SOFTWARE;
        sum->value += weight * term.value;
        sum->low += weight * term.low;
        sum->high += weight * term.high;
    }
    bool never_zero =
        tally->kind == FIGURE_CYCLES ||
        (in_hardware && (tally->kind == FIGURE_INSTRUCTIONS || tally->kind == FIGURE_UOPS));
    if (never_zero && sum->value == 0)
        return COUNTED_NOTHING;
    return in_hardware && sum->high == 0 ? doubt_zero(counters->proofs, tally) : NULL;
}

const char *counters_cycles_obstacle(const struct counters *counters,
                                     const struct work_result *work)
{
    struct interval cycles;
    return sum_up(counters, &counters->tallies[0], work, &cycles);
}

int counters_cycle_event(const struct counters *counters, const struct pass_result *pass)
{
    bool counted = counters->list.starts_with_cycles && pass->events.count &&
                   pass->events.events[0] == 0 && !pass->report.counters_lost &&
                   estimate_event(&pass->report.samples, 0).value > 0;
    return counted ? 0 : BY_TIMER;
}

void counters_conclude(const struct counters *counters, const struct work_result *work,
                       struct result *result)
{
    for (size_t i = 1; i < counters->tally_count; i++) {
        const struct tally *tally = &counters->tallies[i];
        struct interval interval;
        const char *obstacle = sum_up(counters, tally, work, &interval);
        /* Nobody asked for the validation counters, so their absence is no news. */
        if (obstacle && tally->kind == FIGURE_VALIDATION)
            continue;
        if (obstacle)
            notes_add(&result->unavailable, tally->name, "%s", obstacle);
        bool stands_for_none = tally->kind == FIGURE_RESOURCE &&
                               !(counters->mapping && counters->mapping->resources.count);
        if (!stands_for_none)
            *APPEND(result->figures, result->figure_count) =
                (struct figure){tally->kind, xstrdup(tally->name), !obstacle, interval};
    }
}
