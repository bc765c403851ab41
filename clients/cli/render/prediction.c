#include "render/prediction.h"

#include <string.h>

#include "base/buffer.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/text.h"
#include "render/canvas.h"
#include "render/prediction_views.h"
#include "render/result.h"
#include "util/columns.h"
#include "util/figures.h"
#include "util/print.h"
#include "util/words.h"

static const struct {
    const char *name;
    void (*draw)(const json_t *prediction, bool whole);
} all_views[] = {
    {"summary", NULL},
    {"sensitivity", draw_sensitivity},
    {"instructions", draw_instructions},
    {"pressure", draw_pressure},
    {"bottleneck", draw_bottleneck},
    {"timeline", draw_timeline},
    {"frontend", draw_front_end},
    {"stalls", draw_stalls},
    {"queues", draw_queues},
    {"rates", draw_rates},
    {"registers", draw_registers},
};

/* Gives a bit for each view, or 0 after saying what is wrong. */
static unsigned read_views(const char *names)
{
    AUTO_FREE char *list = xstrdup(names);
    unsigned chosen = 0;
    for (char *rest = list, *name; (name = strsep(&rest, ","));) {
        AUTO_BUFFER struct buffer known = {0};
        size_t i = 0;
        name = text_trim(name);
        for (; i < COUNT_OF(all_views) && strcasecmp(name, all_views[i].name) != 0; i++)
            buffer_printf(&known, "%s%s", i ? ", " : "", all_views[i].name);
        if (i == COUNT_OF(all_views)) {
            log_error("there is no view \"%s\"; choose from %s", name, known.data);
            return 0;
        }
        chosen |= 1U << i;
    }
    return chosen;
}

bool prediction_check_views(const char *names)
{
    return !names || read_views(names);
}

static const json_t *value_of(const json_t *result, const char *figure)
{
    return json_object_get(json_object_get(result, figure), "value");
}

static const char *cpu_of(const json_t *prediction)
{
    return json_text(json_object_get(prediction, "model"), "cpu", "");
}

static const char *limit_of(const json_t *prediction)
{
    return json_text(json_object_get(prediction, "limit"), "sentence", "");
}

static const char *cycles_are(const json_t *prediction)
{
    const char *measures = json_text(prediction, "measures", NULL);
    if (measures)
        return strcmp(measures, "latency") == 0 ? " of latency" : " per instruction";
    return is_loop(prediction) ? " per iteration" : "";
}

static bool is_what_if(const json_t *prediction)
{
    const char *name;
    json_t *part;
    json_object_foreach (json_object_get(prediction, "pipeline"), name, part)
        if (strcmp(json_text(part, "source", ""), "request") == 0)
            return true;
    return false;
}

static void print_summary(const json_t *prediction)
{
    double cycles = json_number_value(value_of(prediction, "cycles"));
    double uops = json_number_value(value_of(prediction, "uops"));
    size_t count = json_array_size(json_object_get(prediction, "listing"));
    if (value_of(prediction, "cycles"))
        canvas_prose(0, "%s%.*f cycles%s, predicted for %s%s", bound_words(prediction),
                     decimals_for(cycles), cycles, cycles_are(prediction), cpu_of(prediction),
                     is_what_if(prediction) ? " with your --pipeline" : "");
    if (!json_object_get(prediction, "instruction") && cycles > 0)
        canvas_prose(0, "%zu instruction%s (%.2f per cycle), %g uop%s (%.2f per cycle)", count,
                     count == 1 ? "" : "s", (double)count / cycles, uops, uops == 1 ? "" : "s",
                     uops / cycles);
    size_t i;
    json_t *latency;
    json_array_foreach (json_object_get(prediction, "latencies"), i, latency)
        print_line("  %s -> %s: %s%.2f", json_text(latency, "from", ""),
                   json_text(latency, "to", ""), bound_words(latency),
                   json_number_value(value_of(latency, "cycles")));
    canvas_prose(0, "%s", limit_of(prediction));
}

static bool has_notes(const json_t *prediction)
{
    return json_array_size(json_object_get(prediction, "changes")) ||
           json_array_size(json_object_get(prediction, "warnings"));
}

/* Leaves out those that `said` has, and adds the rest to it. */
static void print_notes(const json_t *prediction, json_t *said)
{
    static const char *const kinds[][2] = {{"changes", "changed"}, {"warnings", "warning"}};
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        size_t i;
        json_t *note;
        json_array_foreach (json_object_get(prediction, kinds[kind][0]), i, note) {
            const char *detail = json_text(note, "detail", "");
            if (!json_object_get(said, detail))
                canvas_prose(0, "%s: %s", kinds[kind][1], detail);
            json_object_set_new(said, detail, json_true());
        }
    }
}

static void print_model(const json_t *prediction)
{
    const json_t *model = json_object_get(prediction, "model");
    AUTO_JSON json_t *said = json_object();
    print_notes(prediction, said);
    double width = number_in(json_object_get(prediction, "summary"), "dispatch_width");
    if (is_from_llvm(prediction))
        canvas_prose(0, "llvm-mca %s, -mcpu=%s, dispatch width %.0f",
                     json_text(model, "llvm_version", ""), json_text(model, "llvm_model", ""),
                     width);
    else
        canvas_prose(0, "uopd's model of %s, dispatch width %.0f", cpu_of(prediction), width);
}

void print_prediction(const json_t *prediction, const char *views, bool whole)
{
    unsigned chosen = views ? read_views(views) : ~0U;
    print_subject(prediction);
    print_summary(prediction);
    for (size_t i = 0; i < COUNT_OF(all_views); i++)
        if (chosen & 1U << i && all_views[i].draw)
            all_views[i].draw(prediction, whole);
    print_blank();
    print_model(prediction);
}

static void add_bounded(json_t *row, const json_t *number, const json_t *is_bound)
{
    if (json_is_number(number) && json_is_true(is_bound))
        add_cell(row, "at most %.2f", json_number_value(number));
    else
        canvas_figure(row, number, 2);
}

static void add_figures(json_t *const *rows, const json_t *prediction)
{
    const json_t *pipeline = json_object_get(prediction, "pipeline");
    const json_t *model = json_object_get(prediction, "model");
    AUTO_FREE char *limit = xstrdup(json_text(json_object_get(prediction, "limit"), "kind", ""));
    add_cell(*rows++, "%s", cpu_of(prediction));
    add_bounded(*rows++, value_of(prediction, "cycles"),
                json_object_get(prediction, "upper_bound"));
    add_cell(*rows++, "%g", json_number_value(value_of(prediction, "uops")));
    add_cell(*rows++, "%s", replace_all(limit, '_', ' '));
    for (const char *const *part = (const char *[]){"width", "load_queue", "store_queue", NULL};
         *part; part++)
        canvas_figure(*rows++, json_object_get(json_object_get(pipeline, *part), "size"), 0);
    add_cell(*rows++, "%s", json_text(model, "borrowed_from", "its own"));
    if (is_from_llvm(prediction))
        add_cell(*rows, "llvm-mca %s", json_text(model, "llvm_version", ""));
    else
        add_cell(*rows, "uopd");
}

static void draw_totals(const json_t *predictions)
{
    static const char *const names[] = {"",           "cycles",      "uops",  "limit", "width",
                                        "load queue", "store queue", "model", "engine"};
    AUTO_JSON json_t *table = json_array();
    json_t *rows[COUNT_OF(names)];
    for (size_t i = 0; i < COUNT_OF(names); i++)
        rows[i] = add_row(table, "%s", names[i]);
    for (size_t i = 0; i < json_array_size(predictions); i++)
        add_figures(rows, json_array_get(predictions, i));
    add_cell(rows[0], "%s", "");
    canvas_table(table);
}

/* A form can be shown by another of its experiments on another CPU. */
static void add_costs(json_t *row, const json_t *predictions, size_t place, const char *text)
{
    for (size_t i = 0; i < json_array_size(predictions); i++) {
        const json_t *entry =
            json_array_get(json_object_get(json_array_get(predictions, i), "listing"), place);
        add_cell(row, strcmp(json_text(entry, "text", ""), text) == 0 ? "%.0f/%.0f/%.2f" : "-",
                 number_in(entry, "uops"), number_in(entry, "latency"),
                 number_in(entry, "throughput"));
    }
    add_cell(row, "%s", text);
}

static void draw_costs(const json_t *predictions, bool whole)
{
    const json_t *listing = json_object_get(json_array_get(predictions, 0), "listing");
    size_t shown = canvas_rows_shown(json_array_size(listing), whole);
    AUTO_JSON json_t *table = json_array();
    json_t *heading = add_row(table, "#");
    for (size_t i = 0; i < json_array_size(predictions); i++)
        add_cell(heading, "%s", cpu_of(json_array_get(predictions, i)));
    add_cell(heading, "%s", "");
    for (size_t i = 0; i < shown; i++)
        add_costs(add_row(table, "%zu", i), predictions, i,
                  json_text(json_array_get(listing, i), "text", ""));
    canvas_heading("Instructions", "uops/latency/throughput");
    canvas_table(table);
    canvas_rows_left(json_array_size(listing), shown);
}

void print_side_by_side(const json_t *predictions, bool whole)
{
    AUTO_JSON json_t *said = json_object();
    size_t i;
    json_t *prediction;
    print_subject(json_array_get(predictions, 0));
    draw_totals(predictions);
    print_blank();
    json_array_foreach (predictions, i, prediction)
        canvas_prose(0, "%s: %s", cpu_of(prediction), limit_of(prediction));
    draw_costs(predictions, whole);
    json_array_foreach (predictions, i, prediction) {
        if (!json_object_size(said) && has_notes(prediction))
            print_blank();
        print_notes(prediction, said);
    }
}

static void add_difference(json_t *table, const json_t *difference)
{
    json_t *row = add_row(table, "%s", json_text(difference, "figure", ""));
    add_bounded(row, json_object_get(difference, "measured"),
                json_object_get(difference, "measured_upper_bound"));
    add_bounded(row, json_object_get(difference, "predicted"),
                json_object_get(difference, "predicted_upper_bound"));
    add_cell(row, "%s",
             json_is_true(json_object_get(difference, "flagged")) ? CANVAS_FLAG "differs" : "");
}

/* A figure that could not be counted still shows its prediction, unless that is 0. */
static void add_uncounted(json_t *table, const char *name, const json_t *measured,
                          const json_t *predicted)
{
    if (json_is_object(measured) || number_in(predicted, "value") == 0)
        return;
    json_t *row = add_row(table, "%s", name);
    add_cell(row, "-");
    canvas_figure(row, json_object_get(predicted, "value"), 2);
}

static void draw_differences(const json_t *measurement, const json_t *prediction)
{
    AUTO_JSON json_t *table = json_pack("[[ssss]]", "", "measured", "predicted", "");
    size_t i;
    json_t *item;
    const char *name;
    json_array_foreach (json_object_get(measurement, "differences"), i, item)
        add_difference(table, item);
    add_uncounted(table, "uops", json_object_get(measurement, "uops"),
                  json_object_get(prediction, "uops"));
    json_object_foreach (json_object_get(prediction, "resources"), name, item)
        add_uncounted(table, name, json_object_get(json_object_get(measurement, "resources"), name),
                      item);
    print_blank();
    canvas_table(table);
}

void print_differences(const json_t *measurement)
{
    const json_t *prediction = json_object_get(measurement, "prediction");
    if (json_is_null(prediction))
        canvas_prose(0, "no prediction: %s",
                     json_text(json_object_get(measurement, "prediction_error"), "detail", ""));
    if (!json_is_object(prediction))
        return;
    if (!json_object_get(measurement, "call"))
        draw_differences(measurement, prediction);
    print_blank();
    canvas_prose(0, "%s", json_text(json_object_get(measurement, "explanation"), "sentence", ""));
    draw_sensitivity(prediction, false);
    print_blank();
    print_model(prediction);
}
