#include "render/form_result.h"

#include "base/memory.h"
#include "render/result.h"
#include "util/columns.h"
#include "util/figures.h"
#include "util/print.h"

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

void print_form_figures(const json_t *result)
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
