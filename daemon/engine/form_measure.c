#include "engine/form_measure.h"

#include <string.h>
#include <sys/param.h>

#include "base/memory.h"
#include "engine/experiment_cache.h"
#include "engine/retry.h"
#include "learn/learn.h"

enum {
    NO_RUN = -1,
    /* Each run waits briefly for a quiet core, so that a quiet spell serves all of them. */
    LONGEST_RUN_PATIENCE_MS = 16,
};

/* One pass over a form's experiments. */
struct sweep {
    struct experiment_cache *cache;
    struct experiment_timer timer;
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

static bool sweep_latencies(struct sweep *sweep)
{
    struct latencies *latencies = &sweep->form->latencies;
    struct result *result = &sweep->reading->result;
    if (!latencies_measure(&sweep->timer, sweep->form->name, latencies))
        return false;
    note_independent(latencies, &result->unavailable);
    const struct latency *shown = latencies->longest ? latencies->longest : latencies->items;
    sweep->shown = sweep->counted = shown ? (int)shown->timing.run : NO_RUN;
    sweep->form->has_cycles = latencies->longest;
    if (!latencies->longest) {
        notes_add(&result->unavailable, "cycles", "%s has no latency: %s", sweep->form->name,
                  latencies->obstacle);
        return true;
    }
    result->cycles = shown->timing.cycles;
    sweep->form->upper_bound = shown->upper_bound;
    if (shown->is_eliminated)
        notes_add(&sweep->reading->warnings, "eliminated",
                  "this core does the form while renaming, even within one register, so its "
                  "latency is 0; the figure is the rate of the chain");
    return true;
}

/* Counters are better than any model's blockers. */
static bool infer_from_model(struct sweep *sweep, const struct port_map *map,
                             const struct throughput *throughput)
{
    const struct measurer *measurer = sweep->cache->measurer;
    if (map->counter_count && throughput->plain.counted)
        return true;
    AUTO_CATALOG struct catalog *catalog = library_catalog(measurer->shared->library);
    struct model_file *model = catalog_match_model(catalog, &measurer->core->worker.identity);
    return !model ||
           inferred_uops_find(&sweep->timer, model, &sweep->request->form, &sweep->form->inferred);
}

static void judge_inferred(struct sweep *sweep, double cycles, struct notes *warnings)
{
    const struct form_class *class = &sweep->form->inferred.class;
    struct port_finding *ports = &sweep->form->ports;
    sweep->form->has_inferred_count =
        cycles <= SLOWEST_WITH_SLOTS && !sweep->cache->ports_disturbed;
    ports->obstacle = cycles > SLOWEST_WITH_PORTS ? "it is too slow for single uops to show"
                      : !form_class_uops(class)   ? "no uop of it needs a port"
                                                  : NULL;
    ports->uncertain = class->is_uncertain || class->unit;
    if (ports->uncertain && !ports->obstacle)
        notes_add(warnings, "ports_uncertain",
                  "these ports do not explain all of the timings; a divider, microcode or a set "
                  "with no blocker may set the pace");
}

static bool sweep_ports(struct sweep *sweep, const struct throughput *throughput)
{
    const struct mapping *mapping = sweep->cache->options.mapping;
    const struct port_map *map = mapping ? &mapping->ports : &(struct port_map){0};
    struct port_finding *ports = &sweep->form->ports;
    struct notes warnings = {0};
    bool sound = infer_from_model(sweep, map, throughput);
    if (sweep->form->inferred.model)
        judge_inferred(sweep, throughput->best.cycles.value, &warnings);
    else if (sound)
        sound = ports_find(&sweep->timer, map, &sweep->request->form, throughput, ports, &warnings);
    /* A sibling takes slots and ports, so any set could be named. */
    if (sweep->cache->ports_disturbed)
        *ports = (struct port_finding){.obstacle = "the core was seldom quiet; try again, or raise "
                                                   "`budget_ms`"};
    else
        notes_add_all(&sweep->reading->warnings, &warnings);
    notes_free(&warnings);
    if (!sound)
        return false;
    if (ports->obstacle)
        notes_add(&sweep->reading->result.unavailable, "ports", "%s", ports->obstacle);
    else
        sweep->form->port_prefix = xstrdup(map->prefix ? map->prefix : "");
    ports->uncertain |= sweep->cache->doubted != NO_RUN;
    return true;
}

static bool sweep_throughput(struct sweep *sweep)
{
    const struct request *request = sweep->request;
    struct throughput throughput;
    if (!throughput_measure(&sweep->timer, sweep->form->name, &throughput))
        return false;
    sweep->reading->result.cycles = throughput.best.cycles;
    sweep->form->has_cycles = true;
    sweep->form->upper_bound = throughput.upper_bound;
    sweep->shown = (int)throughput.best.run;
    sweep->counted = (int)throughput.plain.run;
    if (!throughput.plain_is_pure && (request->wants_uops || request->event_count))
        notes_add(
            &sweep->reading->warnings, "counts_include_others",
            "the form cannot be repeated alone, so any counts include the other instructions");
    return !request->wants_uops || sweep_ports(sweep, &throughput);
}

static bool make_pass(struct sweep *sweep)
{
    const struct request *request = sweep->request;
    reading_free(sweep->reading);
    sweep->cache->doubted = NO_RUN;
    sweep->cache->ports_disturbed = false;
    struct form_result *form = sweep->form = sweep->reading->result.form = xcalloc(1, sizeof *form);
    memcpy(form->name, request->form.name, sizeof form->name);
    form->is_latency = request_wants_latency(request);
    if (request->form.value_dependent)
        notes_add(&sweep->reading->warnings, "value_dependent",
                  "the time of %s can depend on its operands; this is for those in initial_state",
                  request->form.mnemonic);
    return (form->is_latency ? sweep_latencies : sweep_throughput)(sweep);
}

/* The verdict and its sampling are those of the most doubtful run. */
static void adopt_runs(const struct sweep *sweep)
{
    struct cached_run *cache = sweep->cache->items, *shown = &cache[sweep->shown];
    int doubted = sweep->cache->doubted;
    const struct reading *judged = &(doubted == NO_RUN ? shown : &cache[doubted])->reading;
    struct result *result = &sweep->reading->result,
                  *counts = &cache[sweep->counted].reading.result;
    sweep->reading->program = TAKE(shown->reading.program);
    sweep->form->copies = shown->copies;
    result->cycles_counted = shown->reading.result.cycles_counted;
    result->straight = shown->reading.result.straight;
    result->unroll = shown->reading.result.unroll;
    result->figures = TAKE(counts->figures);
    result->figure_count = counts->figure_count;
    counts->figure_count = 0;
    sweep->form->has_inferred_count &= notes_find(&counts->unavailable, "uops") != NULL;
    if (sweep->form->has_inferred_count)
        notes_remove(&counts->unavailable, "uops");
    notes_add_all(&result->unavailable, &counts->unavailable);
    notes_add_all(&sweep->reading->warnings, &judged->warnings);
    result->doubt = judged->result.doubt;
    result->passes = judged->result.passes;
    result->rounds = judged->result.rounds;
    result->clean_rounds = judged->result.clean_rounds;
    result->ticks_per_cycle = judged->result.ticks_per_cycle;
}

/* Returns whether another pass is worthwhile, and sets its patience. */
static bool plan_next_pass(struct experiment_cache *cache)
{
    if (cache->doubted == NO_RUN || !run_can_improve(&cache->items[cache->doubted]))
        return false;
    const struct result *result = &cache->items[cache->doubted].reading.result;
    bool is_slow = result->rounds < 8ULL * ENOUGH_CLEAN_ROUNDS * result->passes;
    if (is_slow || cache->options.patience_ms < LONGEST_RUN_PATIENCE_MS)
        cache->options.patience_ms = MIN(2 * cache->options.patience_ms, MAX_BUDGET_MS);
    return measurer_now_ns(cache->measurer) < cache->end_ns;
}

bool form_measure(struct measurer *measurer, const struct run_options *options,
                  struct reading *reading, struct failure *failure)
{
    const struct request *request = options->request;
    unsigned allowed_ms = request->budget_ms / (request->repetition == REPETITION_MIN ? 2 : 1);
    if (options->patience_ms) /* which is what its batch is charged */
        allowed_ms = MIN(allowed_ms, options->patience_ms);
    __attribute__((cleanup(experiment_cache_free))) struct experiment_cache cache = {
        measurer, *options, failure, .end_ns = measurer_now_ns(measurer) + allowed_ms * NS_PER_MS};
    cache.options.patience_ms = FIRST_PATIENCE_MS;
    struct sweep sweep = {&cache, experiment_cache_timer(&cache), request, .reading = reading};
    do {
        if (!make_pass(&sweep)) {
            reading->program = TAKE(cache.items[cache.failed].reading.program);
            return false;
        }
    } while (plan_next_pass(&cache));
    if (sweep.shown != NO_RUN)
        adopt_runs(&sweep);
    return true;
}
