#include "sweep/points.h"

#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "render/result.h"
#include "util/figures.h"
#include "util/print.h"

static json_t *parameters_of(const json_t *job)
{
    const json_t *request = json_object_get(job, "request"), *a = json_object_get(request, "a");
    return json_object_get(a ? a : request, "parameters");
}

int64_t job_parameter(const json_t *job, const char *name)
{
    const json_t *value = json_object_get(parameters_of(job), name);
    double real = json_real_value(value);
    return fabs(real) <= 0x1p53 ? (int64_t)real + json_integer_value(value) : 0;
}

static json_t *code_of(const json_t *job)
{
    json_t *request = json_object_get(job, "request"), *a = json_object_get(request, "a");
    json_t *code = json_copy(a ? a : request);
    json_object_del(code, "parameters");
    json_object_del(code, "region"); /* some points may have taken the main loop */
    return code;
}

bool sweep_is_made_of(const json_t *jobs)
{
    AUTO_JSON json_t *first = code_of(json_array_get(jobs, 0));
    size_t i;
    json_t *job;
    json_array_foreach (jobs, i, job) {
        AUTO_JSON json_t *own = code_of(job);
        if (!json_object_size(parameters_of(job)) || !json_equal(first, own))
            return false;
    }
    return first;
}

static json_t *varying_names(const json_t *jobs)
{
    const json_t *first = json_array_get(jobs, 0);
    json_t *names = json_array(), *value;
    const char *name;
    json_object_foreach (parameters_of(first), name, value) {
        bool varies = false;
        for (size_t i = 1; !varies && i < json_array_size(jobs); i++)
            varies = job_parameter(json_array_get(jobs, i), name) != job_parameter(first, name);
        if (varies)
            json_array_append_new(names, json_string(name));
    }
    const char *only = json_object_iter_key(json_object_iter(parameters_of(first)));
    if (!json_array_size(names))
        json_array_append_new(names, json_string(only ? only : "n"));
    return names;
}

char *sweep_spell(int64_t value)
{
    static const char *const units[] = {"", "K", "M", "G"};
    size_t unit = 0;
    for (; value && value % 1024 == 0 && unit + 1 < COUNT_OF(units); unit++)
        value /= 1024;
    return xasprintf("%lld%s", (long long)value, units[unit]);
}

static char *describe_others(const struct sweep *sweep, const json_t *job)
{
    AUTO_BUFFER struct buffer text = {0};
    for (size_t i = 1; i < json_array_size(sweep->names); i++) {
        const char *name = json_string_value(json_array_get(sweep->names, i));
        AUTO_FREE char *value = sweep_spell(job_parameter(job, name));
        buffer_printf(&text, "%s%s=%s", text.size ? " " : "", name, value);
    }
    return xstrdup(buffer_text(&text));
}

static struct series *series_for(struct sweep *sweep, const json_t *job, const char *side)
{
    const char *host = json_text(json_object_get(job, "input"), "host", "");
    AUTO_FREE char *others = describe_others(sweep, job);
    AUTO_FREE char *spaced = xasprintf("%s %s%s%s", host, side, *side ? " " : "", others);
    const char *name = text_trim(spaced);
    for (size_t i = 0; i < sweep->count; i++)
        if (strcmp(sweep->series[i].name, name) == 0)
            return &sweep->series[i];
    struct series *series = APPEND(sweep->series, sweep->count);
    *series = (struct series){xstrdup(name), host, side, .others = TAKE(others)};
    return series;
}

static void add_point(struct sweep *sweep, size_t order, const json_t *result, const char *side)
{
    const json_t *job = json_array_get(sweep->jobs, order);
    struct series *series = series_for(sweep, job, side);
    *APPEND(series->points, series->count) =
        (struct point){job, result, order, job_parameter(job, sweep_x_name(sweep)),
                       .is_trusted = has_text(result, "quality", "trusted")};
    if (result && !json_is_object(json_object_get(result, "cycles_per_element")))
        sweep->is_per_element = false;
}

static int compare_points(const void *left, const void *right)
{
    const struct point *a = left, *b = right;
    return a->x != b->x ? (a->x > b->x) - (a->x < b->x)
                        : (a->order > b->order) - (a->order < b->order);
}

static void settle(struct series *series, const char *plotted)
{
    qsort(series->points, series->count, sizeof *series->points, compare_points);
    for (struct point *point = series->points; point < series->points + series->count; point++) {
        const json_t *figure = json_object_get(point->result, plotted);
        point->value = json_is_object(figure) ? number_in(figure, "value") : NAN;
        point->low = fmin(number_in(figure, "low"), point->value);
        point->high = fmax(number_in(figure, "high"), point->value);
    }
}

struct sweep sweep_of(const json_t *jobs)
{
    struct sweep sweep = {jobs, varying_names(jobs), .is_per_element = true};
    size_t i;
    json_t *job;
    json_array_foreach (jobs, i, job) {
        const json_t *result = json_object_get(job, "result");
        if (has_text(job, "kind", "comparison")) {
            add_point(&sweep, i, json_object_get(result, "a"), "A");
            add_point(&sweep, i, json_object_get(result, "b"), "B");
        } else {
            add_point(&sweep, i, result, "");
        }
    }
    for (i = 0; i < sweep.count; i++)
        settle(&sweep.series[i], sweep.is_per_element ? "cycles_per_element" : "cycles");
    return sweep;
}

void sweep_free(struct sweep *sweep)
{
    for (size_t i = 0; i < sweep->count; i++) {
        free(sweep->series[i].name);
        free(sweep->series[i].others);
        free(sweep->series[i].points);
    }
    free(sweep->series);
    json_decref(sweep->names);
}

char *sweep_figure_name(const struct sweep *sweep)
{
    const json_t *result = NULL;
    for (size_t i = 0; !result && i < sweep->series[0].count; i++)
        result = sweep->series[0].points[i].result;
    return xasprintf("cycles%s", !result                 ? ""
                                 : sweep->is_per_element ? " per element"
                                                         : unit_words(result));
}

const char *sweep_x_name(const struct sweep *sweep)
{
    return json_string_value(json_array_get(sweep->names, 0));
}

const char *point_quality(const struct point *point)
{
    return point->result ? json_text(json_object_get(point->job, "result"), "quality", "predicted")
                         : json_text(point->job, "state", "failed");
}

const json_t *point_comparison(const struct point *point)
{
    const json_t *whole = json_object_get(point->job, "result");
    return point->result && point->result == json_object_get(whole, "b") ? whole : NULL;
}
