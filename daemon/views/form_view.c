#include "views/form_view.h"

#include <string.h>

#include "base/text.h"
#include "views/outcome_view.h"

static json_t *latencies_view(const struct latencies *latencies, bool counted)
{
    json_t *list = json_array();
    for (size_t i = 0; i < latencies->count; i++) {
        const struct latency *latency = &latencies->items[i];
        if (latency->is_independent)
            continue;
        json_array_append_new(
            list, json_pack("{ss ss so sb sb ss}", "from", latency->from, "to", latency->to,
                            "cycles", interval_view(latency->timing.cycles, counted), "upper_bound",
                            latency->upper_bound, "shown", latency == latencies->longest, "quality",
                            latency->timing.trusted ? "trusted" : "noisy"));
    }
    return list;
}

static json_t *set_view(const struct port_set *set)
{
    json_t *ports = json_array();
    struct port_names names = port_names(set->ports);
    for (const char *name = names.text; *name; name++)
        json_array_append_new(ports, json_stringn(name, 1));
    return json_pack("{si so}", "uops", (int)set->uops, "ports", ports);
}

static json_t *ports_view(const struct port_finding *finding, const char *prefix)
{
    AUTO_BUFFER struct buffer value = {0};
    json_t *sets = json_array();
    for (size_t i = 0; i < finding->usage.count; i++) {
        const struct port_set *set = &finding->usage.sets[i];
        buffer_printf(&value, "%s%u*%s%s", i ? "+" : "", set->uops, prefix,
                      port_names(set->ports).text);
        json_array_append_new(sets, set_view(set));
    }
    return json_pack("{ss so ss sb}", "value", buffer_text(&value), "sets", sets, "source",
                     finding->counted ? "counter" : "inferred", "uncertain", finding->uncertain);
}

/* A port that the mapping names too is given as it is there, without the prefix. */
static json_t *model_set_view(const struct model *model, int set, unsigned uops, const char *prefix)
{
    json_t *ports = json_array();
    for (uint32_t left = model->sets[set].ports; left; left &= left - 1) {
        const char *name = model->ports[__builtin_ctz(left)].text;
        bool is_mapped = text_starts_with(name, prefix) && strlen(name) == strlen(prefix) + 1;
        json_array_append_new(ports, json_string(name + (is_mapped ? strlen(prefix) : 0)));
    }
    return json_pack("{si so}", "uops", (int)uops, "ports", ports);
}

static json_t *inferred_ports_view(const struct form_result *form)
{
    const struct model *model = model_file_model(form->inferred.model);
    struct set_use uses[MAX_MODEL_PORT_SETS];
    unsigned count = form_class_all_uses(model, &form->inferred.class, uses);
    AUTO_BUFFER struct buffer value = {0};
    json_t *sets = json_array();
    for (unsigned i = 0; i < count; i++) {
        buffer_printf(&value, "%s%u*%s", i ? "+" : "", uses[i].uops,
                      model->sets[uses[i].set].name.text);
        json_array_append_new(sets,
                              model_set_view(model, uses[i].set, uses[i].uops, form->port_prefix));
    }
    return json_pack("{ss so ss sb}", "value", buffer_text(&value), "sets", sets, "source",
                     "inferred", "uncertain", form->ports.uncertain);
}

static json_t *form_ports_view(const struct form_result *form)
{
    if (!form->port_prefix)
        return NULL;
    return form->inferred.model ? inferred_ports_view(form)
                                : ports_view(&form->ports, form->port_prefix);
}

void form_view_add(json_t *view, const struct result *result)
{
    const struct form_result *form = result->form;
    if (!form->has_cycles)
        json_object_set_new(view, "cycles", json_null());
    json_object_update_new(
        view, json_pack("{ss ss sb si so? so?}", "instruction", form->name, "measures",
                        form->is_latency ? "latency" : "inverse_throughput", "upper_bound",
                        form->upper_bound, "copies", (int)form->copies, "latencies",
                        form->is_latency ? latencies_view(&form->latencies, result->cycles_counted)
                                         : NULL,
                        "ports", form_ports_view(form)));
    double slots = form->inferred.class.slots;
    if (form->has_inferred_count)
        json_object_set_new(view, "uops",
                            json_pack("{sf sf sf ss}", "value", slots, "low", slots, "high", slots,
                                      "source", "inferred"));
}
