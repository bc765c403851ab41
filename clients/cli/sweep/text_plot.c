#include "sweep/text_plot.h"

#include <string.h>
#include <sys/param.h>

#include "base/buffer.h"
#include "render/canvas.h"
#include "util/print.h"

enum {
    HEIGHT = 17, /* so that each quarter has a row */
    MARGIN = 9,
    LEAST_WIDTH = 20,
    MOST_WIDTH = 81,
};

static const char NOISY = '?', FAILED = 'x', SHARED = '*', BETWEEN = '.';

struct plot {
    const struct sweep *sweep;
    const struct axes *axes;
    int width;
    char cells[HEIGHT][MOST_WIDTH + 1]; /* from the bottom */
    char base[MOST_WIDTH + 1];
};

static char mark_of(const struct sweep *sweep, size_t index)
{
    const struct series *series = &sweep->series[index];
    if (sweep->count == 1)
        return 'o';
    return (char)(sweep->count == 2 && *series->side ? *series->side : '1' + (int)index);
}

static int column_of(const struct plot *plot, const struct point *point)
{
    return (int)lround(axis_share(&plot->axes->x, (double)point->x) * (plot->width - 1));
}

static double height_of(const struct plot *plot, const struct point *point)
{
    return axis_share(&plot->axes->y, point->value) * (HEIGHT - 1);
}

static void join(struct plot *plot, const struct point *from, const struct point *to)
{
    int first = column_of(plot, from), last = column_of(plot, to);
    double rise = height_of(plot, to) - height_of(plot, from);
    for (int column = first + 1; column < last; column++) {
        long row = lround(height_of(plot, from) + rise * (column - first) / (last - first));
        if (plot->cells[row][column] == ' ')
            plot->cells[row][column] = BETWEEN;
    }
}

static void draw_series(struct plot *plot, size_t index)
{
    const struct series *series = &plot->sweep->series[index];
    for (const struct point *point = series->points; point < series->points + series->count;
         point++) {
        if (isnan(point->value)) {
            plot->base[column_of(plot, point)] = FAILED;
            continue;
        }
        if (point > series->points && !isnan(point[-1].value))
            join(plot, point - 1, point);
        char *cell = &plot->cells[lround(height_of(plot, point))][column_of(plot, point)];
        char mark = mark_of(plot->sweep, index);
        if (*cell == NOISY || strcmp(point_quality(point), "noisy") == 0)
            *cell = NOISY;
        else if (*cell == ' ' || *cell == BETWEEN || *cell == mark)
            *cell = mark;
        else
            *cell = SHARED;
    }
}

/* As many of the values as fit. */
static void write_values(FILE *file, const struct plot *plot)
{
    const struct series *series = &plot->sweep->series[0];
    AUTO_BUFFER struct buffer line = {0};
    for (size_t i = 0; i < series->count; i++) {
        AUTO_FREE char *value = sweep_spell(series->points[i].x);
        int start = MARGIN + 2 + column_of(plot, &series->points[i]) - (int)strlen(value) / 2;
        if (start > (int)line.size + 1)
            buffer_printf(&line, "%*s%s", start - (int)line.size, "", value);
    }
    print_line_to(file, "%s", buffer_text(&line));
}

static bool has_mark(const struct plot *plot, char mark)
{
    return memchr(plot->cells, mark, sizeof plot->cells) || strchr(plot->base, mark);
}

static void write_key(FILE *file, const struct plot *plot)
{
    const struct sweep *sweep = plot->sweep;
    AUTO_BUFFER struct buffer key = {0};
    for (size_t i = 0; sweep->count > 1 && i < sweep->count; i++)
        if (mark_of(sweep, i) != *sweep->series[i].name || sweep->series[i].name[1])
            buffer_printf(&key, "%c %s   ", mark_of(sweep, i), sweep->series[i].name);
    buffer_printf(&key, "%s%s%s", has_mark(plot, SHARED) ? "* several   " : "",
                  has_mark(plot, NOISY) ? "? noisy   " : "",
                  has_mark(plot, FAILED) ? "x failed" : "");
    if (key.size)
        print_line_to(file, "%*s%s", MARGIN + 2, "", key.data);
}

static void write_rows(FILE *file, const struct plot *plot)
{
    for (int row = HEIGHT - 1; row >= 0; row--) {
        AUTO_FREE char *label = axis_label(axis_value(&plot->axes->y, row / (HEIGHT - 1.0)));
        if (row % ((HEIGHT - 1) / 4))
            print_line_to(file, "%*s |%s", MARGIN, "", plot->cells[row]);
        else
            print_line_to(file, "%*s +%s", MARGIN, label, plot->cells[row]);
    }
    print_line_to(file, "%*s +%s", MARGIN, "", plot->base);
}

void text_plot_write(FILE *file, const struct sweep *sweep, const struct axes *axes)
{
    struct plot plot = {sweep, axes,
                        .width = MAX(MIN(canvas_width() - MARGIN - 5, MOST_WIDTH), LEAST_WIDTH)};
    for (int row = 0; row < HEIGHT; row++)
        memset(plot.cells[row], ' ', plot.width);
    memset(plot.base, '-', plot.width);
    for (size_t i = 0; i < sweep->count; i++)
        draw_series(&plot, i);
    AUTO_FREE char *figure = sweep_figure_name(sweep);
    print_line_to(file, "%s%s by %s%s", figure, axes->y.is_logarithmic ? " (log scale)" : "",
                  sweep_x_name(sweep), axes->x.is_logarithmic ? " (log scale)" : "");
    write_rows(file, &plot);
    write_values(file, &plot);
    write_key(file, &plot);
}
