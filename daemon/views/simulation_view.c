#include "views/simulation_view.h"

const char *const stall_names[STALL_KINDS] = {
    "registers", "reorder_buffer", "scheduler", "load_queue", "store_queue", "group", "other"};

json_t *whole_view(double number)
{
    return number < 0x1p53 ? json_integer((json_int_t)number) : json_null();
}

static json_t *real_view(double number)
{
    return isfinite(number) ? json_figure(number) : json_null();
}

static json_t *name_view(const struct name *name)
{
    return *name->text ? json_string(name->text) : json_null();
}

static json_t *totals_view(const struct totals *totals)
{
    if (isnan(totals->passes))
        return json_null();
    return json_pack("{so so so so so so so so}", "passes", whole_view(totals->passes),
                     "instructions", whole_view(totals->instructions), "cycles",
                     whole_view(totals->cycles), "uops", whole_view(totals->uops), "dispatch_width",
                     whole_view(totals->dispatch_width), "uops_per_cycle",
                     real_view(totals->uops_per_cycle), "instructions_per_cycle",
                     real_view(totals->instructions_per_cycle), "block_throughput",
                     real_view(totals->block_throughput));
}

static json_t *stalls_view(const double stalls[STALL_KINDS])
{
    if (isnan(stalls[0]))
        return json_null();
    json_t *view = json_object();
    for (enum stall stall = 0; stall < STALL_KINDS; stall++)
        json_object_set_new(view, stall_names[stall], whole_view(stalls[stall]));
    return view;
}

static json_t *units_view(const struct unit_use *units, size_t count)
{
    json_t *view = json_object();
    for (size_t i = 0; i < count; i++)
        json_object_set_new(view, units[i].name.text, real_view(units[i].amount));
    return view;
}

static json_t *step_view(const struct chain_step *step)
{
    static const char *const waits[] = {NULL, "register", "memory", "resource"};
    return json_pack("{sI si ss? so so}", "instruction", (json_int_t)step->instruction, "pass",
                     step->pass, "waits_for", waits[step->waits_for], "name",
                     name_view(&step->name), "percent", real_view(step->percent));
}

static json_t *bottleneck_view(const struct bottleneck *bottleneck)
{
    if (!bottleneck->is_known)
        return json_null();
    json_t *chain = json_array();
    for (size_t i = 0; i < bottleneck->chain_length; i++)
        json_array_append_new(chain, step_view(&bottleneck->chain[i]));
    json_t *percent = json_pack(
        "{so so so so so}", "backend", real_view(bottleneck->backend), "resources",
        real_view(bottleneck->resources), "dependencies", real_view(bottleneck->dependencies),
        "registers", real_view(bottleneck->registers), "memory", real_view(bottleneck->memory));
    return json_pack("{so so so}", "percent", percent, "units",
                     units_view(bottleneck->units, bottleneck->unit_count), "chain", chain);
}

json_t *occupancy_view(const struct occupancy *occupancy)
{
    return json_pack("{so so so so}", "name", name_view(&occupancy->name), "average",
                     whole_view(occupancy->average), "most", whole_view(occupancy->most), "size",
                     whole_view(occupancy->size));
}

static json_t *histogram_view(struct histogram histogram)
{
    json_t *view = histogram.is_known ? json_array() : json_null();
    for (size_t i = 0; i < histogram.count; i++)
        json_array_append_new(view, whole_view(histogram.cycles[i]));
    return view;
}

static json_t *retire_view(const struct simulation *simulation)
{
    const struct occupancy *buffer = &simulation->reorder_buffer;
    if (isnan(buffer->size))
        return json_null();
    return json_pack("{so so so so}", "size", whole_view(buffer->size), "average",
                     whole_view(buffer->average), "most", whole_view(buffer->most), "histogram",
                     histogram_view(simulation->retired));
}

static json_t *register_file_view(const struct register_file *file)
{
    json_t *moves =
        isnan(file->move_candidates)
            ? json_null()
            : json_pack("{so so so so}", "candidates", whole_view(file->move_candidates),
                        "eliminated", whole_view(file->moves_eliminated), "of_zero",
                        whole_view(file->moves_of_zero), "most_in_a_cycle",
                        whole_view(file->most_moves_in_a_cycle));
    return json_pack("{so so so so so}", "size", whole_view(file->size), "created",
                     whole_view(file->created), "most", whole_view(file->most), "moves", moves,
                     "name", name_view(&file->name));
}

static json_t *registers_view(const struct simulation *simulation)
{
    if (isnan(simulation->registers_created))
        return json_null();
    json_t *files = json_array();
    for (size_t i = 0; i < simulation->register_file_count; i++)
        json_array_append_new(files, register_file_view(&simulation->register_files[i]));
    return json_pack("{so so so}", "created", whole_view(simulation->registers_created), "most",
                     whole_view(simulation->most_registers), "files", files);
}

static json_t *timeline_view(const struct simulation *simulation)
{
    json_t *view = simulation->has_timeline ? json_array() : json_null();
    for (size_t i = 0; i < simulation->timeline_length; i++) {
        const struct timeline_row *row = &simulation->timeline[i];
        json_array_append_new(
            view,
            json_pack("{so so so so so so so}", "delivered",
                      whole_view(simulation->front_end.source ? row->delivered : NAN), "pass",
                      whole_view(row->pass), "instruction", whole_view(row->instruction),
                      "dispatched", whole_view(row->dispatched), "issued", whole_view(row->issued),
                      "executed", whole_view(row->executed), "retired", whole_view(row->retired)));
    }
    return view;
}

static json_t *front_end_view(const struct front_end *front_end)
{
    if (!front_end->source)
        return json_null();
    return json_pack("{ss so so}", "source", front_end->source, "starved",
                     whole_view(front_end->starved), "histogram",
                     histogram_view(front_end->delivered));
}

json_t *simulation_view(const struct simulation *simulation)
{
    return json_pack(
        "{so so so so so so so so so so}", "front_end", front_end_view(&simulation->front_end),
        "summary", totals_view(&simulation->totals), "pressure",
        units_view(simulation->units, simulation->unit_count), "bottleneck",
        bottleneck_view(&simulation->bottleneck), "stalls", stalls_view(simulation->stalls),
        "dispatch", histogram_view(simulation->dispatched), "issue",
        histogram_view(simulation->issued), "retire", retire_view(simulation), "registers",
        registers_view(simulation), "timeline", timeline_view(simulation));
}

json_t *instruction_use_view(const struct simulation *simulation, size_t number)
{
    const struct instruction_use *use = &simulation->instructions[number];
    json_t *pressure = json_object();
    for (size_t i = 0; i < simulation->unit_count; i++)
        if (use->pressure[i] > 0)
            json_object_set_new(pressure, simulation->units[i].name.text,
                                real_view(use->pressure[i]));
    json_t *waits = use->has_waits
                        ? json_pack("{so so so}", "queued", real_view(use->queued), "ready",
                                    real_view(use->ready), "retiring", real_view(use->retiring))
                        : json_null();
    return json_pack("{so so so sb sb sb so so}", "uops", whole_view(use->uops), "latency",
                     whole_view(use->latency), "throughput", real_view(use->throughput), "may_load",
                     use->may_load, "may_store", use->may_store, "side_effects",
                     use->has_side_effects, "pressure", pressure, "waits", waits);
}
