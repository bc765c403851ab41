#include "jobs/form_forecast.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "jobs/subject_view.h"
#include "model/latency.h"
#include "model/throughput.h"
#include "predict/prediction_view.h"

/* While planning, a form seems so slow that the study asks for every experiment it has. */
static const double PLANNED_FORM_CYCLES = 1000;

struct study {
    const struct scenario *scenario; /* only while planning */
    struct blocks *blocks;
    unsigned *copies; /* of the form, in each block */
    bool is_latency;
    struct latencies latencies;
    struct throughput throughput;
    struct error *error;
};

static void study_free(struct study *study)
{
    free(study->copies);
    free(study->latencies.items);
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
    struct study *study = context;
    AUTO_JSON json_t *listing = listing_view(&(struct snippet){.bytes = experiment->code});
    size_t run = find_block(*study->blocks, listing);
    double cycles = purpose == PURPOSE_FORM ? PLANNED_FORM_CYCLES : 1;
    if (study->scenario) {
        if (run == study->blocks->count)
            blocks_add(study->blocks, block_new(study->scenario, TAKE(listing)));
    } else if (run == study->blocks->count) {
        return error_set(study->error, "internal_error", "an experiment was not simulated");
    } else if (study->blocks->items[run]->error.code) {
        *study->error = study->blocks->items[run]->error;
        return false;
    } else {
        study->copies[run] = experiment->copies;
        cycles = study->blocks->items[run]->cycles / experiment->copies;
    }
    *timing = (struct timing){{cycles, cycles, cycles}, true, .run = run};
    return true;
}

static bool run_study(struct study *study, const struct request *request)
{
    __attribute__((cleanup(cost_memory_free))) struct cost_memory costs = {0};
    struct stopwatch watch = {.time = time_by_model, .context = study, .costs = &costs};
    study->is_latency = !request->wants_uops && !request->wants_throughput;
    if (study->is_latency && !latencies_measure(&watch, request->form.name, &study->latencies))
        return false;
    /* Without a mode, a form that has no latency, such as nop, gets its throughput. */
    if (request->predict == PREDICT_ONLY && !json_text(request->document, "mode", NULL))
        study->is_latency = study->latencies.count;
    return study->is_latency || throughput_measure(&watch, request->form.name, &study->throughput);
}

void form_forecast_plan(const struct request *request, const struct scenario *scenario,
                        struct blocks *blocks)
{
    __attribute__((cleanup(study_free))) struct study study = {scenario, .blocks = blocks};
    run_study(&study, request);
}

static json_t *run_view(const struct study *study, size_t shown, size_t counted,
                        const char *llvm_version)
{
    struct block **blocks = study->blocks->items;
    json_t *view =
        prediction_view(blocks[shown], blocks[counted], study->copies[counted], llvm_version);
    json_object_update_new(
        view, json_pack("{so si}", "cycles",
                        prediction_figure(blocks[shown]->cycles / study->copies[shown]), "copies",
                        (int)study->copies[shown]));
    return view;
}

static json_t *latency_view(const struct study *study, size_t ran, const char *llvm_version)
{
    const struct latencies *latencies = &study->latencies;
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
    json_t *view = run_view(study, shown->timing.run, shown->timing.run, llvm_version);
    json_object_update_new(
        view,
        json_pack("{so? sb so}", "cycles",
                  latencies->longest ? prediction_figure(shown->timing.cycles.value) : NULL,
                  "upper_bound", latencies->longest && shown->upper_bound, "latencies", list));
    return view;
}

json_t *form_forecast_view(const struct request *request, struct blocks blocks, const json_t *ran,
                           const char *llvm_version, struct error *error)
{
    __attribute__((cleanup(study_free))) struct study study = {
        .blocks = &blocks, .copies = xcalloc(blocks.count + 1, sizeof(unsigned)), .error = error};
    if (!run_study(&study, request))
        return NULL;
    if (study.is_latency && !study.latencies.count) {
        error_set(error, "no_latency", "%s has no latency: %s; use `mode` inverse_throughput",
                  request->form.name, study.latencies.obstacle);
        return NULL;
    }
    size_t shown = find_block(blocks, ran);
    json_t *view = study.is_latency
                       ? latency_view(&study, shown, llvm_version)
                       : run_view(&study, study.copies[shown] ? shown : study.throughput.best.run,
                                  study.throughput.plain.run, llvm_version);
    if (!study.is_latency)
        json_object_set_new(view, "upper_bound", json_boolean(study.throughput.upper_bound));
    json_object_update_new(view, json_pack("{ss ss}", "instruction", request->form.name, "measures",
                                           study.is_latency ? "latency" : "inverse_throughput"));
    return view;
}
