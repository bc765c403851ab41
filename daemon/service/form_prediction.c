#include "service/form_prediction.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "forms/latency.h"
#include "forms/throughput.h"
#include "views/prediction_view.h"
#include "views/program_view.h"

/* While planning, a form seems so slow that all its experiments are asked for. */
static const double PLANNED_FORM_CYCLES = 1000;

struct experiments {
    const struct scenario *scenario; /* only while planning */
    struct blocks *blocks;
    unsigned *copies; /* of the form, in each block */
    bool is_latency;
    struct latencies latencies;
    struct throughput throughput;
    struct error *error;
};

static void experiments_free(struct experiments *experiments)
{
    free(experiments->copies);
    free(experiments->latencies.items);
}

/* Gives the count where there is none. */
static size_t find_block(struct blocks blocks, const json_t *listing)
{
    AUTO_FREE char *wanted = block_listing_hex(listing);
    size_t i = 0;
    for (; i < blocks.count; i++) {
        AUTO_FREE char *hex = block_listing_hex(blocks.items[i]->listing);
        if (strcmp(hex, wanted) == 0)
            break;
    }
    return i;
}

static bool time_by_model(void *context, const struct experiment *experiment, enum purpose purpose,
                          struct timing *timing)
{
    struct experiments *experiments = context;
    AUTO_JSON json_t *listing = listing_view(&(struct snippet){.bytes = experiment->code});
    size_t run = find_block(*experiments->blocks, listing);
    double cycles = purpose == PURPOSE_FORM ? PLANNED_FORM_CYCLES : 1;
    if (experiments->scenario) {
        if (run == experiments->blocks->count)
            blocks_add(experiments->blocks, block_new(experiments->scenario, TAKE(listing)));
    } else if (run == experiments->blocks->count) {
        return error_set(experiments->error, "internal_error", "an experiment was not simulated");
    } else if (experiments->blocks->items[run]->error.code) {
        *experiments->error = experiments->blocks->items[run]->error;
        return false;
    } else {
        experiments->copies[run] = experiment->copies;
        cycles = experiments->blocks->items[run]->prediction->cycles / experiment->copies;
    }
    *timing = (struct timing){{cycles, cycles, cycles}, true, .run = run};
    return true;
}

static bool run_experiments(struct experiments *experiments, const struct request *request)
{
    __attribute__((cleanup(cost_memory_free))) struct cost_memory costs = {0};
    struct experiment_timer timer = {
        .time = time_by_model, .context = experiments, .costs = &costs};
    experiments->is_latency = request_wants_latency(request);
    if (experiments->is_latency &&
        !latencies_measure(&timer, request->form.name, &experiments->latencies))
        return false;
    /* Without a mode, a form that has no latency, such as nop, gets its throughput. */
    if (request->predict == PREDICT_ONLY && !json_text(request->document, "mode", NULL))
        experiments->is_latency = experiments->latencies.count;
    return experiments->is_latency ||
           throughput_measure(&timer, request->form.name, &experiments->throughput);
}

void form_prediction_plan(const struct request *request, const struct scenario *scenario,
                          struct blocks *blocks)
{
    __attribute__((cleanup(experiments_free))) struct experiments experiments = {scenario,
                                                                                 .blocks = blocks};
    run_experiments(&experiments, request);
}

static json_t *run_view(const struct experiments *experiments, size_t shown, size_t counted,
                        const char *llvm_version)
{
    struct block **blocks = experiments->blocks->items;
    json_t *view =
        prediction_view(blocks[shown], blocks[counted], experiments->copies[counted], llvm_version);
    json_object_update_new(view, json_pack("{so si}", "cycles",
                                           prediction_figure(blocks[shown]->prediction->cycles /
                                                             experiments->copies[shown]),
                                           "copies", (int)experiments->copies[shown]));
    return view;
}

static json_t *latency_view(const struct experiments *experiments, size_t ran,
                            const char *llvm_version)
{
    const struct latencies *latencies = &experiments->latencies;
    const struct latency *shown = latencies->longest ? latencies->longest : latencies->items;
    json_t *list = json_array();
    for (size_t i = 0; i < latencies->count; i++) {
        const struct latency *latency = &latencies->items[i];
        shown = latency->timing.run == ran ? latency : shown;
        if (latency->is_independent)
            continue;
        json_array_append_new(list,
                              json_pack("{ss ss so sb}", "from", latency->from, "to", latency->to,
                                        "cycles", prediction_figure(latency->timing.cycles.value),
                                        "upper_bound", latency->upper_bound));
    }
    json_t *view = run_view(experiments, shown->timing.run, shown->timing.run, llvm_version);
    json_object_update_new(
        view,
        json_pack("{so? sb so}", "cycles",
                  latencies->longest ? prediction_figure(shown->timing.cycles.value) : NULL,
                  "upper_bound", latencies->longest && shown->upper_bound, "latencies", list));
    return view;
}

json_t *form_prediction_view(const struct request *request, struct blocks blocks, const json_t *ran,
                             const char *llvm_version, struct error *error)
{
    __attribute__((cleanup(experiments_free))) struct experiments experiments = {
        .blocks = &blocks, .copies = xcalloc(blocks.count + 1, sizeof(unsigned)), .error = error};
    if (!run_experiments(&experiments, request))
        return NULL;
    if (experiments.is_latency && !experiments.latencies.count) {
        error_set(error, "no_latency", "%s has no latency: %s; use `mode` inverse_throughput",
                  request->form.name, experiments.latencies.obstacle);
        return NULL;
    }
    size_t shown = find_block(blocks, ran);
    json_t *view =
        experiments.is_latency
            ? latency_view(&experiments, shown, llvm_version)
            : run_view(&experiments,
                       experiments.copies[shown] ? shown : experiments.throughput.best.run,
                       experiments.throughput.plain.run, llvm_version);
    if (!experiments.is_latency)
        json_object_set_new(view, "upper_bound", json_boolean(experiments.throughput.upper_bound));
    json_object_update_new(view,
                           json_pack("{ss ss}", "instruction", request->form.name, "measures",
                                     experiments.is_latency ? "latency" : "inverse_throughput"));
    return view;
}
