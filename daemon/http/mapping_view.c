#include "http/mapping_view.h"

#include "mapping/document.h"
#include "pmu/event_list.h"

json_t *catalog_view(const struct catalog *catalog)
{
    json_t *cpus = json_array(), *errors = json_array();
    for (size_t i = 0; i < catalog->cpu_count; i++)
        json_array_append_new(cpus, mapping_summary(&catalog->cpus[i]));
    for (size_t i = 0; i < catalog->fault_count; i++) {
        const struct mapping_fault *fault = &catalog->faults[i];
        json_array_append_new(errors, json_pack("{s:o, s:i, s:o}", "file",
                                                json_printable(fault->file), "line", fault->line,
                                                "detail", json_printable(fault->detail)));
    }
    return json_pack("{s:o, s:o}", "cpus", cpus, "errors", errors);
}

json_t *events_view(const struct mapping *mapping, const char *search)
{
    struct event_list list =
        event_list_search(core_tables_own(mapping_tables(mapping, CORE_TYPE_UNIFORM)), search);
    json_t *events = json_array();
    for (size_t i = 0; i < list.count; i++) {
        json_t *event = event_document(list.items[i].name, &list.items[i].code);
        json_object_set_new(event, "description", json_printable(list.items[i].description));
        json_array_append_new(events, event);
    }
    event_list_free(&list);
    return json_pack("{s:o}", "events", events);
}
