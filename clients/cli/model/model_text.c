#include "model/model_text.h"

#include <string.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "render/canvas.h"
#include "util/columns.h"
#include "util/print.h"

char *parameter_text(const json_t *value)
{
    if (json_is_number(value))
        return xasprintf("%g", json_number_value(value));
    return xstrdup(json_is_true(value) ? "true" : json_is_false(value) ? "false" : "none");
}

static bool lists(const json_t *list, const char *text)
{
    for (size_t i = 0; i < json_array_size(list); i++)
        if (strcmp(json_string_value(json_array_get(list, i)) ?: "", text) == 0)
            return true;
    return false;
}

static void print_section(const json_t *model, const char *title, json_t *parameters)
{
    AUTO_JSON json_t *table = json_array();
    const char *name;
    json_t *value;
    json_object_foreach (parameters, name, value) {
        AUTO_FREE char *text = parameter_text(value);
        json_t *row = add_row(table, "%s", name);
        add_cell(row, "%s", text);
        add_cell(row, "%s",
                 lists(json_object_get(model, "uncertain"), name)     ? "uncertain"
                 : json_is_null(value) && strcmp(title, "sizes") == 0 ? "not found, so unbounded"
                                                                      : "");
    }
    canvas_heading(title, "");
    canvas_table(table);
}

static void print_port_sets(const json_t *model)
{
    AUTO_JSON json_t *table = json_array();
    const char *name;
    json_t *set;
    json_object_foreach (json_object_get(model, "port_sets"), name, set)
        add_cell(add_row(table, "%s", name), "%s", json_text(set, "blocker", ""));
    canvas_heading("port_sets", "each with a form that uses it");
    columns_print((struct column_layout){"l", 2, .indent = 2}, table);
}

void print_model_outline(const json_t *model)
{
    const json_t *learnt = json_object_get(model, "learnt");
    size_t i, forms = 0;
    json_t *item;
    json_array_foreach (json_object_get(model, "classes"), i, item)
        forms += json_array_size(json_object_get(item, "forms"));
    print_line("%s, from %s", json_text(model, "name", ""), json_text(model, "file", ""));
    if (json_text(learnt, "date", NULL))
        canvas_prose(0, "Learnt on %s on %s, with %s.", json_text(learnt, "cpu", "a CPU"),
                     json_text(learnt, "date", ""), json_text(learnt, "method", "experiments"));
    canvas_prose(0, "%zu forms in %zu classes; --forms PATTERN lists them.", forms, i);
    const char *title;
    json_object_foreach (json_object_get(model, "parameters"), title, item)
        print_section(model, title, item);
    print_port_sets(model);
}

static void add_uses(struct buffer *text, const json_t *class)
{
    const char *name;
    json_t *uops;
    if (json_text(class, "load", NULL))
        buffer_printf(text, "1*%s", json_text(class, "load", ""));
    json_object_foreach (json_object_get(class, "uops"), name, uops)
        buffer_printf(text, "%s%g*%s", text->size ? "+" : "", json_number_value(uops), name);
    if (json_text(class, "store", NULL))
        buffer_printf(text, "%s1*%s", text->size ? "+" : "", json_text(class, "store", ""));
}

void print_model_forms(json_t *classes)
{
    AUTO_JSON json_t *table =
        json_pack("[[sssss]]", "form", "slots", "latency", "throughput", "ports");
    const char *form;
    json_t *class;
    json_object_foreach (classes, form, class) {
        AUTO_BUFFER struct buffer uses = {0};
        add_uses(&uses, class);
        json_t *row = add_row(table, "%s", form);
        add_cell(row, "%g", number_in(class, "slots"));
        add_cell(row, "%g", number_in(class, "latency"));
        add_cell(row, "%.2f", number_in(class, "throughput"));
        add_cell(row, "%s%s%s", uses.size ? uses.data : "-",
                 json_is_true(json_object_get(class, "eliminated")) ? " (eliminated)" : "",
                 json_is_true(json_object_get(class, "uncertain")) ? " (uncertain)" : "");
    }
    columns_print((struct column_layout){"lrrrl", .gap = 2}, table);
}

void print_learnt_file(FILE *file, const json_t *result)
{
    AUTO_FREE char *text = xstrdup(json_text(result, "text", ""));
    for (char *rest = text; rest && *rest;)
        print_line_to(file, "%s", strsep(&rest, "\n"));
}
