#include "render/probe_text.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "render/result.h"
#include "util/print.h"

#define COMMENT "# "

const char *const probe_parts[] = {"width", "reorder_buffer", "load_queue", "store_queue", NULL};

enum {
    PLOT_WIDTH = 61,
    PLOT_HEIGHT = 9,
};

struct frame {
    double most_fillers, lowest, highest;
};

static double part_of(const json_t *pair, size_t index)
{
    return json_number_value(json_array_get(pair, index));
}

/* A step stands in the middle. */
static struct frame choose_frame(const json_t *points, double top)
{
    struct frame frame = {top ? 2 * top : 1, INFINITY, 0};
    size_t i;
    json_t *point;
    json_array_foreach (points, i, point) {
        if (top && part_of(point, 0) > frame.most_fillers)
            break;
        frame = (struct frame){fmax(frame.most_fillers, part_of(point, 0)),
                               fmin(frame.lowest, part_of(point, 1)),
                               fmax(frame.highest, part_of(point, 1))};
    }
    frame.highest = fmax(frame.highest, frame.lowest + 1);
    return frame;
}

static void print_axis(const struct frame *frame, double top)
{
    char axis[PLOT_WIDTH + 1] = "", middle[16] = "";
    memset(axis, '-', PLOT_WIDTH);
    if (top) {
        axis[PLOT_WIDTH / 2] = '^';
        snprintf(middle, sizeof middle, "%.0f", top);
    }
    print_line(COMMENT " cycles +%s", axis);
    print_line(COMMENT "         0%*s%*.0f fillers", PLOT_WIDTH / 2 + 1, middle, PLOT_WIDTH / 2 - 1,
               frame->most_fillers);
}

static void plot_curve(const json_t *curve)
{
    const json_t *points = json_object_get(curve, "points");
    if (json_array_size(points) < 2)
        return;
    double top = part_of(json_object_get(curve, "step"), 1);
    struct frame frame = choose_frame(points, top);
    double row_cycles = (frame.highest - frame.lowest) / (PLOT_HEIGHT - 1);
    for (int row = PLOT_HEIGHT - 1; row >= 0; row--) {
        char marks[PLOT_WIDTH + 1] = "", label[16] = "";
        memset(marks, ' ', PLOT_WIDTH);
        size_t i;
        json_t *point;
        json_array_foreach (points, i, point) {
            double share = part_of(point, 0) / frame.most_fillers;
            if (share <= 1 && lround((part_of(point, 1) - frame.lowest) / row_cycles) == row)
                marks[lround(share * (PLOT_WIDTH - 1))] = '*';
        }
        if (row % (PLOT_HEIGHT / 2) == 0)
            snprintf(label, sizeof label, "%.0f", frame.lowest + row * row_cycles);
        print_line(COMMENT "%7s |%s", label, marks);
    }
    print_axis(&frame, top);
}

static void print_part(const json_t *result, const char *name)
{
    json_t *figure = json_object_get(result, name), *missing;
    size_t i;
    json_array_foreach (json_object_get(result, "unavailable"), i, missing)
        if (strcmp(json_text(missing, "what", ""), name) == 0)
            print_line(COMMENT "%s: %s", name, json_text(missing, "reason", ""));
    if (json_object_get(figure, "sustained"))
        print_line(COMMENT "%s: %.0f  (%.2f instructions per cycle were sustained)", name,
                   number_in(figure, "value"), number_in(figure, "sustained"));
    else if (json_is_object(figure))
        print_line(COMMENT "%s: %.0f entries  (%.0f to %.0f)", name, number_in(figure, "value"),
                   number_in(figure, "low"), number_in(figure, "high"));
    plot_curve(json_object_get(json_object_get(result, "curves"), name));
    print_blank();
}

void print_probe(const json_t *result)
{
    for (const char *const *part = probe_parts; *part; part++)
        if (json_object_get(result, *part))
            print_part(result, *part);
    print_changes_and_warnings(result, COMMENT);
    fputs(COMMENT, stdout);
    print_origin(result);
    /* Indented as a CPU's keys are in the shipped files, and by `uop mapping new`. */
    json_t *pipeline = json_object_get(result, "pipeline"), *size;
    if (json_object_size(pipeline))
        print_line("    pipeline:");
    const char *name;
    json_object_foreach (pipeline, name, size)
        print_line("      %s: %.0f", name, json_number_value(size));
}

char *summarise_probe(const json_t *result)
{
    size_t found = json_object_size(json_object_get(result, "pipeline")), asked = 0;
    for (const char *const *part = probe_parts; *part; part++)
        asked += json_object_get(result, *part) != NULL;
    return asked ? xasprintf("%zu of %zu sizes found", found, asked) : xstrdup("calibration only");
}
