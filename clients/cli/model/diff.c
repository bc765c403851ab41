#include "model/diff.h"

#include <stdlib.h>

#include "base/disagreement.h"
#include "base/memory.h"
#include "model/model_text.h"
#include "model/source.h"
#include "render/canvas.h"
#include "util/columns.h"
#include "util/print.h"

/* Ports are left out, since two models need not name them alike. They show in the throughput. */
static const char *const figures[] = {"slots", "latency", "throughput"};

struct changed_form {
    const char *form;
    const json_t *a, *b;
    double distance;
    size_t place;
};

static json_t *diff_parameters(const json_t *a, const json_t *b)
{
    json_t *changes = json_array(), *section, *value;
    const char *title, *name;
    json_object_foreach (json_object_get(a, "parameters"), title, section) {
        const json_t *others = json_object_get(json_object_get(b, "parameters"), title);
        json_object_foreach (section, name, value)
            if (!json_equal(value, json_object_get(others, name)))
                json_array_append_new(changes, json_pack("{ss sO sO?}", "name", name, "a", value,
                                                         "b", json_object_get(others, name)));
    }
    return changes;
}

/* The largest gap between two figures, as a share of the higher. */
static double distance_between(const json_t *a, const json_t *b)
{
    double distance = 0;
    for (size_t i = 0; i < COUNT_OF(figures); i++) {
        double left = number_in(a, figures[i]), right = number_in(b, figures[i]);
        if (left != right)
            distance = fmax(distance, fabs(left - right) / fmax(left, right));
    }
    return distance;
}

static int by_distance(const void *a, const void *b)
{
    const struct changed_form *left = a, *right = b;
    if (left->distance != right->distance)
        return left->distance > right->distance ? -1 : 1;
    return left->place < right->place ? -1 : 1;
}

static json_t *figures_of(const json_t *class)
{
    json_t *view = json_object();
    for (size_t i = 0; i < COUNT_OF(figures); i++)
        json_object_set(view, figures[i], json_object_get(class, figures[i]));
    return view;
}

static json_t *diff_forms(json_t *a, const json_t *b)
{
    AUTO_FREE struct changed_form *changed = NULL;
    size_t count = 0;
    const char *form;
    json_t *class, *list = json_array();
    json_object_foreach (a, form, class) {
        const json_t *other = json_object_get(b, form);
        struct changed_form change = {form, class, other, distance_between(class, other), count};
        if (other && change.distance > TOLERATED_SHARE)
            *APPEND(changed, count) = change;
    }
    if (count)
        qsort(changed, count, sizeof *changed, by_distance);
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list,
                              json_pack("{ss so so}", "form", changed[i].form, "a",
                                        figures_of(changed[i].a), "b", figures_of(changed[i].b)));
    return list;
}

static json_t *forms_only_in(json_t *own, const json_t *other)
{
    json_t *list = json_array(), *class;
    const char *form;
    json_object_foreach (own, form, class)
        if (!json_object_get(other, form))
            json_array_append_new(list, json_string(form));
    return list;
}

json_t *model_diff(const json_t *a, const json_t *b)
{
    AUTO_JSON json_t *left = model_classes_by_form(a), *right = model_classes_by_form(b);
    json_t *only_a = forms_only_in(left, right);
    return json_pack("{ss ss so si so so so}", "a", json_text(a, "file", ""), "b",
                     json_text(b, "file", ""), "parameters", diff_parameters(a, b), "shared",
                     (int)(json_object_size(left) - json_array_size(only_a)), "forms",
                     diff_forms(left, right), "only_a", only_a, "only_b",
                     forms_only_in(right, left));
}

static void print_parameters(const json_t *changes)
{
    AUTO_JSON json_t *table = json_pack("[[ssss]]", "", "A", "B", "");
    size_t i;
    json_t *change;
    json_array_foreach (changes, i, change) {
        AUTO_FREE char *a = parameter_text(json_object_get(change, "a"));
        AUTO_FREE char *b = parameter_text(json_object_get(change, "b"));
        json_t *row = add_row(table, "%s", json_text(change, "name", ""));
        add_cell(row, "%s", a);
        add_cell(row, "%s", b);
        add_cell(row, "%s", "");
    }
    canvas_heading("Parameters", i ? "" : "none differs");
    if (i)
        canvas_table(table);
}

static void add_figures(json_t *row, const json_t *class)
{
    add_cell(row, "%g/%g/%.2f", number_in(class, "slots"), number_in(class, "latency"),
             number_in(class, "throughput"));
}

static void print_forms(const json_t *diff, bool whole)
{
    const json_t *changes = json_object_get(diff, "forms");
    size_t count = json_array_size(changes), shown = canvas_rows_shown(count, whole);
    AUTO_JSON json_t *table = json_pack("[[sss]]", "slots/latency/throughput", "A", "B");
    for (size_t i = 0; i < shown; i++) {
        const json_t *change = json_array_get(changes, i);
        json_t *row = add_row(table, "%s", json_text(change, "form", ""));
        add_figures(row, json_object_get(change, "a"));
        add_figures(row, json_object_get(change, "b"));
    }
    AUTO_FREE char *note = xasprintf("%zu of the %.0f in both differ by over %.0f%%", count,
                                     number_in(diff, "shared"), 100 * TOLERATED_SHARE);
    canvas_heading("Forms", note);
    if (count)
        columns_print((struct column_layout){"lr", 2, .indent = 2}, table);
    canvas_rows_left(count, shown);
}

static void print_lone_forms(const char *title, const json_t *forms, bool whole)
{
    size_t count = json_array_size(forms), shown = canvas_rows_shown(count, whole);
    if (count)
        canvas_heading(title, "");
    for (size_t i = 0; i < shown; i++)
        print_line("  %s", json_string_value(json_array_get(forms, i)));
    canvas_rows_left(count, shown);
}

void print_model_diff(const json_t *diff, bool whole)
{
    print_line("A: %s", json_text(diff, "a", ""));
    print_line("B: %s", json_text(diff, "b", ""));
    print_parameters(json_object_get(diff, "parameters"));
    print_forms(diff, whole);
    print_lone_forms("Only in A", json_object_get(diff, "only_a"), whole);
    print_lone_forms("Only in B", json_object_get(diff, "only_b"), whole);
}
