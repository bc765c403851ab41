#include "table/view.h"

#include <stdarg.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "batch/result_writer.h"
#include "table/cells.h"
#include "table/grid.h"
#include "table/page.h"
#include "table/rows.h"
#include "util/print.h"

static const struct {
    const char *name;
    enum view_format format;
} format_names[] = {{"text", VIEW_TEXT}, {"txt", VIEW_TEXT}, {"csv", VIEW_CSV},
                    {"html", VIEW_HTML}, {"htm", VIEW_HTML}, {"jsonl", VIEW_JSON_LINES}};

static const struct heading table_headings[] = {
    {"class", "class", SHOWN_RIGHT},
    {"form", "form", SHOWN_LEFT},
    {"extension", "extension", SHOWN_LEFT},
    {"latency", "latency", SHOWN_RIGHT},
    {"inverse_throughput", "1/throughput", SHOWN_RIGHT},
    {"uops", "uops", SHOWN_RIGHT},
    {"ports", "ports", SHOWN_LEFT},
    {"latencies", "other latencies", SHOWN_IN_PAGE},
    {"note", "note", SHOWN_LEFT},
    {0},
};

static bool read_format(const char *name, enum view_format *format)
{
    for (size_t i = 0; i < COUNT_OF(format_names); i++) {
        if (strcasecmp(name, format_names[i].name) == 0) {
            *format = format_names[i].format;
            return true;
        }
    }
    return false;
}

enum exit_status view_choose_format(const struct arguments *arguments, enum view_format *format)
{
    const char *path = report_path(arguments), *dot = path ? strrchr(path, '.') : NULL;
    *format = path || arguments->json ? VIEW_JSON_LINES : VIEW_TEXT;
    if (dot && !arguments->json)
        read_format(dot + 1, format);
    if (arguments->format && !read_format(arguments->format, format))
        return usage_error(
            "--format takes text, csv, jsonl or html, and for a table exegesis; not \"%s\"",
            arguments->format);
    if (arguments->json && *format != VIEW_JSON_LINES)
        return usage_error("--json and --format %s each name a format; give one",
                           arguments->format);
    return EXIT_DONE;
}

void view_add_sentence(struct view *view, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    json_array_append_new(view->summary, json_vsprintf(format, arguments));
    va_end(arguments);
}

static size_t count_rows(const json_t *rows, const char *key, const char *text)
{
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(rows); i++)
        count += has_text(json_array_get(rows, i), key, text);
    return count;
}

bool view_has_column(const struct view *view, const struct heading *heading)
{
    for (size_t i = 0; i < json_array_size(view->rows); i++) {
        const json_t *cell = json_object_get(json_array_get(view->rows, i), heading->key);
        if (cell && !json_is_null(cell) && (!json_is_array(cell) || json_array_size(cell)))
            return true;
    }
    return false;
}

/* A column that was asked for, and that no form could fill. */
static void explain_empty_column(struct view *view, const struct heading *heading)
{
    const char *reason = NULL;
    for (size_t i = 0; !reason && i < json_array_size(view->rows); i++)
        reason = json_text(json_object_get(json_array_get(view->rows, i), "unavailable"),
                           heading->key, NULL);
    if (reason && !view_has_column(view, heading))
        view_add_sentence(view, "unavailable: %s (%s)", heading->title, reason);
}

struct view view_of_table(json_t *rows)
{
    struct view view = {"Instruction timings", rows_name_hosts(rows), rows,
                        .headings = table_headings, .write_csv = cells_write_table};
    size_t count = json_array_size(rows);
    view_add_sentence(&view, "%zu form%s: %zu measured, %zu of them noisy; %zu failed; %zu skipped",
                      count, count == 1 ? "" : "s", count_rows(rows, "state", "done"),
                      count_rows(rows, "quality", "noisy"), count_rows(rows, "state", "failed"),
                      count_rows(rows, "state", "skipped"));
    for (const struct heading *heading = table_headings; heading->key; heading++)
        explain_empty_column(&view, heading);
    return view;
}

enum exit_status view_write(const struct view *view, enum view_format format, const char *path)
{
    FILE *file = report_open(path);
    if (!file)
        return EXIT_USAGE;
    if (format == VIEW_TEXT)
        (view->write_text ? view->write_text : grid_write)(file, view);
    else if (format == VIEW_HTML)
        page_write(file, view);
    else if (format == VIEW_CSV)
        view->write_csv(file, view->rows);
    for (size_t i = 0; format == VIEW_JSON_LINES && i < json_array_size(view->rows); i++)
        report_job(file, &(struct report){.format = REPORT_JSON_LINES},
                   json_array_get(view->rows, i));
    /* The results that it was made from may be removed next. Not every file can be synced. */
    if (path && fflush(file) == 0)
        fsync(fileno(file));
    if (!report_close(file, path))
        return EXIT_JOB_FAILED;
    for (size_t i = 0; (path || format != VIEW_TEXT) && i < json_array_size(view->summary); i++)
        log_info("%s", json_string_value(json_array_get(view->summary, i)));
    return EXIT_DONE;
}

void view_free(struct view *view)
{
    json_decref(view->summary);
    json_decref(view->rows);
    json_decref(view->addition_data);
}
