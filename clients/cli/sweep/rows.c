#include "sweep/rows.h"

#include <string.h>

#include "util/columns.h"
#include "util/csv.h"
#include "util/figures.h"
#include "util/print.h"

static const char CSV_HEADER[] =
    "series,host,side,state,quality,cycles,low,high,source,cycles_per_element,nanoseconds,ratio,"
    "ratio_low,ratio_high,verdict,mismatches,warnings,error,detail,label,cpu,mapping";

/* A row's cells by heading, in the order of the columns. An absent one is empty. */
static void set_text(json_t *cells, const char *prefix, const char *heading, const char *text)
{
    AUTO_FREE char *key = xasprintf("%s%s%s", prefix, *prefix ? " " : "", heading);
    json_object_set_new(cells, key, json_string(text));
}

static void set_figure(json_t *cells, const char *prefix, const char *heading, const json_t *figure)
{
    double value = number_in(figure, "value");
    int decimals = value < 0.1 ? 4 : value < 1 ? 3 : value < 100 ? 2 : value < 1000;
    AUTO_FREE char *text = xasprintf("%.*f", decimals, value);
    set_text(cells, prefix, heading, json_is_object(figure) ? text : "");
}

static void set_side(json_t *cells, const char *side, const json_t *result)
{
    set_figure(cells, side, "cycles", json_object_get(result, "cycles"));
    set_figure(cells, side, "per element", json_object_get(result, "cycles_per_element"));
    set_figure(cells, side, "ns", json_object_get(result, "nanoseconds"));
    set_figure(cells, side, "predicted",
               json_object_get(json_object_get(result, "prediction"), "cycles"));
}

static void set_comparison(json_t *cells, const json_t *result)
{
    bool has_verdict = json_text(result, "verdict", NULL);
    set_side(cells, "A", json_object_get(result, "a"));
    set_side(cells, "B", json_object_get(result, "b"));
    set_figure(cells, "", "B/A", has_verdict ? json_object_get(result, "ratio") : NULL);
    set_text(cells, "", "faster",
             has_text(result, "verdict", "a_faster")   ? "A"
             : has_text(result, "verdict", "b_faster") ? "B"
             : has_text(result, "verdict", "same")     ? "neither"
                                                       : json_text(result, "verdict", ""));
    set_text(cells, "", "results",
             json_array_size(json_object_get(result, "mismatches")) ? "differ" : "");
}

static json_t *cells_of(const struct sweep *sweep, const struct series *series,
                        const struct point *point)
{
    json_t *cells = json_pack("{ss}", "host", series->host), *name;
    const json_t *result = json_object_get(point->job, "result");
    size_t i;
    json_array_foreach (sweep->names, i, name) {
        AUTO_FREE char *value = sweep_spell(job_parameter(point->job, json_string_value(name)));
        /* The space keeps a parameter apart from a column of the same name. */
        set_text(cells, json_string_value(name), "", value);
    }
    if (*series->side)
        set_comparison(cells, result);
    else
        set_side(cells, "", result);
    set_text(cells, "", "quality", point_quality(point));
    return cells;
}

static void add_column(json_t *table, const json_t *rows, const char *heading)
{
    bool is_used = false;
    for (size_t i = 0; i < json_array_size(rows); i++)
        is_used |= *json_text(json_array_get(rows, i), heading, "") != '\0';
    if (!is_used)
        return;
    AUTO_FREE char *title = xstrdup(heading);
    add_cell(json_array_get(table, 0), "%s", text_trim(title));
    for (size_t i = 0; i < json_array_size(rows); i++)
        add_cell(json_array_get(table, i + 1), "%s",
                 json_text(json_array_get(rows, i), heading, ""));
}

json_t *sweep_table(const struct sweep *sweep)
{
    AUTO_JSON json_t *rows = json_array();
    json_t *table = json_pack("[[]]"), *cell;
    for (const struct series *series = sweep->series; series < sweep->series + sweep->count;
         series++)
        for (size_t i = 0; *series->side != 'B' && i < series->count; i++) {
            json_array_append_new(rows, cells_of(sweep, series, &series->points[i]));
            json_array_append_new(table, json_array());
        }
    const char *heading;
    json_object_foreach (json_array_get(rows, 0), heading, cell) {
        add_column(table, rows, heading);
    }
    return table;
}

static json_t *flatten(const struct series *series, const struct point *point)
{
    json_t *whole = json_object_get(point->job, "result"),
           *error = json_object_get(point->job, "error");
    const json_t *request = json_object_get(point->job, "request");
    AUTO_FREE char *warnings = joined(json_object_get(point->result, "warnings"), "code", " ");
    AUTO_FREE char *mismatches = joined(json_object_get(whole, "mismatches"), "what", "; ");
    json_t *cells = json_pack(
        "{ss ss ss ss ss ss ss* ss* ss* sO?}", "series", series->name, "host", series->host, "side",
        series->side, "state", json_text(point->job, "state", ""), "warnings", warnings,
        "mismatches", mismatches, "error", json_text(error, "code", NULL), "detail",
        json_text(error, "detail", NULL), "label",
        json_text(*series->side ? json_object_get(request, "a") : request, "label", NULL), "ratio",
        json_text(whole, "verdict", NULL) ? json_object_get(whole, "ratio") : NULL);
    json_object_update_missing(cells, json_object_get(point->result, "cycles"));
    json_object_update_missing(cells, json_object_get(whole ? whole : error, "host"));
    json_object_update_missing(cells, (json_t *)point->result);
    json_object_update_missing(cells, whole);
    return cells;
}

static void write_csv_header(FILE *file, const struct sweep *sweep)
{
    /* The last few mean something to the reader of results. */
    AUTO_FREE char *taken =
        xasprintf(",%s,form,index,class,latency,uops,ports,shard,shards,items,", CSV_HEADER);
    for (size_t i = 0; i < json_array_size(sweep->names); i++) {
        const char *name = json_string_value(json_array_get(sweep->names, i));
        AUTO_FREE char *word = xasprintf(",%s,", name);
        AUTO_FREE char *heading =
            xasprintf("%s%s", strcasestr(taken, word) ? "parameter." : "", name);
        csv_write_text(file, heading);
        fputc(',', file);
    }
    fprintf(file, "%s\r\n", CSV_HEADER);
}

void sweep_write_csv(FILE *file, const struct sweep *sweep)
{
    write_csv_header(file, sweep);
    for (const struct series *series = sweep->series; series < sweep->series + sweep->count;
         series++)
        for (const struct point *point = series->points; point < series->points + series->count;
             point++) {
            for (size_t i = 0; i < json_array_size(sweep->names); i++)
                fprintf(file, "%lld,",
                        (long long)job_parameter(point->job, cell_at(sweep->names, i)));
            AUTO_JSON json_t *cells = flatten(series, point);
            csv_write_members(file, CSV_HEADER, SIZE_MAX, cells);
        }
}
