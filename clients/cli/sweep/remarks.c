#include "sweep/remarks.h"

#include "base/buffer.h"
#include "util/print.h"

enum {
    NAMED_POINTS = 4
};

static const char MISMATCH[] = "A and B give different results";

static json_t *describe_place(const struct sweep *sweep, const struct series *series,
                              const struct point *point)
{
    AUTO_FREE char *x = sweep_spell(point->x);
    return json_sprintf("%s=%s%s%s%s%s", sweep_x_name(sweep), x, *series->others ? " " : "",
                        series->others, *series->host ? " on " : "", series->host);
}

/* `groups` has {title, detail, places} by title and code. A group shows the detail of its first
 * point. */
static void add(json_t *groups, const char *title, const json_t *note, json_t *place)
{
    if (!json_is_object(note))
        return;
    AUTO_FREE char *key =
        xasprintf("%s %s", title, json_text(note, "code", json_text(note, "what", "")));
    if (!json_object_get(groups, key))
        json_object_set_new(groups, key,
                            json_pack("{ss ss s{}}", "title", title, "detail",
                                      json_text(note, "detail", ""), "places"));
    json_object_set(json_object_get(json_object_get(groups, key), "places"),
                    json_string_value(place), json_true());
}

static void add_each(json_t *groups, const char *title, const json_t *notes, json_t *place)
{
    for (size_t i = 0; i < json_array_size(notes); i++)
        add(groups, title, json_array_get(notes, i), place);
}

static void add_point(json_t *groups, const struct series *series, const struct point *point,
                      json_t *place)
{
    const json_t *comparison = point_comparison(point),
                 *error = json_object_get(point->job, "error");
    const char *side = json_text(error, "side", "");
    AUTO_FREE char *warning = xasprintf("Warning%s%s", *series->side ? " for " : "", series->side);
    add_each(groups, MISMATCH, json_object_get(comparison, "mismatches"), place);
    add(groups, *side == 'a' ? "A failed" : *side == 'b' ? "B failed" : "Failed", error, place);
    add(groups, "No verdict", json_object_get(comparison, "no_verdict"), place);
    add_each(groups, warning, json_object_get(point->result, "warnings"), place);
}

static json_t *describe_group(const json_t *group, size_t job_count)
{
    json_t *places = json_object_get(group, "places"), *value;
    size_t count = json_object_size(places), named = 0;
    AUTO_BUFFER struct buffer where = {0};
    const char *place;
    json_object_foreach (places, place, value) {
        if (named++ < NAMED_POINTS)
            buffer_printf(&where, "%s%s", where.size ? ", " : "", place);
    }
    if (count > NAMED_POINTS)
        buffer_printf(&where, " and %zu more", count - NAMED_POINTS);
    return json_sprintf("%s at %s: %s", json_text(group, "title", ""),
                        count == job_count ? "every point" : buffer_text(&where),
                        json_text(group, "detail", ""));
}

json_t *remarks_collect(const struct sweep *sweep)
{
    AUTO_JSON json_t *groups = json_object();
    for (const struct series *series = sweep->series; series < sweep->series + sweep->count;
         series++)
        for (size_t i = 0; i < series->count; i++) {
            AUTO_JSON json_t *place = describe_place(sweep, series, &series->points[i]);
            add_point(groups, series, &series->points[i], place);
        }
    json_t *sentences = json_array(), *group;
    const char *key;
    size_t mismatches = 0;
    json_object_foreach (groups, key, group) {
        size_t place = text_starts_with(key, MISMATCH) ? mismatches++ : json_array_size(sentences);
        json_array_insert_new(sentences, place,
                              describe_group(group, json_array_size(sweep->jobs)));
    }
    return sentences;
}

json_t *sweep_origins(const struct sweep *sweep)
{
    AUTO_JSON json_t *seen = json_object();
    json_t *lines = json_array(), *job;
    size_t i;
    json_array_foreach (sweep->jobs, i, job) {
        const json_t *result = json_object_get(job, "result"), *a = json_object_get(result, "a");
        const char *name = json_text(json_object_get(job, "input"), "host", "");
        const char *cpu = json_text(json_object_get(result, "host"), "cpu", NULL);
        if (!cpu || json_object_get(seen, name))
            continue;
        json_object_set(seen, name, json_true());
        json_array_append_new(
            lines,
            json_sprintf("%s%s%s; cycles by %s", name, *name ? ": " : "", cpu,
                         json_text(json_object_get(a ? a : result, "cycles"), "source", "")));
    }
    return lines;
}
