/* The views of the pipeline's parts, over the whole simulation. */
#include <string.h>
#include <sys/param.h>

#include "base/memory.h"
#include "render/canvas.h"
#include "render/prediction_views.h"
#include "util/columns.h"
#include "util/print.h"
#include "util/words.h"

static double total_cycles(const json_t *prediction)
{
    return number_in(json_object_get(prediction, "summary"), "cycles");
}

void draw_front_end(const json_t *prediction, bool whole)
{
    (void)whole;
    const json_t *front_end = json_object_get(prediction, "front_end");
    if (!json_is_object(front_end))
        return;
    AUTO_FREE char *source = xstrdup(json_text(front_end, "source", ""));
    canvas_heading("Front end", "");
    canvas_prose(2, "The code comes from the %s. Dispatch waits for it in %.0f%% of cycles.",
                 replace_all(source, '_', ' '),
                 100 * number_in(front_end, "starved") / total_cycles(prediction));
}

void draw_stalls(const json_t *prediction, bool whole)
{
    (void)whole;
    static const char *const causes[][2] = {
        {"registers", "no free register"},   {"reorder_buffer", "reorder buffer full"},
        {"scheduler", "scheduler full"},     {"load_queue", "load queue full"},
        {"store_queue", "store queue full"}, {"group", "dispatch group ended"},
        {"other", "other hazards"}};
    AUTO_JSON json_t *table = json_array();
    for (size_t i = 0; i < COUNT_OF(causes); i++) {
        double cycles = number_in(json_object_get(prediction, "stalls"), causes[i][0]);
        if (cycles == 0)
            continue;
        /* An in-order CPU renames nothing, and counts its waits for operands here. */
        bool is_operand = i == 0 && json_is_null(json_object_get(prediction, "retire"));
        json_t *row = add_row(table, "%s", is_operand ? "operand not ready" : causes[i][1]);
        add_cell(row, "%.0f", cycles);
        add_cell(row, "%.0f%%", 100 * cycles / total_cycles(prediction));
        add_cell(row, "%s", "");
    }
    AUTO_FREE char *note = xasprintf("of %.0f cycles in %.0f %s", total_cycles(prediction),
                                     number_in(json_object_get(prediction, "summary"), "passes"),
                                     is_loop(prediction) ? "iterations" : "passes");
    canvas_heading("Dispatch stalls", note);
    canvas_table(table);
    if (!json_array_size(table))
        canvas_prose(2, "None.");
}

static void add_queue(json_t *table, const char *name, const json_t *queue)
{
    const char *source = json_text(queue, "source", "model");
    json_t *row = add_row(table, "%s", name);
    canvas_figure(row, json_object_get(queue, "average"), 0);
    canvas_figure(row, json_object_get(queue, "most"), 0);
    canvas_figure(row, json_object_get(queue, "size"), 0);
    add_cell(row, "%s", source);
}

void draw_queues(const json_t *prediction, bool whole)
{
    (void)whole;
    const json_t *pipeline = json_object_get(prediction, "pipeline");
    const json_t *retire = json_object_get(prediction, "retire");
    AUTO_JSON json_t *table = json_pack("[[sssss]]", "", "average", "most", "size", "from");
    add_queue(table, "load queue", json_object_get(pipeline, "load_queue"));
    add_queue(table, "store queue", json_object_get(pipeline, "store_queue"));
    if (json_is_object(retire))
        add_queue(table, "reorder buffer", retire);
    size_t i;
    json_t *scheduler;
    json_array_foreach (json_object_get(prediction, "schedulers"), i, scheduler) {
        const char *own = json_text(scheduler, "name", "");
        AUTO_FREE char *name = xasprintf("%s%s", strstr(own, "scheduler") ? "" : "scheduler ", own);
        add_queue(table, name, scheduler);
    }
    canvas_heading("Queues", "in entries; - where the model has no figure");
    canvas_table(table);
}

void draw_rates(const json_t *prediction, bool whole)
{
    (void)whole;
    static const char *const names[] = {"uops dispatched", "uops issued", "instructions retired"};
    const json_t *histograms[] = {
        json_object_get(prediction, "dispatch"), json_object_get(prediction, "issue"),
        json_object_get(json_object_get(prediction, "retire"), "histogram")};
    AUTO_JSON json_t *table = json_array();
    json_t *heading = add_row(table, "%s", ""), *rows[COUNT_OF(names)];
    size_t longest = 0;
    size_t kinds =
        COUNT_OF(names) - !histograms[COUNT_OF(names) - 1]; /* an in-order CPU lacks the last */
    for (size_t i = 0; i < kinds; i++) {
        rows[i] = add_row(table, "%s", names[i]);
        longest = MAX(longest, json_array_size(histograms[i]));
    }
    for (size_t count = 0; count < longest; count++) {
        double cycles[COUNT_OF(names)], sum = 0;
        for (size_t i = 0; i < kinds; i++)
            sum += cycles[i] = json_number_value(json_array_get(histograms[i], count));
        if (sum == 0)
            continue;
        add_cell(heading, "%zu", count);
        for (size_t i = 0; i < kinds; i++)
            add_cell(rows[i], cycles[i] > 0 ? "%.0f" : "-", cycles[i]);
    }
    add_cell(heading, "%s", "");
    canvas_heading("Rates", "the number of cycles with 0, 1, 2... of each");
    canvas_table(table);
}

static void add_register_file(json_t *table, const char *name, const json_t *file)
{
    const json_t *moves = json_object_get(file, "moves");
    json_t *row = add_row(table, "%s", name);
    canvas_figure(row, json_object_get(file, "created"), 0);
    canvas_figure(row, json_object_get(file, "most"), 0);
    canvas_figure(row, json_object_get(file, "size"), 0);
    if (json_is_object(moves))
        add_cell(row, "%.0f of %.0f moves eliminated", number_in(moves, "eliminated"),
                 number_in(moves, "candidates"));
}

void draw_registers(const json_t *prediction, bool whole)
{
    (void)whole;
    const json_t *registers = json_object_get(prediction, "registers");
    AUTO_JSON json_t *table = json_pack("[[sssss]]", "", "renamed", "most", "size", "");
    add_register_file(table, "all", registers);
    size_t i;
    json_t *file;
    json_array_foreach (json_object_get(registers, "files"), i, file)
        add_register_file(table, json_text(file, "name", ""), file);
    canvas_heading("Register files", "");
    canvas_table(table);
}
