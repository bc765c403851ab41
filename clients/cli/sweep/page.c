#include "sweep/page.h"

#include <stdarg.h>
#include <string.h>

#include "results/reader.h"
#include "sweep/axes.h"
#include "sweep/remarks.h"
#include "sweep/rows.h"
#include "table/view.h"
#include "util/columns.h"
#include "util/print.h"

enum {
    LEFT = 80,
    TOP = 14,
    WIDTH = 790,
    HEIGHT = 340,
    LABEL_SPACING = 44,
    LONGEST_CODE = 300,
};

/* page.html, by way of page_text.S. */
extern const char sweep_page_text[];

/* Writes text between two pieces of markup. */
__attribute__((format(printf, 4, 5))) static void
write_text(FILE *file, const char *before, const char *after, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    AUTO_FREE char *text = format_printable(format, arguments);
    va_end(arguments);
    fputs(before, file);
    for (const char *at = text; *at; at++)
        fprintf(file, strchr("<>&\"'", *at) ? "&#%d;" : "%c", *at);
    fputs(after, file);
}

static double x_of(const struct axes *axes, int64_t x)
{
    return LEFT + WIDTH * axis_share(&axes->x, (double)x);
}

static double y_of(const struct axes *axes, double value)
{
    return TOP + HEIGHT * (1 - axis_share(&axes->y, value));
}

static void draw_line(FILE *file, const char *class, double x1, double y1, double x2, double y2)
{
    fprintf(file, "<line class=\"%s\" x1=\"%.1f\" y1=\"%.1f\" x2=\"%.1f\" y2=\"%.1f\"/>\n", class,
            x1, y1, x2, y2);
}

static void draw_axes(FILE *file, const struct sweep *sweep, const struct axes *axes)
{
    for (int quarter = 0; quarter <= 4; quarter++) {
        double value = axis_value(&axes->y, quarter / 4.0), y = y_of(axes, value);
        AUTO_FREE char *label = axis_label(value);
        draw_line(file, "rule", LEFT, y, LEFT + WIDTH, y);
        fprintf(file, "<text class=\"figure\" x=\"%d\" y=\"%.1f\">%s</text>\n", LEFT - 10, y + 4,
                label);
    }
    double free_from = 0;
    for (size_t i = 0; i < sweep->series[0].count; i++) {
        AUTO_FREE char *value = sweep_spell(sweep->series[0].points[i].x);
        double x = x_of(axes, sweep->series[0].points[i].x);
        if (x < free_from)
            continue;
        fprintf(file, "<text x=\"%.1f\" y=\"%d\">%s</text>\n", x, TOP + HEIGHT + 22, value);
        free_from = x + fmax(LABEL_SPACING, 10 * (double)strlen(value));
    }
    fprintf(file, "<text x=\"%d\" y=\"%d\">", LEFT + WIDTH / 2, TOP + HEIGHT + 44);
    write_text(file, "", "</text>\n", "%s%s", sweep_x_name(sweep),
               axes->x.is_logarithmic ? " (log scale)" : "");
    AUTO_FREE char *figure = sweep_figure_name(sweep);
    fprintf(file, "<text transform=\"rotate(-90)\" x=\"%d\" y=\"12\">%s%s</text>\n",
            -TOP - HEIGHT / 2, figure, axes->y.is_logarithmic ? " (log scale)" : "");
}

static const char *class_of(const struct point *point)
{
    return strcmp(point_quality(point), "noisy") == 0 ? "noisy" : "";
}

static void draw_point(FILE *file, const struct axes *axes, const struct point *point)
{
    double x = x_of(axes, point->x);
    if (isnan(point->value)) {
        fprintf(file, "<text class=\"failed\" x=\"%.1f\" y=\"%d\">&times;</text>\n", x,
                TOP + HEIGHT + 6);
        return;
    }
    draw_line(file, "interval", x, y_of(axes, point->low), x, y_of(axes, point->high));
    fprintf(file, "<circle class=\"%s\" cx=\"%.1f\" cy=\"%.1f\" r=\"3.5\">", class_of(point), x,
            y_of(axes, point->value));
    write_text(file, "<title>", "</title></circle>\n", "%lld: %.5g (%.5g to %.5g), %s",
               (long long)point->x, point->value, point->low, point->high, point_quality(point));
}

static void draw_series(FILE *file, const struct axes *axes, const struct series *series)
{
    for (const struct point *to = series->points + 1; to < series->points + series->count; to++)
        if (!isnan(to[-1].value) && !isnan(to->value))
            draw_line(file, class_of(*class_of(to) ? to : to - 1), x_of(axes, to[-1].x),
                      y_of(axes, to[-1].value), x_of(axes, to->x), y_of(axes, to->value));
    for (size_t i = 0; i < series->count; i++)
        draw_point(file, axes, &series->points[i]);
}

static void shade_crossover(FILE *file, const struct axes *axes, const json_t *crossover)
{
    double from = x_of(axes, json_integer_value(json_object_get(crossover, "from")));
    double to = x_of(axes, json_integer_value(json_object_get(crossover, "to")));
    if (to > from)
        fprintf(file, "<rect x=\"%.1f\" y=\"%d\" width=\"%.1f\" height=\"%d\"/>\n", from, TOP,
                to - from, HEIGHT);
}

static void write_plot(FILE *file, const struct sweep *sweep, const struct axes *axes,
                       const json_t *crossovers)
{
    fputs("<p class=\"key\">", file);
    for (size_t i = 0; sweep->count > 1 && i < sweep->count; i++) {
        fprintf(file, "<span class=\"line%zu\">&#9679; ", i);
        write_text(file, "", "</span> ", "%s", sweep->series[i].name);
    }
    fprintf(
        file,
        "</p>\n<svg viewBox=\"0 0 %d %d\" role=\"img\" aria-label=\"A plot of the table below\">\n",
        LEFT + WIDTH + 30, TOP + HEIGHT + 52);
    for (size_t i = 0; i < json_array_size(crossovers); i++)
        shade_crossover(file, axes, json_array_get(crossovers, i));
    draw_axes(file, sweep, axes);
    for (size_t i = 0; i < sweep->count; i++) {
        fprintf(file, "<g class=\"line%zu\">\n", i);
        draw_series(file, axes, &sweep->series[i]);
        fputs("</g>\n", file);
    }
    fputs("</svg>\n<p class=\"faint\">Bars are 95% intervals. A hollow point is noisy, a cross "
          "failed, and a shaded band holds a crossover.</p>\n",
          file);
}

static void write_code(FILE *file, const char *side, const json_t *request)
{
    const char *code =
        json_text(request, "call", json_text(request, "asm", json_text(request, "hex", "")));
    AUTO_FREE char *flags = joined(json_object_get(request, "flags"), NULL, " ");
    if (*code)
        write_text(file, "<pre>", "</pre>\n", "%s%.*s%s   %s %s", side, LONGEST_CODE, code,
                   strlen(code) > LONGEST_CODE ? "..." : "", json_text(request, "compiler", ""),
                   flags);
}

static void write_heading(FILE *file, const struct sweep *sweep)
{
    const json_t *request = json_object_get(json_array_get(sweep->jobs, 0), "request");
    AUTO_FREE char *figure = sweep_figure_name(sweep);
    write_text(file, "<title>", "</title>\n", "%s by %s", figure, sweep_x_name(sweep));
    write_text(file, "<h1>", "</h1>\n", "%s by %s", figure, sweep_x_name(sweep));
    AUTO_JSON json_t *origins = sweep_origins(sweep);
    for (size_t i = 0; i < json_array_size(origins); i++)
        write_text(file, "<p class=\"faint\">", "</p>\n", "%s", cell_at(origins, i));
    write_code(file, "", request);
    write_code(file, "A: ", json_object_get(request, "a"));
    write_code(file, "B: ", json_object_get(request, "b"));
}

static void write_table(FILE *file, const struct sweep *sweep)
{
    AUTO_JSON json_t *table = sweep_table(sweep);
    size_t i;
    json_t *row;
    fputs("<table>\n", file);
    json_array_foreach (table, i, row) {
        fputs("<tr>", file);
        for (size_t column = 0; column < json_array_size(row); column++)
            write_text(file, i ? "<td>" : "<th>", "", "%s", cell_at(row, column));
        fputc('\n', file);
    }
    fputs("</table>\n", file);
}

void sweep_write_page(FILE *file, const struct sweep *sweep, const json_t *crossovers,
                      const json_t *remarks)
{
    fputs(sweep_page_text, file);
    write_heading(file, sweep);
    struct axes axes;
    if (axes_fit(sweep, &axes))
        write_plot(file, sweep, &axes, crossovers);
    for (size_t i = 0; i < json_array_size(crossovers); i++)
        write_text(file, "<p>", "</p>\n", "%s",
                   json_text(json_array_get(crossovers, i), "sentence", ""));
    for (size_t i = 0; i < json_array_size(remarks); i++)
        write_text(file, "<p class=\"remark\">", "</p>\n", "%s", cell_at(remarks, i));
    write_table(file, sweep);
    fputs(PAGE_ROWS_TAG "\n", file);
    for (size_t i = 0; i < json_array_size(sweep->jobs); i++)
        write_script_line(file, json_array_get(sweep->jobs, i));
    fputs("</script>\n</html>\n", file);
}
