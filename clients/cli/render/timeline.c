/* Each instruction's way through the pipeline, squeezed to fit where it is long. */
#include <string.h>
#include <sys/param.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "render/canvas.h"
#include "render/prediction_views.h"
#include "util/columns.h"
#include "util/print.h"

enum {
    LABEL_COLUMNS = 12,
    RULER_STEP = 10,
};

struct chart {
    int columns, scale; /* the cycles in each column */
};

static int last_cycle(const json_t *times)
{
    return (int)fmax(number_in(times, "executed"), number_in(times, "retired"));
}

static int column_of(struct chart chart, const json_t *times, const char *event)
{
    return MIN(MAX((int)number_in(times, event) / chart.scale, 0), chart.columns - 1);
}

static void fill(char *cells, int from, int to, char mark)
{
    if (from <= to)
        memset(cells + from, mark, to - from + 1);
}

/* Where events share a column, the later marks cover the earlier. */
static void add_instruction(json_t *table, struct chart chart, const json_t *times,
                            const char *text)
{
    AUTO_FREE char *cells = xasprintf("%*s", chart.columns, "");
    for (int column = 0; column < chart.columns; column += RULER_STEP)
        cells[column] = '.';
    int dispatched = column_of(chart, times, "dispatched");
    int issued = column_of(chart, times, "issued"), executed = column_of(chart, times, "executed");
    if (json_is_number(json_object_get(times, "delivered")))
        fill(cells, column_of(chart, times, "delivered"), dispatched, 'q');
    fill(cells, dispatched, issued, '=');
    fill(cells, issued, executed, 'e');
    if (json_is_number(json_object_get(times, "retired"))) {
        fill(cells, executed, column_of(chart, times, "retired"), '-');
        cells[column_of(chart, times, "retired")] = 'R';
    }
    cells[executed] = 'E';
    cells[dispatched] = 'D';
    json_t *row =
        add_row(table, "%.0f:%.0f", number_in(times, "pass"), number_in(times, "instruction"));
    add_cell(row, "%s", cells);
    add_cell(row, "%s", text);
}

static void add_ruler(json_t *table, struct chart chart, const char *title)
{
    AUTO_BUFFER struct buffer ruler = {0};
    for (int column = 0; column < chart.columns; column += RULER_STEP) {
        AUTO_FREE char *number = xasprintf("%d", column * chart.scale);
        bool fits = column + (int)strlen(number) <= chart.columns;
        buffer_printf(&ruler, "%-*s", RULER_STEP, fits ? number : "");
    }
    json_t *row = add_row(table, "%s", title);
    add_cell(row, "%.*s", chart.columns, buffer_text(&ruler));
    add_cell(row, "%s", "");
}

void draw_timeline(const json_t *prediction, bool whole)
{
    const json_t *timeline = json_object_get(prediction, "timeline");
    size_t shown = canvas_rows_shown(json_array_size(timeline), whole);
    if (!shown)
        return;
    int cycles = 1, room = (canvas_width() - LABEL_COLUMNS) * 2 / 3;
    for (size_t i = 0; i < shown; i++)
        cycles = MAX(cycles, last_cycle(json_array_get(timeline, i)) + 1);
    int scale = howmany(cycles, room);
    struct chart chart = {howmany(cycles, scale), scale};
    AUTO_JSON json_t *table = json_array();
    add_ruler(table, chart, is_loop(prediction) ? "iter:#" : "pass:#");
    for (size_t i = 0; i < shown; i++)
        add_instruction(table, chart, json_array_get(timeline, i),
                        instruction_named(prediction, json_array_get(timeline, i)));
    AUTO_FREE char *key =
        xasprintf("%sD dispatched, = waiting, e executing, E executed, - done, R retired",
                  is_from_llvm(prediction) ? "" : "q decoded, ");
    canvas_heading("Timeline", key);
    canvas_table(table);
    canvas_rows_left(json_array_size(timeline), shown);
    if (scale > 1)
        canvas_prose(2, "Each column is %d cycles.", scale);
}
