#include "views/prediction_view.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "predict/llvm.h"
#include "views/limit_view.h"
#include "views/simulation_view.h"

json_t *prediction_figure(double value)
{
    return json_pack("{so so so ss}", "value", json_figure(value), "low", json_figure(value),
                     "high", json_figure(value), "source", "model");
}

/* Sums all of a name's units. NAN if the model has none. */
static double unit_pressure(const struct block *block, const char *name)
{
    double sum = NAN;
    const struct simulation *simulation = &block->prediction->simulation;
    for (size_t i = 0; i < simulation->unit_count; i++) {
        const char *unit = simulation->units[i].name.text;
        if (text_starts_with(unit, name) && strcspn(unit, ".") == strlen(name))
            sum = (isnan(sum) ? 0 : sum) + simulation->units[i].amount;
    }
    return sum;
}

/* Mappings number units as the counters do. LLVM had two of Golden Cove's the other way round. */
static double mapped_unit_pressure(const struct block *block, const char *name)
{
    static const struct {
        int until_major;
        const char *names[2];
    } swaps[] = {{20, {"SPRPort10", "SPRPort11"}}, {20, {"ADLPPort10", "ADLPPort11"}}};
    for (size_t i = 0; i < COUNT_OF(swaps); i++)
        for (size_t side = 0; side < 2; side++)
            if (block->prediction->llvm_major < swaps[i].until_major &&
                strcmp(name, swaps[i].names[side]) == 0)
                return unit_pressure(block, swaps[i].names[!side]);
    return unit_pressure(block, name);
}

static double sum_over(const struct block *block, const struct name_group *group,
                       double (*pressure_of)(const struct block *, const char *))
{
    double sum = 0;
    for (size_t i = 0; i < group->member_count; i++)
        sum += pressure_of(block, group->members[i]);
    return sum;
}

static double resource_pressure(const struct block *block, const char *name)
{
    const struct mapping *mapping = block->scenario->mapping;
    for (size_t i = 0; i < mapping->model_unit_count; i++)
        if (strcmp(mapping->model_units[i].name, name) == 0)
            return sum_over(block, &mapping->model_units[i], mapped_unit_pressure);
    return mapped_unit_pressure(block, name);
}

static void add_resource(json_t *view, const char *name, double pressure)
{
    json_object_set_new(json_object_get(view, "resources"), name,
                        isnan(pressure) ? json_null() : prediction_figure(pressure));
    if (isnan(pressure))
        json_array_append_new(json_object_get(view, "unavailable"),
                              json_pack("{ss ss}", "what", name, "reason",
                                        "this version of the model has no unit for it"));
}

static void add_resources(json_t *view, const struct block *block, unsigned copies)
{
    const struct mapping *mapping = block->scenario->mapping;
    for (size_t i = 0; i < mapping->resources.count; i++) {
        const char *name = mapping->resources.items[i].name;
        add_resource(view, name, resource_pressure(block, name) / copies);
    }
    for (size_t i = 0; i < mapping->group_count; i++)
        add_resource(view, mapping->groups[i].name,
                     sum_over(block, &mapping->groups[i], resource_pressure) / copies);
}

static bool owns_model(const struct mapping *mapping, const struct block *block)
{
    return mapping->own_model_unit && !isnan(unit_pressure(block, mapping->own_model_unit));
}

/* LLVM accepts many names of CPUs that it has no model of, so the units tell whose it used.
 * The first to claim them is the owner, since later CPUs inherit the claim with all else. */
static const char *lender_of(const struct block *block)
{
    const struct scenario *scenario = block->scenario;
    const struct mapping *owner = NULL;
    for (size_t i = 0; !owner && i < scenario->catalog->cpu_count; i++)
        if (owns_model(&scenario->catalog->cpus[i], block))
            owner = &scenario->catalog->cpus[i];
    if (!owner)
        owner = catalog_find(scenario->catalog, scenario->mapping->llvm_model);
    return owner && owner != scenario->mapping ? owner->name : NULL;
}

/* LLVM names a model's load and store queues, if it has them, as Zn3Load and PdStore. */
static const struct occupancy *find_buffer(struct occupancies buffers, const char *suffix)
{
    for (size_t i = 0; i < buffers.count; i++)
        if (text_ends_with(buffers.items[i].name.text, suffix))
            return &buffers.items[i];
    return NULL;
}

static json_t *queue_view(const struct block *block, const char *suffix, unsigned asked,
                          unsigned size)
{
    const struct occupancy *own = find_buffer(block->prediction->model_buffers, suffix);
    const struct occupancy *used = find_buffer(block->prediction->simulation.buffers, suffix);
    /* Code that uses no buffer at all has no table of them. */
    double idle = own ? 0 : NAN, model_size = own ? own->size : NAN;
    const char *source = own ? "model" : "unbounded";
    return json_pack("{so ss so so}", "size", whole_view(size ? size : model_size), "source",
                     asked  ? "request"
                     : size ? "mapping"
                            : source,
                     "average", whole_view(used ? used->average : idle), "most",
                     whole_view(used ? used->most : idle));
}

static json_t *pipeline_view(const struct block *block)
{
    const struct scenario *scenario = block->scenario;
    const struct pipeline *asked = &scenario->question.pipeline;
    return json_pack("{so so s{si ss}}", "load_queue",
                     queue_view(block, "Load", asked->load_queue, scenario->load_queue),
                     "store_queue",
                     queue_view(block, "Store", asked->store_queue, scenario->store_queue), "width",
                     "size", (int)block->prediction->simulation.totals.dispatch_width, "source",
                     asked->width ? "request" : "model");
}

/* Without those two queues, which llvm-mca lists with the model's size whatever was asked. */
static json_t *schedulers_view(const struct block *block)
{
    struct occupancies buffers = block->prediction->simulation.buffers;
    json_t *view = json_array();
    for (size_t i = 0; i < buffers.count; i++) {
        const struct occupancy *buffer = &buffers.items[i];
        if (buffer != find_buffer(buffers, "Load") && buffer != find_buffer(buffers, "Store"))
            json_array_append_new(view, occupancy_view(buffer));
    }
    return view;
}

static json_t *simulated_listing_view(const struct block *block)
{
    const struct simulation *simulation = &block->prediction->simulation;
    json_t *view = json_deep_copy(block->listing);
    for (size_t i = 0; i < simulation->instruction_count; i++)
        json_object_update_new(json_array_get(view, i), instruction_use_view(simulation, i));
    return view;
}

static json_t *model_view(const struct block *block, const char *llvm_version)
{
    const struct scenario *scenario = block->scenario;
    const char *lender = lender_of(block);
    return json_pack("{ss ss sb ss? ss ss ss sb}", "cpu", scenario->mapping->name, "llvm_model",
                     scenario->mapping->llvm_model, "borrowed", lender != NULL, "borrowed_from",
                     lender, "llvm_version", llvm_version, "triple",
                     llvm_triple(scenario->architecture), "mapping_hash", scenario->mapping->hash,
                     "aliasing", scenario->question.aliasing);
}

json_t *prediction_view(const struct block *block, const struct block *counted, unsigned copies,
                        const char *llvm_version)
{
    const struct prediction *prediction = block->prediction;
    double uops = simulation_uops_per_pass(&counted->prediction->simulation) / copies;
    json_t *view = json_pack(
        "{so so s{} so so so s[] s[] so}", "cycles", prediction_figure(prediction->cycles / copies),
        "uops", prediction_figure(uops), "resources", "limit", limit_view(prediction), "model",
        model_view(block, llvm_version), "pipeline", pipeline_view(block), "unavailable",
        "warnings", "listing", simulated_listing_view(block));
    add_resources(view, counted, copies);
    json_object_update_new(view, simulation_view(&prediction->simulation));
    json_object_set_new(view, "schedulers", schedulers_view(block));
    return view;
}
