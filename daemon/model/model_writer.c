#include "model/model_writer.h"

#include <string.h>

#include "base/json.h"

enum {
    LINE_COLUMNS = 100,
    HANGING_COLUMNS = 6,
};

/* A list or a table in brackets, which goes on in further lines at need. */
struct flow_list {
    struct buffer *out;
    unsigned count;
};

static void flow_add(struct flow_list *flow, char *owned_item)
{
    AUTO_FREE char *item = owned_item;
    struct buffer *out = flow->out;
    size_t column = out->data + out->size - (char *)memrchr(out->data, '\n', out->size);
    if (flow->count++ && column + strlen(item) + 2 > LINE_COLUMNS)
        buffer_printf(out, ",\n%*s%s", HANGING_COLUMNS, "", item);
    else
        buffer_printf(out, "%s%s", flow->count > 1 ? ", " : "", item);
}

/* A JSON string is a YAML one too. */
static void write_text(struct buffer *out, const char *lead, const char *text, const char *end)
{
    AUTO_JSON json_t *string = json_printable(text ? text : "");
    AUTO_FREE char *quoted = json_dumps(string, JSON_ENCODE_ANY);
    buffer_printf(out, "%s%s%s", lead, quoted, end);
}

static void write_header(const struct model *model, const char *name,
                         const struct cpu_identity *identity, struct buffer *out)
{
    buffer_printf(out, "# A model of one kind of core, from `uop model learn`.\n");
    buffer_printf(out, "model_version: %d\n", MODEL_VERSION);
    write_text(out, "name: ", name, "\n");
    write_text(out, "match: {vendor: ", identity->vendor, "");
    buffer_printf(out, ", family: %#x, model: 0x%02x", identity->family, identity->model);
    if (identity->core_type)
        buffer_printf(out, ", core_type: %s", core_type_name(identity->core_type));
    const struct model_origin *origin = &model->origin;
    write_text(out, "}\nlearnt:\n  cpu: ", origin->cpu, "\n");
    write_text(out, "  date: ", origin->date, "\n");
    write_text(out, "  uopd: ", origin->version, "\n");
    write_text(out, "  method: ", origin->method, "\n");
    buffer_printf(out, "  experiments: %u\n  seconds: %u\n", origin->experiments, origin->seconds);
}

static void write_parameters(const struct model *model, struct buffer *out)
{
    for (enum model_parameter each = 0; each < MODEL_PARAMETERS; each++) {
        const struct parameter_description *description = &parameter_descriptions[each];
        double value = model->parameters[each];
        if (each == 0 || description[-1].section != description->section)
            buffer_printf(out, "\n%s:\n", model_section_names[description->section]);
        buffer_printf(out, "  %s: ", description->name);
        if (description->unit == YES_OR_NO)
            buffer_printf(out, "%s\n", value ? "true" : "false");
        else if (value)
            buffer_printf(out, "%.6g\n", value);
        else
            buffer_printf(out, "%s\n",
                          description->section == SECTION_SIZES ? "unbounded" : "none");
    }
    buffer_printf(out, "\nuncertain: [");
    struct flow_list flow = {.out = out};
    for (enum model_parameter each = 0; each < MODEL_PARAMETERS; each++)
        if (model->uncertain >> each & 1)
            flow_add(&flow, xstrdup(parameter_descriptions[each].name));
    buffer_printf(out, "]\n");
}

static void write_port_list(const struct model *model, uint32_t ports, struct buffer *out)
{
    struct flow_list flow = {.out = out};
    buffer_printf(out, "ports: [");
    for (unsigned i = 0; i < model->port_count; i++)
        if (ports >> i & 1)
            flow_add(&flow, xstrdup(model->ports[i].text));
    buffer_printf(out, "]");
}

static void write_ports(const struct model *model, struct buffer *out)
{
    buffer_printf(out, "\n");
    write_port_list(model, UINT32_MAX, out);
    buffer_printf(out, "\nport_sets:\n");
    for (const struct model_port_set *set = model->sets; set < model->sets + model->set_count;
         set++) {
        buffer_printf(out, "  %s: {", set->name.text);
        write_port_list(model, set->ports, out);
        if (*set->blocker)
            write_text(out, ", blocker: ", set->blocker, "");
        buffer_printf(out, "}\n");
    }
}

static void write_uops(const struct model *model, const struct form_class *class,
                       struct buffer *out)
{
    if (class->load_set != NO_SET)
        buffer_printf(out, "    load: %s\n", model->sets[class->load_set].name.text);
    for (unsigned i = 0; i < class->use_count; i++)
        buffer_printf(out, "%s%s: %u%s", i ? ", " : "    uops: {",
                      model->sets[class->uses[i].set].name.text, class->uses[i].uops,
                      i + 1 == class->use_count ? "}\n" : "");
    if (class->store_set != NO_SET)
        buffer_printf(out, "    store: %s\n", model->sets[class->store_set].name.text);
    if (class->unit)
        buffer_printf(out, "    busy: {%s: %.6g}\n",
                      serial_unit_names[class->unit - SERIAL_DIVIDER], class->unit_cycles);
}

static void write_latency(const struct form_class *class, struct buffer *out)
{
    if (!class->has_pairs)
        buffer_printf(out, "    latency: %u\n", class->latency);
    if (!class->pair_count)
        return;
    buffer_printf(out, "    latency: {");
    struct flow_list flow = {.out = out};
    for (const struct pair_latency *pair = class->pairs; pair < class->pairs + class->pair_count;
         pair++)
        flow_add(&flow, xasprintf("%s -> %s: %u", pair->from, pair->to, pair->cycles));
    buffer_printf(out, "}\n");
}

static void write_class(const struct model *model, size_t number, struct buffer *out)
{
    const struct form_class *class = &model->classes[number];
    buffer_printf(out, "  - slots: %u\n", class->slots);
    write_uops(model, class, out);
    write_latency(class, out);
    if (class->domain)
        buffer_printf(out, "    domain: %s\n", domain_names[class->domain - DOMAIN_INTEGER]);
    buffer_printf(out, "%s%s%s    forms: [", class->is_eliminated ? "    eliminated: true\n" : "",
                  class->fuses ? "    fuses: true\n" : "",
                  class->is_uncertain ? "    uncertain: true\n" : "");
    struct flow_list flow = {.out = out};
    for (size_t i = 0; i < model->form_count; i++)
        if (model->forms[i].class == number)
            flow_add(&flow, xasprintf("\"%s\"", model->forms[i].name));
    buffer_printf(out, "]\n");
}

void model_write(const struct model *model, const char *name, const struct cpu_identity *identity,
                 struct buffer *out)
{
    write_header(model, name, identity, out);
    write_parameters(model, out);
    write_ports(model, out);
    buffer_printf(out, "\nclasses:\n");
    for (size_t i = 0; i < model->class_count; i++)
        write_class(model, i, out);
}
