#include "table/grid.h"

#include <string.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "base/text.h"
#include "table/rows.h"
#include "util/print.h"

enum {
    MAX_COLUMNS = 12,
    /* A longer cell pushes its own row aside, and not all the others. */
    WIDEST_COLUMN = 48,
};

struct grid {
    FILE *file;
    const struct heading *headings[MAX_COLUMNS];
    int widths[MAX_COLUMNS];
    size_t count;
    bool has_bound, has_noise, has_uncertainty;
};

static const char *mark_doubt(struct grid *grid, const json_t *figure)
{
    if (!json_is_object(figure) || !is_doubtful(figure))
        return " ";
    bool is_noisy = !has_text(figure, "quality", "trusted");
    *(is_noisy ? &grid->has_noise : &grid->has_uncertainty) = true;
    return is_noisy ? "~" : "?";
}

/* It ends with a mark of doubt or a space, so that digits line up. The caller frees it. */
static char *cell_text(struct grid *grid, const json_t *cell)
{
    const json_t *value = json_is_object(cell) ? json_object_get(cell, "value") : cell;
    const char *mark = mark_doubt(grid, cell);
    grid->has_bound |= is_upper_bound(cell);
    if (json_is_string(value))
        return xasprintf("%s%s", json_string_value(value), mark);
    if (!json_is_number(value))
        return xstrdup(" ");
    double number = json_number_value(value);
    return xasprintf("%s%.*f%s", is_upper_bound(cell) ? "<=" : "",
                     json_is_integer(cell) ? 0 : decimals_for(number), number, mark);
}

/* Without a row, the column's title. */
static char *text_at(struct grid *grid, const json_t *row, size_t column)
{
    const struct heading *heading = grid->headings[column];
    return row ? cell_text(grid, json_object_get(row, heading->key))
               : xasprintf("%s ", heading->title);
}

static void widen(struct grid *grid, const json_t *row)
{
    for (size_t i = 0; i < grid->count; i++) {
        AUTO_FREE char *text = text_at(grid, row, i);
        int width = (int)strnlen(text, WIDEST_COLUMN);
        grid->widths[i] = width > grid->widths[i] ? width : grid->widths[i];
    }
}

static void write_line(FILE *file, const char *text)
{
    AUTO_FREE char *line = xstrdup(text);
    text_make_printable(line);
    text_trim(line);
    fprintf(file, "%s\n", line);
}

static void write_row(struct grid *grid, const json_t *row)
{
    AUTO_BUFFER struct buffer line = {0};
    for (size_t i = 0; i < grid->count; i++) {
        AUTO_FREE char *text = text_at(grid, row, i);
        int width = grid->widths[i];
        buffer_printf(&line, "%*s ", grid->headings[i]->shown == SHOWN_RIGHT ? width : -width,
                      text);
    }
    write_line(grid->file, buffer_text(&line));
}

static void write_rows(struct grid *grid, const json_t *rows, size_t count)
{
    widen(grid, NULL);
    for (size_t i = 0; i < count; i++)
        widen(grid, json_array_get(rows, i));
    write_row(grid, NULL);
    for (size_t i = 0; i < count; i++) {
        const json_t *row = json_array_get(rows, i);
        if (i && number_in(row, "class") != number_in(json_array_get(rows, i - 1), "class"))
            fputc('\n', grid->file);
        write_row(grid, row);
    }
    fprintf(grid->file, "\nTimes are in cycles%s%s%s.\n",
            grid->has_bound ? "; <= is an upper bound" : "", grid->has_noise ? "; ~ is noisy" : "",
            grid->has_uncertainty ? "; ? is uncertain" : "");
}

void grid_write(FILE *file, const struct view *view)
{
    struct grid grid = {.file = file};
    for (const struct heading *heading = view->headings; heading->key; heading++)
        if (heading->shown != SHOWN_IN_PAGE && view_has_column(view, heading))
            grid.headings[grid.count++] = heading;
    size_t count = json_array_size(view->rows) - view->rows_in_summary;
    if (count)
        write_rows(&grid, view->rows, count);
    for (size_t i = 0; i < json_array_size(view->summary); i++)
        write_line(file, json_string_value(json_array_get(view->summary, i)));
}
