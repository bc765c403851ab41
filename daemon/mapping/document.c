#include "mapping/document.h"

json_t *event_document(const char *name, const struct event_code *code)
{
    return json_pack("{s:o, s:o?, s:o?, s:o?}", "event", json_printable(name), "type",
                     code ? json_integer(code->type) : NULL, "config",
                     code ? json_hex(code->config) : NULL, "config1",
                     code ? json_hex(code->config1) : NULL);
}

static json_t *counter_view(const struct counter *counter)
{
    json_t *view = json_array();
    for (size_t i = 0; i < counter->event_count; i++) {
        const struct event *event = &counter->events[i];
        json_array_append_new(view,
                              event_document(event->name, event->encoded ? &event->code : NULL));
    }
    return view;
}

static json_t *counters_view(const struct counter_list *list)
{
    json_t *view = json_object();
    for (size_t i = 0; i < list->count; i++)
        json_object_set_new(view, list->items[i].name, counter_view(&list->items[i]));
    return view;
}

static json_t *groups_view(const struct name_group *groups, size_t count)
{
    json_t *view = json_object();
    for (size_t i = 0; i < count; i++) {
        json_t *members = json_array();
        for (size_t j = 0; j < groups[i].member_count; j++)
            json_array_append_new(members, json_string(groups[i].members[j]));
        json_object_set_new(view, groups[i].name, members);
    }
    return view;
}

static json_t *verification_view(const struct verification *verification)
{
    json_t *expect = json_object();
    for (size_t i = 0; i < verification->expectation_count; i++) {
        const struct expectation *expected = &verification->expectations[i];
        json_object_set_new(expect, expected->counter,
                            json_pack("{s:f, s:f}", "low", expected->low, "high", expected->high));
    }
    return json_pack("{s:s, s:s, s:o}", "name", verification->name, "asm", verification->assembly,
                     "expect", expect);
}

/* As a mapping file spells them: "0x47", "0x30-0x3f". */
static json_t *ranges_view(const struct range_list *ranges)
{
    json_t *view = json_array();
    for (size_t i = 0; i < ranges->count; i++) {
        struct range range = ranges->items[i];
        json_array_append_new(view, range.first == range.last
                                        ? json_hex(range.first)
                                        : json_sprintf("0x%x-0x%x", range.first, range.last));
    }
    return view;
}

static json_t *match_view(const struct cpu_match *match)
{
    json_t *view = json_object();
    if (*match->vendor)
        json_object_set_new(view, "vendor", json_printable(match->vendor));
    for (enum match_field field = 0; field < MATCH_FIELD_COUNT; field++)
        if (match->fields[field].count)
            json_object_set_new(view, match_field_name(field), ranges_view(&match->fields[field]));
    AUTO_JSON json_t *types = json_array();
    for (enum core_type type = CORE_TYPE_PERFORMANCE; type <= CORE_TYPE_LOW_POWER; type++)
        if (match->core_types & (1U << type))
            json_array_append_new(types, json_string(core_type_name(type)));
    if (match->core_types)
        json_object_set(view, "core_type", types);
    return view;
}

static json_t *real_or_null(double figure)
{
    return figure > 0 ? json_figure(figure) : json_null();
}

static json_t *whole_or_null(unsigned figure)
{
    return figure ? json_integer(figure) : json_null();
}

json_t *calibration_document(const struct calibration *calibration)
{
    static const char *const keys[RATE_COUNT] = {RATE_KEYS};
    json_t *view = json_pack("{s:o, s:o, s:o, s:o}", keys[RATE_NOPS],
                             real_or_null(calibration->rates[RATE_NOPS]), "multiply_latency",
                             real_or_null(calibration->multiply_latency), "straight_instructions",
                             whole_or_null(calibration->straight_instructions), "loop_instructions",
                             whole_or_null(calibration->loop_instructions));
    for (enum unit unit = 0; unit < UNIT_COUNT; unit++)
        json_object_set_new(view, keys[unit], real_or_null(calibration->rates[unit]));
    return view;
}

static json_t *pipeline_view(const struct pipeline *pipeline)
{
    return json_pack("{s:o, s:o, s:o, s:o}", "width", whole_or_null(pipeline->width),
                     "reorder_buffer", whole_or_null(pipeline->reorder_buffer), "load_queue",
                     whole_or_null(pipeline->load_queue), "store_queue",
                     whole_or_null(pipeline->store_queue));
}

static json_t *port_map_view(const struct port_map *map)
{
    if (!map->blocker_count)
        return json_null();
    json_t *blockers = json_array(), *counters = json_object();
    for (const struct blocker *each = map->blockers; each < map->blockers + map->blocker_count;
         each++)
        json_array_append_new(blockers,
                              json_pack("{s:s, s:o, s:s*}", "ports", port_names(each->ports).text,
                                        "form", json_printable(each->form), "partner",
                                        each->partner ? port_names(each->partner).text : NULL));
    for (size_t i = 0; i < map->counter_count; i++)
        json_object_set_new(counters, map->counters[i].resource,
                            json_string(port_names(map->counters[i].ports).text));
    return json_pack("{s:s, s:i, s:o?, s:o, s:o}", "prefix", map->prefix, "divider_turns",
                     (int)map->divider_turns, "filler",
                     map->filler ? json_printable(map->filler) : NULL, "blockers", blockers,
                     "counted_by", counters);
}

json_t *matches_document(const struct cpu_match *matches, size_t count)
{
    json_t *view = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(view, match_view(&matches[i]));
    return view;
}

json_t *mapping_summary(const struct mapping *mapping)
{
    json_t *matches = matches_document(mapping->matches, mapping->match_count);
    return json_pack("{s:s, s:o, s:i, s:s, s:o, s:s?, s:s?, s:s?}", "name", mapping->name, "file",
                     json_printable(mapping->file), "line", mapping->line, "hash", mapping->hash,
                     "match", matches, "counters", mapping->counter_set, "pmu", mapping->pmu,
                     "llvm_model", mapping->llvm_model);
}

json_t *mapping_document(const struct mapping *mapping)
{
    json_t *verify = json_array();
    for (size_t i = 0; i < mapping->verification_count; i++)
        json_array_append_new(verify, verification_view(&mapping->verifications[i]));

    json_t *view = mapping_summary(mapping);
    json_object_set_new(view, "cycles", counter_view(&mapping->cycles));
    json_object_set_new(view, "instructions", counter_view(&mapping->instructions));
    json_object_set_new(view, "uops", counter_view(&mapping->uops));
    json_object_update_new(
        view, json_pack("{ss? ss? ss?}", "uops_domain", uops_domain_names[mapping->uops_domain],
                        "model_uops_domain", uops_domain_names[mapping->model_uops_domain],
                        "hybrid_pmu", mapping->hybrid_pmu));
    json_object_set_new(view, "resources", counters_view(&mapping->resources));
    json_object_set_new(view, "groups", groups_view(mapping->groups, mapping->group_count));
    json_object_set_new(view, "validation", counters_view(&mapping->validation));
    json_object_set_new(view, "verify", verify);
    json_object_set_new(view, "own_model_unit", json_pack("s?", mapping->own_model_unit));
    json_object_set_new(view, "model_units",
                        groups_view(mapping->model_units, mapping->model_unit_count));
    json_object_set_new(view, "calibration", calibration_document(&mapping->calibration));
    json_object_set_new(view, "pipeline", pipeline_view(&mapping->pipeline));
    json_object_set_new(view, "ports", port_map_view(&mapping->ports));
    return view;
}
