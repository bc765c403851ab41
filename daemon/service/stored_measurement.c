#include "service/stored_measurement.h"

#include <string.h>
#include <sys/param.h>

#include "snippet/source.h"

static void read_instruction(struct listing *listing, json_t *entry)
{
    const json_t *executed = json_object_get(entry, "executed");
    struct listed_instruction listed = {json_integer_value(json_object_get(entry, "offset")),
                                        .text = (char *)json_text(entry, "text", ""),
                                        (int)json_integer_value(json_object_get(entry, "line")),
                                        json_is_number(executed) ? json_number_value(executed)
                                                                 : NAN};
    AUTO_BUFFER struct buffer bytes = {0};
    source_read_hex(json_text(entry, "hex", ""), &bytes, &(struct error){0});
    listed.length = MIN(bytes.size, sizeof listed.bytes);
    memcpy(listed.bytes, buffer_text(&bytes), listed.length);
    listing_add(listing, &listed);
}

static bool read_interval(json_t *figure, struct interval *interval)
{
    return json_unpack(figure, "{sF sF sF}", "value", &interval->value, "low", &interval->low,
                       "high", &interval->high) == 0;
}

static bool is_bound(const json_t *holder)
{
    return json_is_true(json_object_get(holder, "upper_bound"));
}

static void read_figure(struct named_figures *figures, enum figure_group group, json_t *holder,
                        const char *name)
{
    struct named_figure figure = {group, (char *)name,
                                  .is_bound = group == GROUP_CYCLES && is_bound(holder)};
    if (read_interval(json_object_get(holder, name), &figure.interval))
        named_figures_add(figures, figure);
}

void stored_measurement_read(struct stored_measurement *measurement, const char *text)
{
    json_t *view = json_loads(text, 0, NULL), *resources = json_object_get(view, "resources"),
           *item;
    *measurement = (struct stored_measurement){
        view, (int)json_integer_value(json_object_get(json_object_get(view, "host"), "core")),
        strcmp(json_text(view, "quality", ""), "trusted") == 0,
        .ran_natively = strcmp(json_text(view, "repetition", ""), "native") == 0};
    measurement->is_call = json_object_get(view, "call");
    size_t i;
    json_t *code = measurement->is_call ? json_object_get(view, "hottest_loop") : view;
    json_array_foreach (json_object_get(code, "listing"), i, item)
        read_instruction(&measurement->listing, item);
    read_figure(&measurement->figures, GROUP_CYCLES, view, "cycles");
    read_figure(&measurement->figures, GROUP_UOPS, view, "uops");
    const char *name;
    json_object_foreach (resources, name, item)
        read_figure(&measurement->figures, GROUP_RESOURCE, resources, name);
    struct interval cycles;
    json_array_foreach (json_object_get(view, "latencies"), i, item)
        if (read_interval(json_object_get(item, "cycles"), &cycles))
            named_figures_add_latency(&measurement->figures, json_text(item, "from", ""),
                                      json_text(item, "to", ""), cycles, is_bound(item));
}

void stored_measurement_free(struct stored_measurement *measurement)
{
    json_decref(measurement->view);
    listing_free(&measurement->listing);
    named_figures_free(&measurement->figures);
}
