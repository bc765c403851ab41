#include "sweep/report.h"

#include "render/canvas.h"
#include "results/output.h"
#include "sweep/crossovers.h"
#include "sweep/page.h"
#include "sweep/remarks.h"
#include "sweep/rows.h"
#include "sweep/text_plot.h"
#include "util/columns.h"
#include "util/print.h"
#include "util/words.h"

struct report {
    const struct sweep *sweep;
    const json_t *crossovers, *remarks;
};

enum exit_status report_choose_format(const struct output_options *options,
                                      enum view_format *format)
{
    if (options->format && !is_one_of(options->format, "text", "csv", "jsonl", "html"))
        return usage_error("for a sweep, --format takes text, csv, jsonl or html; not \"%s\"",
                           options->format);
    return output_can_write(output_path(options)) ? view_choose_format(options, format)
                                                  : EXIT_USAGE;
}

static void write_table(FILE *file, const struct sweep *sweep)
{
    AUTO_JSON json_t *table = sweep_table(sweep);
    AUTO_COLUMNS struct column_layout columns = {*sweep->series[0].host ? "lr" : "r", .gap = 2};
    for (size_t i = 0; i < json_array_size(table); i++)
        columns_widen(&columns, json_array_get(table, i));
    for (size_t i = 0; i < json_array_size(table); i++)
        columns_print_row(file, &columns, json_array_get(table, i));
}

static void write_sentences(FILE *file, const json_t *items)
{
    size_t i;
    json_t *item;
    json_array_foreach (items, i, item) {
        if (!i)
            fputc('\n', file);
        print_wrapped(file, "", json_text(item, "sentence", json_string_value(item)), 2,
                      canvas_width());
    }
}

static void write_text(FILE *file, const struct report *report)
{
    struct axes axes;
    write_table(file, report->sweep);
    if (axes_fit(report->sweep, &axes)) {
        fputc('\n', file);
        text_plot_write(file, report->sweep, &axes);
    } else if (report->sweep->count > MAX_LINES) {
        fprintf(file, "\nThere is no plot of %zu lines; one has up to %d.\n", report->sweep->count,
                MAX_LINES);
    }
    AUTO_JSON json_t *origins = sweep_origins(report->sweep);
    write_sentences(file, report->crossovers);
    write_sentences(file, report->remarks);
    write_sentences(file, origins);
}

static void write_format(FILE *file, const struct report *report, enum view_format format)
{
    const json_t *jobs = report->sweep->jobs;
    if (format == VIEW_TEXT)
        write_text(file, report);
    else if (format == VIEW_CSV)
        sweep_write_csv(file, report->sweep);
    else if (format == VIEW_HTML)
        sweep_write_page(file, report->sweep, report->crossovers, report->remarks);
    else
        for (size_t i = 0; i < json_array_size(jobs); i++)
            output_json_line(file, json_array_get(jobs, i));
}

enum exit_status report_write(const json_t *jobs, enum view_format format, const char *path)
{
    AUTO_SWEEP struct sweep sweep = sweep_of(jobs);
    AUTO_JSON json_t *crossovers = crossovers_find(&sweep), *remarks = remarks_collect(&sweep);
    struct report report = {&sweep, crossovers, remarks};
    if (path)
        write_text(stdout, &report);
    FILE *file = output_open(path);
    if (!file)
        return EXIT_USAGE;
    write_format(file, &report, format);
    bool is_whole = output_close(file, path);
    for (size_t i = 0; !path && format != VIEW_TEXT && i < json_array_size(remarks); i++)
        log_info("%s", cell_at(remarks, i));
    for (size_t i = 0; i < json_array_size(jobs); i++)
        is_whole &= json_is_object(json_object_get(json_array_get(jobs, i), "result"));
    return is_whole ? EXIT_DONE : EXIT_JOB_FAILED;
}
