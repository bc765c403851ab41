#include "render/result.h"

#include <string.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "render/call_text.h"
#include "render/choices.h"
#include "render/listing.h"
#include "render/prediction.h"
#include "util/columns.h"
#include "util/figures.h"
#include "util/print.h"
#include "util/words.h"

static bool is_iteration(const json_t *result)
{
    return json_is_true(json_object_get(result, "loop_body"));
}

static bool is_call(const json_t *result)
{
    return !is_iteration(result) && has_text(result, "repetition", "native");
}

const char *unit_name(const json_t *result)
{
    return is_iteration(result) ? "iteration" : is_call(result) ? "call" : "pass";
}

const char *unit_words(const json_t *result)
{
    return is_iteration(result) ? " per iteration" : is_call(result) ? " per call" : "";
}

void print_cycles(const json_t *result, const char *prefix)
{
    const json_t *cycles = json_object_get(result, "cycles");
    double value = number_in(cycles, "value");
    int decimals = decimals_for(value);
    print_line("%s%s%.*f cycles%s, %s  (%.*f to %.*f, by %s%s)", prefix, bound_words(result),
               decimals, value, unit_words(result), json_text(result, "quality", ""), decimals,
               number_in(cycles, "low"), decimals, number_in(cycles, "high"),
               json_text(cycles, "source", ""),
               has_text(result, "repetition", "duplicate") ? ", duplicated" : "");
}

static void print_pairs(const json_t *pairs)
{
    AUTO_JSON json_t *table = json_array();
    size_t i;
    json_t *pair;
    json_array_foreach (pairs, i, pair) {
        const json_t *cycles = json_object_get(pair, "cycles");
        double value = number_in(cycles, "value");
        int decimals = decimals_for(value);
        AUTO_FREE char *figure = xasprintf("%s%.*f", bound_words(pair), decimals, value);
        json_t *row = add_row(table, "%s", json_text(pair, "from", ""));
        add_cell(row, "-> %s", json_text(pair, "to", ""));
        add_cell(row, "%14s  (%.*f to %.*f)%s%s", figure, decimals, number_in(cycles, "low"),
                 decimals, number_in(cycles, "high"), is_doubtful(pair) ? ", noisy" : "",
                 json_is_true(json_object_get(pair, "shown")) ? ", listed above" : "");
    }
    columns_print((struct column_layout){"l", .gap = 1, .indent = 2}, table);
}

static void print_ports(const json_t *ports)
{
    const char *value = json_text(ports, "value", "");
    print_line("ports: %s%s  (%s)", *value ? value : "none",
               json_is_true(json_object_get(ports, "uncertain")) ? ", uncertain" : "",
               has_text(ports, "source", "counter") ? "by counter" : "inferred from timing");
}

static void print_form_figures(const json_t *result)
{
    const char *what = has_text(result, "measures", "latency") ? "latency" : "inverse throughput";
    AUTO_FREE char *prefix = xasprintf("%s: ", what);
    if (json_is_object(json_object_get(result, "cycles")))
        print_cycles(result, prefix);
    else
        print_line("%s: none to a register", what);
    print_pairs(json_object_get(result, "latencies"));
    if (json_is_object(json_object_get(result, "ports")))
        print_ports(json_object_get(result, "ports"));
}

static void print_work(const json_t *result, const char *prefix)
{
    const json_t *per_element = json_object_get(result, "cycles_per_element");
    double value = number_in(per_element, "value"), stride = number_in(result, "stride");
    if (json_is_object(per_element))
        print_line("%s%s%.*f cycles per element", prefix, bound_words(result), decimals_for(value),
                   value);
    if (stride <= 0)
        return;
    value = number_in(json_object_get(result, "cycles"), "value") / stride;
    print_line("%sstride: %.0f byte%s per iteration, so %.*f cycles per byte", prefix, stride,
               stride == 1 ? "" : "s", value < 0.02 ? 4 : decimals_for(value), value);
}

static void print_modes(const json_t *modes, const char *prefix)
{
    AUTO_BUFFER struct buffer text = {0};
    size_t i;
    json_t *mode;
    json_array_foreach (modes, i, mode) {
        double cycles = number_in(mode, "cycles");
        AUTO_FREE char *cause = replace_all(xstrdup(json_text(mode, "cause", "")), '_', ' ');
        buffer_printf(&text, "%s%.*f%s (%.0f%%, by %s)", i ? ", " : "", decimals_for(cycles),
                      cycles, i ? "" : " cycles", 100 * number_in(mode, "share"), cause);
    }
    if (text.size)
        print_line("%smodes: %s", prefix, text.data);
}

void print_details(const json_t *result, const char *prefix)
{
    print_work(result, prefix);
    print_call_details(result, prefix);
    print_sizes(result, prefix);
    print_modes(json_object_get(result, "modes"), prefix);
    print_skipped(result, prefix);
}

static bool is_group(const json_t *result, const char *name)
{
    const json_t *groups = json_object_get(result, "resource_groups");
    for (size_t i = 0; i < json_array_size(groups); i++)
        if (strcmp(cell_at(groups, i), name) == 0)
            return true;
    return false;
}

/* A full bar is one uop per cycle, or the busiest resource if that takes more. */
static double full_bar(const json_t *result)
{
    double full = number_in(json_object_get(result, "cycles"), "value");
    const char *name;
    json_t *figure;
    json_object_foreach (json_object_get(result, "resources"), name, figure)
        full = is_group(result, name) ? full : fmax(full, number_in(figure, "value"));
    return full;
}

/* `full` is the count of a full bar, or 0 for no bar. */
static void add_count(json_t *table, const char *name, const json_t *figure, double full)
{
    if (!json_is_object(figure))
        return;
    json_t *row = add_row(table, "%s", name);
    add_cell(row, "%7.2f", number_in(figure, "value"));
    add_cell(row, "%s", full > 0 ? bar_for(number_in(figure, "value") / full) : "");
}

static void print_counts(const json_t *result)
{
    AUTO_JSON json_t *table = json_array();
    add_count(table, "instructions", json_object_get(result, "instructions"), 0);
    add_count(table, "uops", json_object_get(result, "uops"), 0);
    const char *name;
    json_t *figure;
    json_object_foreach (json_object_get(result, "resources"), name, figure)
        add_count(table, name, figure, is_group(result, name) ? 0 : full_bar(result));
    json_object_foreach (json_object_get(result, "events"), name, figure)
        add_count(table, name, figure, 0);
    if (json_array_size(table))
        print_blank();
    columns_print((struct column_layout){"lrl", .gap = 2, .indent = 2}, table);
}

/* The names in some of the `unavailable` list, with one name for all resources together. */
static char *name_missing(const json_t *items, const json_t *result)
{
    const json_t *resources = json_object_get(result, "resources");
    AUTO_JSON json_t *others = json_array();
    size_t i;
    json_t *item;
    json_array_foreach (items, i, item) {
        if (!json_object_get(resources, json_text(item, "what", "")))
            json_array_append(others, item);
    }
    size_t missing = json_array_size(items) - json_array_size(others);
    if (!missing || missing < json_object_size(resources))
        return joined(items, "what", ", ");
    /* A form's ports may be known all the same, from timing. */
    const char *name = json_object_get(result, "instruction") ? "port counters" : "port pressure";
    json_array_append_new(others, json_pack("{ss}", "what", name));
    return joined(others, "what", ", ");
}

/* One line for each reason. */
void print_unavailable(const json_t *result, const char *prefix)
{
    AUTO_JSON json_t *by_reason = json_object();
    size_t i;
    json_t *item;
    json_array_foreach (json_object_get(result, "unavailable"), i, item) {
        json_append_under(by_reason, json_text(item, "reason", ""), item);
    }
    const char *reason;
    json_t *items;
    json_object_foreach (by_reason, reason, items) {
        AUTO_FREE char *names = name_missing(items, result);
        print_line("%sunavailable: %s (%s)", prefix, names, reason);
    }
}

void print_changes_and_warnings(const json_t *result, const char *prefix)
{
    size_t i;
    json_t *note;
    json_array_foreach (json_object_get(result, "changes"), i, note) {
        print_line("%schanged: %s", prefix, json_text(note, "detail", ""));
    }
    json_array_foreach (json_object_get(result, "warnings"), i, note) {
        print_line("%swarning: %s", prefix, json_text(note, "detail", ""));
    }
}

void print_origin(const json_t *result)
{
    const json_t *host = json_object_get(result, "host");
    print_line("%s, core %d, mapping %s", json_text(host, "cpu", ""), (int)number_in(host, "core"),
               json_text(host, "mapping", "none"));
}

void print_result_body(const json_t *result, bool whole_listing)
{
    if (!print_hottest_loop(result, whole_listing) &&
        json_array_size(json_object_get(result, "listing"))) {
        print_listing(result, whole_listing);
        print_blank();
    }
    if (json_object_get(result, "instruction"))
        print_form_figures(result);
    else
        print_cycles(result, "");
    print_details(result, "");
    print_counts(result);
    print_blank();
    print_unavailable(result, "");
    print_changes_and_warnings(result, "");
    print_differences(result);
}

void print_subject(const json_t *result)
{
    if (json_is_object(json_object_get(result, "region"))) {
        AUTO_FREE char *region = describe_choice(json_object_get(result, "region"));
        print_line("%s", region);
    }
    if (json_object_get(result, "instruction"))
        print_line("%s", json_text(result, "instruction", ""));
}

void print_result(const json_t *result, bool whole_listing)
{
    if (json_object_get(result, "model")) {
        print_prediction(result, NULL, whole_listing);
        return;
    }
    print_subject(result);
    print_result_body(result, whole_listing);
    print_origin(result);
}
