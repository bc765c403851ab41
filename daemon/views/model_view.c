#include "views/model_view.h"

#include "mapping/document.h"

json_t *model_summary_view(const struct model_file *file)
{
    return json_pack("{ss so ss so}", "name", file->name, "file", json_printable(file->path),
                     "hash", file->hash, "match",
                     matches_document(file->matches, file->match_count));
}

static json_t *origin_view(const struct model_origin *origin)
{
    return json_pack("{ss? ss? ss? ss? si si}", "cpu", origin->cpu, "date", origin->date, "uopd",
                     origin->version, "method", origin->method, "experiments",
                     (int)origin->experiments, "seconds", (int)origin->seconds);
}

static void add_parameters(json_t *view, const struct model *model)
{
    json_t *sections = json_object(), *uncertain = json_array();
    for (enum model_section section = 0; section < MODEL_SECTIONS; section++)
        json_object_set_new(sections, model_section_names[section], json_object());
    for (enum model_parameter each = 0; each < MODEL_PARAMETERS; each++) {
        const struct parameter_description *description = &parameter_descriptions[each];
        double value = model->parameters[each];
        json_object_set_new(json_object_get(sections, model_section_names[description->section]),
                            description->name,
                            description->unit == YES_OR_NO   ? json_boolean(value)
                            : !value                         ? json_null()
                            : description->unit == IN_CYCLES ? json_figure(value)
                                                             : json_integer((json_int_t)value));
        if (model->uncertain >> each & 1)
            json_array_append_new(uncertain, json_string(description->name));
    }
    json_object_set_new(view, "parameters", sections);
    json_object_set_new(view, "uncertain", uncertain);
}

static json_t *ports_view(const struct model *model, uint32_t ports)
{
    json_t *names = json_array();
    for (unsigned i = 0; i < model->port_count; i++)
        if (ports >> i & 1)
            json_array_append_new(names, json_string(model->ports[i].text));
    return names;
}

static json_t *sets_view(const struct model *model)
{
    json_t *view = json_object();
    for (const struct model_port_set *set = model->sets; set < model->sets + model->set_count;
         set++)
        json_object_set_new(view, set->name.text,
                            json_pack("{so so?}", "ports", ports_view(model, set->ports), "blocker",
                                      *set->blocker ? json_printable(set->blocker) : NULL));
    return view;
}

static const char *set_name(const struct model *model, int set)
{
    return set == NO_SET ? NULL : model->sets[set].name.text;
}

static json_t *latencies_view(const struct form_class *class)
{
    json_t *view = class->has_pairs ? json_array() : json_null();
    for (const struct pair_latency *pair = class->pairs; pair < class->pairs + class->pair_count;
         pair++)
        json_array_append_new(view, json_pack("{ss ss si}", "from", pair->from, "to", pair->to,
                                              "cycles", (int)pair->cycles));
    return view;
}

static json_t *class_view(const struct model *model, const struct form_class *class)
{
    json_t *uops = json_object(), *busy = json_object();
    for (unsigned i = 0; i < class->use_count; i++)
        json_object_set_new(uops, set_name(model, class->uses[i].set),
                            json_integer(class->uses[i].uops));
    if (class->unit)
        json_object_set_new(busy, serial_unit_names[class->unit - SERIAL_DIVIDER],
                            json_figure(class->unit_cycles));
    return json_pack("{si ss? so ss? so si so ss? so sb sb sb s[]}", "slots", (int)class->slots,
                     "load", set_name(model, class->load_set), "uops", uops, "store",
                     set_name(model, class->store_set), "busy", busy, "latency",
                     (int)form_class_longest_latency(class), "latencies", latencies_view(class),
                     "domain", class->domain ? domain_names[class->domain - DOMAIN_INTEGER] : NULL,
                     "throughput", json_figure(model_throughput(model, class)), "eliminated",
                     class->is_eliminated, "fuses", class->fuses, "uncertain", class->is_uncertain,
                     "forms");
}

static json_t *classes_view(const struct model *model)
{
    json_t *view = json_array();
    for (size_t i = 0; i < model->class_count; i++)
        json_array_append_new(view, class_view(model, &model->classes[i]));
    for (const struct model_form *form = model->forms; form < model->forms + model->form_count;
         form++)
        json_array_append_new(json_object_get(json_array_get(view, form->class), "forms"),
                              json_printable(form->name));
    return view;
}

json_t *whole_model_view(struct model_file *file)
{
    const struct model *model = model_file_model(file);
    json_t *view = model_summary_view(file);
    json_object_set_new(view, "learnt", origin_view(&model->origin));
    add_parameters(view, model);
    json_object_update_new(view, json_pack("{so so so}", "ports", ports_view(model, UINT32_MAX),
                                           "port_sets", sets_view(model), "classes",
                                           classes_view(model)));
    return view;
}
