#include "views/prediction_view.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "predict/llvm.h"
#include "predict/model_units.h"
#include "views/limit_view.h"
#include "views/outcome_view.h"
#include "views/program_view.h"
#include "views/simulation_view.h"

/* In the shape of a measured one. */
static json_t *figure_view(double value)
{
    if (isnan(value))
        return json_null();
    return json_pack("{so so so ss}", "value", json_figure(value), "low", json_figure(value),
                     "high", json_figure(value), "source", "model");
}

static void add_figure(json_t *view, const struct named_figure *figure)
{
    bool is_resource = figure->group == GROUP_RESOURCE;
    if (figure->group != GROUP_LATENCY)
        json_object_set_new(is_resource ? json_object_get(view, "resources") : view, figure->name,
                            figure_view(figure->interval.value));
    if (is_resource && isnan(figure->interval.value))
        json_array_append_new(
            json_object_get(view, "unavailable"),
            json_pack("{ss ss}", "what", figure->name, "reason", "the model has no unit for it"));
}

/* LLVM names a model's load and store queues, if it has them, as Zn3Load and PdStore. */
static const struct occupancy *find_queue(struct occupancies buffers, enum model_parameter queue)
{
    for (size_t i = 0; i < buffers.count; i++)
        if (text_ends_with(buffers.items[i].name.text, queue == LOAD_QUEUE ? "Load" : "Store") ||
            strcmp(buffers.items[i].name.text, parameter_descriptions[queue].name) == 0)
            return &buffers.items[i];
    return NULL;
}

/* `size` is what LLVM was told, or 0. */
static json_t *queue_view(const struct block *block, enum model_parameter queue, unsigned size)
{
    const struct prediction *prediction = block->prediction;
    const struct occupancy *used = find_queue(prediction->simulation.buffers, queue);
    const struct occupancy *own = block->scenario->engine == ENGINE_UOPD
                                      ? used
                                      : find_queue(prediction->model_buffers, queue);
    /* Code that uses no buffer at all has no table of them. */
    double idle = own ? 0 : NAN, model_size = own ? own->size : NAN;
    const char *source = isnan(model_size) ? "unbounded" : "model";
    return json_pack("{so ss so so}", "size", whole_view(size ? size : model_size), "source",
                     question_gives(&block->scenario->question, queue) ? "request"
                     : size                                            ? "mapping"
                                                                       : source,
                     "average", whole_view(used ? used->average : idle), "most",
                     whole_view(used ? used->most : idle));
}

static json_t *pipeline_view(const struct block *block)
{
    const struct scenario *scenario = block->scenario;
    const struct question *question = &scenario->question;
    struct pipeline told =
        scenario->engine == ENGINE_LLVM ? scenario->llvm_pipeline : (struct pipeline){0};
    json_t *view =
        json_pack("{so so s{si ss}}", "load_queue", queue_view(block, LOAD_QUEUE, told.load_queue),
                  "store_queue", queue_view(block, STORE_QUEUE, told.store_queue), "width", "size",
                  (int)block->prediction->simulation.totals.dispatch_width, "source",
                  question_gives(question, RENAME_WIDTH) ? "request" : "model");
    for (enum model_parameter each = 0; each < MODEL_PARAMETERS; each++)
        if (question_gives(question, each) &&
            !json_object_get(view, parameter_descriptions[each].name))
            json_object_set_new(
                view, parameter_descriptions[each].name,
                json_pack("{sf ss}", "size", question->pipeline[each], "source", "request"));
    return view;
}

/* Without those two queues, which llvm-mca lists with the model's size whatever was asked. */
static json_t *schedulers_view(const struct block *block)
{
    struct occupancies buffers = block->prediction->simulation.buffers;
    json_t *view = json_array();
    for (size_t i = 0; i < buffers.count; i++) {
        const struct occupancy *buffer = &buffers.items[i];
        if (buffer != find_queue(buffers, LOAD_QUEUE) && buffer != find_queue(buffers, STORE_QUEUE))
            json_array_append_new(view, occupancy_view(buffer));
    }
    return view;
}

static json_t *names_view(const struct block *block, size_t number)
{
    if (block->scenario->engine == ENGINE_UOPD)
        return json_pack("{sn sn sn ss}", "llvm_text", "opcode", "operands", "form",
                         block->prediction->forms[number].name);
    const struct llvm_instruction *llvm = &block->llvm[number];
    return json_pack("{ss ss so sn}", "llvm_text", llvm->text, "opcode", llvm->opcode, "operands",
                     json_strings(llvm->operands, llvm->operand_count), "form");
}

static json_t *sensitivity_view(const struct block *block)
{
    const struct prediction *prediction = block->prediction;
    json_t *view = block->scenario->engine == ENGINE_UOPD ? json_array() : json_null();
    for (size_t i = 0; i < prediction->sensitivity_count; i++)
        json_array_append_new(view,
                              json_pack("{ss so}", "what", prediction->sensitivity[i].what.text,
                                        "cycles", json_figure(prediction->sensitivity[i].cycles)));
    return view;
}

static json_t *simulated_listing_view(const struct block *block)
{
    const struct simulation *simulation = &block->prediction->simulation;
    json_t *view = listing_view(&block->listing);
    for (size_t i = 0; i < block->listing.count; i++) {
        json_t *entry = json_array_get(view, i);
        json_object_update_new(entry, names_view(block, i));
        if (i < simulation->instruction_count)
            json_object_update_new(entry, instruction_use_view(simulation, i));
    }
    return view;
}

static json_t *model_view(const struct block *block, const char *llvm_version)
{
    const struct scenario *scenario = block->scenario;
    const struct mapping *mapping = scenario->mapping;
    bool is_llvm = scenario->engine == ENGINE_LLVM;
    const char *lender = is_llvm ? model_lender(block) : NULL;
    return json_pack("{ss ss ss? sb ss? ss? ss ss? ss? sb}", "engine",
                     engine_names[scenario->engine - ENGINE_UOPD], "cpu",
                     is_llvm ? mapping->name : scenario->name, "llvm_model",
                     is_llvm ? mapping->llvm_model : NULL, "borrowed", lender != NULL,
                     "borrowed_from", lender, "llvm_version", is_llvm ? llvm_version : NULL,
                     "triple", llvm_triple(scenario->architecture), "mapping_hash",
                     mapping ? mapping->hash : NULL, "model_hash",
                     is_llvm ? NULL : scenario->model->hash, "aliasing",
                     !is_llvm || scenario->question.aliasing);
}

static json_t *form_view(const struct predicted *predicted)
{
    json_t *latencies = predicted->is_latency ? json_array() : NULL;
    for (size_t i = 0; i < predicted->latencies.count; i++) {
        const struct latency *latency = &predicted->latencies.items[i];
        if (!latency->is_independent)
            json_array_append_new(latencies, json_pack("{ss ss so sb}", "from", latency->from, "to",
                                                       latency->to, "cycles",
                                                       figure_view(latency->timing.cycles.value),
                                                       "upper_bound", latency->upper_bound));
    }
    return json_pack("{si sb so* ss ss}", "copies", (int)predicted->shown.copies, "upper_bound",
                     predicted->upper_bound, "latencies", latencies, "instruction", predicted->form,
                     "measures", predicted->is_latency ? "latency" : "inverse_throughput");
}

json_t *prediction_view(const struct predicted *predicted, const struct notes *warnings,
                        const char *llvm_version)
{
    const struct block *block = predicted->shown.block;
    json_t *view = json_pack(
        "{sn sn s{} so so so s[] so so so}", "cycles", "uops", "resources", "limit",
        limit_view(block->prediction), "model", model_view(block, llvm_version), "pipeline",
        pipeline_view(block), "unavailable", "warnings", notes_view(warnings, "code", "detail"),
        "listing", simulated_listing_view(block), "schedulers", schedulers_view(block));
    AUTO_FIGURES struct named_figures figures = predicted_figures(predicted);
    for (size_t i = 0; i < figures.count; i++)
        add_figure(view, &figures.items[i]);
    json_object_set_new(view, "sensitivity", sensitivity_view(block));
    json_object_set_new(view, "uops_upper_bound",
                        json_boolean(predicted_uops_are_bound(predicted)));
    json_object_update_new(view, simulation_view(&block->prediction->simulation));
    if (predicted->form)
        json_object_update_new(view, form_view(predicted));
    return view;
}
