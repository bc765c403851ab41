/* The views that go instruction by instruction. */
#include <string.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "render/canvas.h"
#include "render/prediction_views.h"
#include "util/columns.h"
#include "util/print.h"
#include "util/words.h"

/* A form's cycles are for one copy, and its pressure for a pass. */
static double pass_cycles(const json_t *prediction)
{
    const json_t *summary = json_object_get(prediction, "summary");
    double cycles = number_in(json_object_get(prediction, "cycles"), "value");
    /* A latency leaves out the instructions that close its chain. */
    return json_object_get(prediction, "latencies")
               ? number_in(summary, "cycles") / number_in(summary, "passes")
               : cycles * fmax(1, number_in(prediction, "copies"));
}

void draw_sensitivity(const json_t *prediction, bool whole)
{
    (void)whole;
    double cycles = pass_cycles(prediction);
    AUTO_JSON json_t *table = json_array();
    size_t i;
    json_t *relaxed;
    json_array_foreach (json_object_get(prediction, "sensitivity"), i, relaxed) {
        AUTO_FREE char *what = xstrdup(json_text(relaxed, "what", ""));
        double percent = round(100 * (1 - number_in(relaxed, "cycles") / cycles));
        json_t *row = add_row(table, "%s", replace_all(what, '_', ' '));
        canvas_figure(row, json_object_get(relaxed, "cycles"), 2);
        add_cell(row, percent >= 1 ? "%.0f%% less" : "no gain", percent);
    }
    if (!json_array_size(table))
        return;
    canvas_heading("What would help", "the cycles if one limit were lifted");
    canvas_table(table);
}

void draw_instructions(const json_t *prediction, bool whole)
{
    const json_t *listing = json_object_get(prediction, "listing");
    size_t shown = canvas_rows_shown(json_array_size(listing), whole);
    AUTO_JSON json_t *table = json_pack("[[sssss]]", "#", "uops", "latency", "throughput", "");
    for (size_t i = 0; i < shown; i++) {
        const json_t *entry = json_array_get(listing, i);
        json_t *row = add_row(table, "%zu", i);
        canvas_figure(row, json_object_get(entry, "uops"), 0);
        canvas_figure(row, json_object_get(entry, "latency"), 0);
        canvas_figure(row, json_object_get(entry, "throughput"), 2);
        add_cell(row, "%s", json_text(entry, "text", ""));
    }
    canvas_heading("Instructions", "in cycles");
    canvas_table(table);
    canvas_rows_left(json_array_size(listing), shown);
}

/* Sums the units that differ only in what follows a dot, as {name: {cycles, count}}. */
static json_t *merge_units(json_t *pressure)
{
    json_t *merged = json_object(), *cycles;
    const char *unit;
    json_object_foreach (pressure, unit, cycles) {
        AUTO_FREE char *name = xstrndup(unit, strcspn(unit, "."));
        const json_t *sum = json_object_get(merged, name);
        json_object_set_new(merged, name,
                            json_pack("{sf sf}", "cycles",
                                      number_in(sum, "cycles") + json_number_value(cycles), "count",
                                      number_in(sum, "count") + 1));
    }
    return merged;
}

/* What all the names start with, such as SKL or Zn4, short of a last word's number. */
static size_t common_prefix(json_t *units)
{
    const char *first = json_object_iter_key(json_object_iter(units)), *name;
    size_t length = first ? strlen(first) : 0;
    json_t *unit;
    json_object_foreach (units, name, unit)
        while (length && (length >= strlen(name) || strncmp(first, name, length) != 0 ||
                          name[length] < 'A' || name[length] > 'Z'))
            length--;
    return length;
}

static void draw_bars(json_t *units, double cycles)
{
    AUTO_JSON json_t *table = json_array();
    const char *name;
    json_t *unit;
    json_object_foreach (units, name, unit) {
        double count = number_in(unit, "count"), busy = number_in(unit, "cycles");
        double share = fmin(1, busy / count / cycles);
        if (busy == 0)
            continue;
        json_t *row = add_row(table, count > 1 ? "%s x%.0f" : "%s", name, count);
        add_cell(row, "%.2f", busy);
        add_cell(row, "%.0f%%", 100 * share);
        add_cell(row, "%s", bar_for(canvas_width() < 60 ? share / 2 : share));
    }
    canvas_table(table);
    if (!json_array_size(table))
        canvas_prose(2, "No instruction needs a unit.");
}

static void add_use(json_t *row, json_t *units, const json_t *entry)
{
    AUTO_JSON json_t *own = merge_units(json_object_get(entry, "pressure"));
    const char *name;
    json_t *unit;
    json_object_foreach (units, name, unit)
        if (number_in(unit, "cycles") > 0)
            canvas_figure(row, json_object_get(json_object_get(own, name), "cycles"), 2);
    add_cell(row, "%s", json_text(entry, "text", ""));
}

static void draw_uses(json_t *units, const json_t *listing, bool whole)
{
    AUTO_JSON json_t *table = json_array();
    json_t *heading = add_row(table, "#"), *unit;
    size_t prefix = common_prefix(units),
           shown = canvas_rows_shown(json_array_size(listing), whole);
    const char *name;
    json_object_foreach (units, name, unit)
        if (number_in(unit, "cycles") > 0)
            add_cell(heading, "%s", name + prefix);
    if (json_array_size(heading) == 1 || json_array_size(listing) == 1)
        return;
    add_cell(heading, "%s", "");
    for (size_t i = 0; i < shown; i++)
        add_use(add_row(table, "%zu", i), units, json_array_get(listing, i));
    print_blank();
    canvas_table(table);
    canvas_rows_left(json_array_size(listing), shown);
}

void draw_pressure(const json_t *prediction, bool whole)
{
    AUTO_JSON json_t *units = merge_units(json_object_get(prediction, "pressure"));
    canvas_heading("Resource pressure",
                   is_loop(prediction) ? "busy cycles per iteration" : "busy cycles per pass");
    draw_bars(units, pass_cycles(prediction));
    draw_uses(units, json_object_get(prediction, "listing"), whole);
}

static void draw_shares(const json_t *bottleneck)
{
    const json_t *percent = json_object_get(bottleneck, "percent");
    AUTO_BUFFER struct buffer units = {0};
    const char *name;
    json_t *share;
    json_object_foreach (json_object_get(bottleneck, "units"), name, share)
        buffer_printf(&units, "%s%s %.0f%%", units.size ? ", " : " (", name,
                      json_number_value(share));
    if (!json_is_number(json_object_get(percent, "registers"))) {
        canvas_prose(2,
                     "The back end holds up dispatch in %.0f%% of cycles. Uops wait for an operand "
                     "in %.0f%%, and for a unit in %.0f%%%s%s.",
                     number_in(percent, "backend"), number_in(percent, "dependencies"),
                     number_in(percent, "resources"), buffer_text(&units), units.size ? ")" : "");
        return;
    }
    canvas_prose(2,
                 "Back-end pressure rises in %.0f%% of cycles. Uops wait for a register in %.0f%%, "
                 "for memory "
                 "in %.0f%%, and for a unit in %.0f%%%s%s.",
                 number_in(percent, "backend"), number_in(percent, "registers"),
                 number_in(percent, "memory"), number_in(percent, "resources"), buffer_text(&units),
                 units.size ? ")" : "");
}

static void draw_chain(const json_t *prediction, const json_t *chain, bool whole)
{
    size_t shown = canvas_rows_shown(json_array_size(chain), whole);
    AUTO_JSON json_t *table = json_pack("[[ssss]]", is_loop(prediction) ? "iteration" : "pass", "#",
                                        "waits for", "critical chain");
    for (size_t i = 0; i < shown; i++) {
        const json_t *step = json_array_get(chain, i);
        json_t *row = add_row(table, "%.0f", number_in(step, "pass"));
        canvas_figure(row, json_object_get(step, "instruction"), 0);
        add_cell(row, "%s", json_text(step, "name", json_text(step, "waits_for", "")));
        add_cell(row, "%s", instruction_named(prediction, step));
    }
    print_blank();
    canvas_table(table);
    canvas_rows_left(json_array_size(chain), shown);
}

void draw_bottleneck(const json_t *prediction, bool whole)
{
    const json_t *bottleneck = json_object_get(prediction, "bottleneck");
    const json_t *chain = json_object_get(bottleneck, "chain");
    canvas_heading("Bottleneck", "");
    if (!json_is_object(bottleneck))
        canvas_prose(2, "LLVM does not analyse this for an in-order CPU.");
    else if (number_in(json_object_get(bottleneck, "percent"), "backend") == 0)
        canvas_prose(2, "There is no cycle in which back-end pressure rises.");
    else
        draw_shares(bottleneck);
    if (json_array_size(chain))
        draw_chain(prediction, chain, whole);
}
