#include "jobs/study.h"

#include <string.h>
#include <sys/param.h>

#include "base/clock.h"
#include "base/memory.h"
#include "jobs/retry.h"
#include "jobs/runs.h"

enum {
    NO_RUN = -1,
    /* Each run waits briefly for a quiet core, so that a quiet spell serves all of them. */
    LONGEST_RUN_PATIENCE_MS = 16,
};

/* One pass over a form's experiments. */
struct study {
    struct runs *runs;
    struct stopwatch watch;
    const struct request *request;
    struct reading *reading;
    struct form_result *form;
    int shown, counted; /* the runs that give the listing, and any counts */
};

static void note_independent(const struct latencies *latencies, struct notes *unavailable)
{
    for (size_t i = 0; i < latencies->count; i++) {
        const struct latency *latency = &latencies->items[i];
        AUTO_FREE char *name = xasprintf("latency %s -> %s", latency->from, latency->to);
        if (latency->is_independent)
            notes_add(unavailable, name, "the output does not wait for that input");
    }
}

static bool study_latencies(struct study *study)
{
    struct latencies *latencies = &study->form->latencies;
    struct result *result = &study->reading->result;
    if (!latencies_measure(&study->watch, study->form->name, latencies))
        return false;
    note_independent(latencies, &result->unavailable);
    const struct latency *shown = latencies->longest ? latencies->longest : latencies->items;
    study->shown = study->counted = shown ? (int)shown->timing.run : NO_RUN;
    study->form->has_cycles = latencies->longest;
    if (!latencies->longest) {
        notes_add(&result->unavailable, "cycles", "%s has no latency: %s", study->form->name,
                  latencies->obstacle);
        return true;
    }
    result->cycles = shown->timing.cycles;
    study->form->upper_bound = shown->upper_bound;
    if (shown->is_eliminated)
        notes_add(&study->reading->warnings, "eliminated",
                  "this core does the form while renaming, even within one register, so its "
                  "latency is 0; the figure is the rate of the chain");
    return true;
}

static bool study_ports(struct study *study, const struct throughput *throughput)
{
    const struct mapping *mapping = study->runs->order.mapping;
    const struct port_map *map = mapping ? &mapping->ports : &(struct port_map){0};
    struct port_finding *ports = &study->form->ports;
    struct notes warnings = {0};
    bool sound =
        ports_find(&study->watch, map, &study->request->form, throughput, ports, &warnings);
    if (study->runs
            ->ports_disturbed) /* a sibling takes slots and ports, so any set could be named */
        *ports = (struct port_finding){.obstacle = "the core was seldom quiet; try again, or raise "
                                                   "`budget_ms`"};
    else
        notes_add_all(&study->reading->warnings, &warnings);
    notes_free(&warnings);
    if (!sound)
        return false;
    if (ports->obstacle)
        notes_add(&study->reading->result.unavailable, "ports", "%s", ports->obstacle);
    else
        study->form->port_prefix = xstrdup(map->prefix);
    ports->uncertain |= study->runs->doubted != NO_RUN;
    return true;
}

static bool study_throughput(struct study *study)
{
    const struct request *request = study->request;
    struct throughput throughput;
    if (!throughput_measure(&study->watch, study->form->name, &throughput))
        return false;
    study->reading->result.cycles = throughput.best.cycles;
    study->form->has_cycles = true;
    study->form->upper_bound = throughput.upper_bound;
    study->shown = (int)throughput.best.run;
    study->counted = (int)throughput.plain.run;
    if (!throughput.plain_is_pure && (request->wants_uops || request->event_count))
        notes_add(
            &study->reading->warnings, "counts_include_others",
            "the form cannot be repeated alone, so any counts include the other instructions");
    return !request->wants_uops || study_ports(study, &throughput);
}

static bool make_pass(struct study *study)
{
    const struct request *request = study->request;
    reading_free(study->reading);
    study->runs->doubted = NO_RUN;
    study->runs->ports_disturbed = false;
    struct form_result *form = study->form = study->reading->result.form = xcalloc(1, sizeof *form);
    memcpy(form->name, request->form.name, sizeof form->name);
    form->is_latency = request_wants_latency(request);
    if (request->form.value_dependent)
        notes_add(&study->reading->warnings, "value_dependent",
                  "the time of %s can depend on its operands; this is for those in initial_state",
                  request->form.mnemonic);
    return (form->is_latency ? study_latencies : study_throughput)(study);
}

/* The verdict and its sampling are those of the most doubtful run. */
static void adopt_runs(const struct study *study)
{
    struct run *runs = study->runs->items, *shown = &runs[study->shown];
    int doubted = study->runs->doubted;
    const struct reading *judged = &(doubted == NO_RUN ? shown : &runs[doubted])->reading;
    struct result *result = &study->reading->result, *counts = &runs[study->counted].reading.result;
    study->reading->subject = TAKE(shown->reading.subject);
    study->form->copies = shown->copies;
    result->cycles_counted = shown->reading.result.cycles_counted;
    result->straight = shown->reading.result.straight;
    result->unroll = shown->reading.result.unroll;
    result->figures = TAKE(counts->figures);
    result->figure_count = counts->figure_count;
    counts->figure_count = 0;
    notes_add_all(&result->unavailable, &counts->unavailable);
    notes_add_all(&study->reading->warnings, &judged->warnings);
    result->doubt = judged->result.doubt;
    result->passes = judged->result.passes;
    result->rounds = judged->result.rounds;
    result->clean_rounds = judged->result.clean_rounds;
    result->ticks_per_cycle = judged->result.ticks_per_cycle;
}

/* Returns whether another pass is worthwhile, and sets its patience. */
static bool plan_next_pass(struct runs *runs)
{
    if (runs->doubted == NO_RUN || !run_can_improve(&runs->items[runs->doubted]))
        return false;
    const struct result *result = &runs->items[runs->doubted].reading.result;
    bool is_slow = result->rounds < 8ULL * ENOUGH_CLEAN_ROUNDS * result->passes;
    if (is_slow || runs->order.patience_ms < LONGEST_RUN_PATIENCE_MS)
        runs->order.patience_ms = MIN(2 * runs->order.patience_ms, MAX_BUDGET_MS);
    return clock_now_ns() < runs->end_ns;
}

bool study_measure(struct station *station, const struct trial_order *order,
                   struct reading *reading, struct failure *failure)
{
    const struct request *request = order->request;
    unsigned allowed_ms = request->budget_ms / (request->repetition == REPETITION_MIN ? 2 : 1);
    if (order->patience_ms) /* which is what its batch is charged */
        allowed_ms = MIN(allowed_ms, order->patience_ms);
    __attribute__((cleanup(runs_free))) struct runs runs = {
        station, *order, failure, .end_ns = clock_now_ns() + allowed_ms * NS_PER_MS};
    runs.order.patience_ms = FIRST_PATIENCE_MS;
    struct study study = {&runs, runs_stopwatch(&runs), request, .reading = reading};
    do {
        if (!make_pass(&study)) {
            reading->subject = TAKE(runs.items[runs.failed].reading.subject);
            return false;
        }
    } while (plan_next_pass(&runs));
    if (study.shown != NO_RUN)
        adopt_runs(&study);
    return true;
}
