#include "render/host_columns.h"

#include <stdarg.h>

#include "base/memory.h"
#include "render/comparison_text.h"
#include "render/result.h"
#include "util/columns.h"
#include "util/figures.h"
#include "util/print.h"

void host_columns_set(json_t *rows, const char *title, size_t column, const char *format, ...)
{
    if (!json_object_get(rows, title))
        json_object_set_new(rows, title, json_array());
    json_t *cells = json_object_get(rows, title);
    for (size_t i = json_array_size(cells); i <= column; i++)
        json_array_append_new(cells, json_null());
    va_list arguments;
    va_start(arguments, format);
    json_array_set_new(cells, column, json_vsprintf(format, arguments));
    va_end(arguments);
}

/* `judged` holds its `quality`. */
static void add_figure(json_t *rows, const char *title, size_t column, const json_t *figure,
                       const json_t *judged, const char *bound, int decimals)
{
    if (has_text(figure, "source", "model"))
        host_columns_set(rows, title, column, "%s%.*f", bound, decimals,
                         number_in(figure, "value"));
    else if (json_is_object(figure))
        host_columns_set(rows, title, column, "%s%.*f (%.*f to %.*f)%s", bound, decimals,
                         number_in(figure, "value"), decimals, number_in(figure, "low"), decimals,
                         number_in(figure, "high"),
                         has_text(judged, "quality", "noisy") ? ", noisy" : "");
}

static void add_cycles(json_t *rows, const char *title, size_t column, const json_t *holder)
{
    const json_t *cycles = json_object_get(holder, "cycles");
    AUTO_FREE char *with_unit = xasprintf("%s%s", title, unit_words(holder));
    add_figure(rows, with_unit, column, cycles, holder, bound_words(holder),
               decimals_for(number_in(cycles, "value")));
}

static void add_count(json_t *rows, const char *title, size_t column, const json_t *figure)
{
    if (json_is_object(figure))
        host_columns_set(rows, title, column, "%.2f", number_in(figure, "value"));
}

static void add_counts(json_t *rows, size_t column, json_t *figures)
{
    const char *name;
    json_t *figure;
    json_object_foreach (figures, name, figure) {
        AUTO_FREE char *title = xasprintf("  %s", name);
        add_count(rows, title, column, figure);
    }
}

static void add_mapping(json_t *rows, size_t column, const json_t *result)
{
    const char *modelled = json_text(json_object_get(result, "model"), "cpu", "none");
    host_columns_set(rows, "mapping", column, "%s",
                     json_text(json_object_get(result, "host"), "mapping", modelled));
}

static void add_form(json_t *rows, size_t column, const json_t *result)
{
    const char *heading =
        has_text(result, "measures", "latency") ? "latency" : "inverse throughput";
    host_columns_set(rows, heading, column, "none");
    add_cycles(rows, heading, column, result);
    size_t i;
    json_t *pair;
    json_array_foreach (json_object_get(result, "latencies"), i, pair) {
        AUTO_FREE char *title =
            xasprintf("  %s -> %s", json_text(pair, "from", ""), json_text(pair, "to", ""));
        add_cycles(rows, title, column, pair);
    }
    const json_t *ports = json_object_get(result, "ports");
    if (json_is_object(ports))
        host_columns_set(rows, "ports", column, "%s%s",
                         has_text(ports, "value", "") ? "none" : json_text(ports, "value", ""),
                         json_is_true(json_object_get(ports, "uncertain")) ? ", uncertain" : "");
}

static void add_model(json_t *rows, size_t column, const json_t *prediction)
{
    const json_t *model = json_object_get(prediction, "model"),
                 *limit = json_object_get(prediction, "limit");
    AUTO_FREE char *names = joined(json_object_get(limit, "names"), NULL, ", ");
    const char *version = json_text(model, "llvm_version", NULL);
    host_columns_set(rows, "model", column, "%s, %s%s",
                     json_text(model, "borrowed_from", json_text(model, "cpu", "")),
                     version ? "LLVM " : "uopd", version ? version : "");
    host_columns_set(rows, "likely limit", column, "%s%s%s", json_text(limit, "kind", ""),
                     *names ? ": " : "", names);
}

/* What --predict adds to a measurement. */
static void add_expectation(json_t *rows, size_t column, const json_t *result)
{
    const json_t *prediction = json_object_get(result, "prediction");
    const json_t *cycles = json_object_get(prediction, "cycles");
    const char *title = !json_object_get(result, "instruction")   ? "predicted"
                        : has_text(result, "measures", "latency") ? "predicted latency"
                                                                  : "predicted throughput";
    if (json_is_object(cycles))
        host_columns_set(
            rows, title, column, "%s%.*f%s", bound_words(prediction),
            decimals_for(number_in(cycles, "value")), number_in(cycles, "value"),
            json_is_false(json_object_get(json_object_get(result, "explanation"), "explained"))
                ? ", differs"
                : "");
    if (json_is_object(prediction))
        add_model(rows, column, prediction);
}

void host_columns_add_result(json_t *rows, size_t column, const json_t *result)
{
    add_mapping(rows, column, result);
    host_columns_set(rows, "source", column, "%s",
                     json_text(json_object_get(result, "cycles"), "source", "-"));
    if (json_object_get(result, "instruction"))
        add_form(rows, column, result);
    else
        add_cycles(rows, "cycles", column, result);
    (json_object_get(result, "model") ? add_model : add_expectation)(rows, column, result);
    add_count(rows, "instructions", column, json_object_get(result, "instructions"));
    add_count(rows, "uops", column, json_object_get(result, "uops"));
    add_counts(rows, column, json_object_get(result, "resources"));
    add_counts(rows, column, json_object_get(result, "events"));
}

void host_columns_add_comparison(json_t *rows, size_t column, const json_t *result)
{
    add_mapping(rows, column, result);
    add_cycles(rows, "A", column, json_object_get(result, "a"));
    add_cycles(rows, "B", column, json_object_get(result, "b"));
    AUTO_FREE char *title = xasprintf("B/A%s", work_words(result));
    if (ratio_words(result))
        add_figure(rows, title, column, json_object_get(result, "ratio"), result,
                   ratio_words(result), 3);
    host_columns_set(rows, "verdict", column, "%s",
                     json_is_null(json_object_get(result, "verdict")) ? "none"
                     : has_text(result, "verdict", "a_faster")        ? "B is slower"
                     : has_text(result, "verdict", "b_faster")        ? "B is faster"
                     : has_text(result, "verdict", "same")            ? "no difference found"
                                                                      : "too noisy to tell");
}

void host_columns_add_host(json_t *rows, size_t column, const json_t *host)
{
    static const char *const texts[] = {"cpu", "architecture", "mapping", "microcode", "kernel"};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        host_columns_set(rows, texts[i], column, "%s", json_text(host, texts[i], "none"));
    host_columns_set(rows, "measuring cores", column, "%zu",
                     json_array_size(json_object_get(host, "cores")));
    host_columns_set(rows, "counters", column, "%s",
                     json_is_true(json_object_get(host, "pmu")) ? "yes" : "no");
    host_columns_set(rows, "uopd", column, "%s", json_text(host, "version", ""));
    host_columns_set(rows, "jobs waiting", column, "%.0f", number_in(host, "queued"));
    host_columns_set(rows, "findings", column, "%zu",
                     json_array_size(json_object_get(host, "findings")));
    host_columns_set(rows, "mapping errors", column, "%zu",
                     json_array_size(json_object_get(host, "mapping_errors")));
}

void host_columns_print(const struct fanout *fanout, json_t *rows)
{
    AUTO_JSON json_t *table = json_array();
    json_t *heading = add_row(table, "%s", ""), *cells;
    for (size_t i = 0; i < fanout->count; i++)
        add_cell(heading, "%s", fanout->peers[i].name);
    const char *title;
    json_object_foreach (rows, title, cells) {
        json_t *row = add_row(table, "%s", title);
        for (size_t i = 0; i < fanout->count; i++)
            add_cell(row, "%s", json_is_string(json_array_get(cells, i)) ? cell_at(cells, i) : "-");
    }
    columns_print((struct column_layout){"l", .gap = 3}, table);
}
