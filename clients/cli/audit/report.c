#include "audit/report.h"

#include <stdlib.h>

#include "audit/ranking.h"
#include "base/memory.h"
#include "batch/result_writer.h"
#include "table/rows.h"
#include "util/csv.h"
#include "util/print.h"

/* plot.html, by way of plot_text.S. */
extern const char plot_text[];

static const struct heading headings[] = {
    {"cluster", "cluster", SHOWN_RIGHT},
    {"opcode", "LLVM opcode", SHOWN_LEFT},
    {"figure", "figure", SHOWN_LEFT},
    {"measured", "measured", SHOWN_RIGHT},
    {"predicted", "predicted", SHOWN_RIGHT},
    {"subject", "code", SHOWN_LEFT},
    {"pairs", "operands", SHOWN_LEFT},
    {"note", "note", SHOWN_LEFT},
    {0},
};

static void write_figure(FILE *file, const json_t *figure, bool has_interval)
{
    report_number(file, figure, "value");
    if (has_interval) {
        report_number(file, figure, "low");
        report_number(file, figure, "high");
    }
    report_text(file, is_upper_bound(figure) ? "yes" : "");
}

static void write_csv(FILE *file, const json_t *rows)
{
    static const char *const before[] = {"opcode", "subject", "figure", "pairs"};
    static const char *const after[] = {"hex", "label", "note", "model", "command"};
    fputs("cluster,opcode,subject,figure,pairs,measured,measured_low,measured_high,"
          "measured_upper_bound,predicted,predicted_upper_bound,ratio,opcodes,hex,label,note,model,"
          "command\r\n",
          file);
    size_t i;
    json_t *row;
    json_array_foreach (rows, i, row) {
        AUTO_FREE char *opcodes = joined(json_object_get(row, "opcodes"), NULL, " ");
        fprintf(file, "%.0f", number_in(row, "cluster"));
        for (size_t j = 0; j < COUNT_OF(before); j++)
            report_text(file, json_text(row, before[j], ""));
        write_figure(file, json_object_get(row, "measured"), true);
        write_figure(file, json_object_get(row, "predicted"), false);
        report_number(file, row, "ratio");
        report_text(file, opcodes);
        for (size_t j = 0; j < COUNT_OF(after); j++)
            report_text(file, json_text(row, after[j], ""));
        fputs("\r\n", file);
    }
}

static const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

static int by_size(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void describe_errors(struct view *view, double *errors, size_t count)
{
    if (!count)
        return;
    qsort(errors, count, sizeof *errors, by_size);
    double sum = 0, close = 0;
    for (size_t i = 0; i < count; i++) {
        sum += errors[i];
        close += errors[i] <= 0.1;
    }
    view_add_sentence(view,
                      "error in cycles over %zu block%s: mean %.1f%%, median %.1f%%; %.1f%% are "
                      "within 10%%",
                      count, plural(count), 100 * sum / (double)count,
                      50 * (errors[count / 2] + errors[(count - 1) / 2]),
                      100 * close / (double)count);
}

static void describe_omissions(struct view *view, const struct evidence *evidence,
                               const json_t *failure)
{
    AUTO_BUFFER struct buffer text = {0};
    const char *reason;
    json_t *count;
    json_object_foreach (evidence->left_out, reason, count) {
        buffer_printf(&text, "%s%.0f %s", text.size ? "; " : "", json_number_value(count), reason);
    }
    if (text.size)
        view_add_sentence(view, "left out: %s", text.data);
    if (json_is_string(evidence->failure))
        view_add_sentence(view, "the first that failed: %s", json_string_value(evidence->failure));
    if (failure)
        view_add_sentence(view, "the first that was not predicted: %s",
                          json_text(failure, "detail", ""));
}

static void describe_sides(struct view *view, const struct evidence *evidence, json_t *models)
{
    AUTO_JSON json_t *hosts = rows_name_hosts(evidence->rows);
    for (size_t i = 0; i < json_array_size(hosts); i++)
        view_add_sentence(view, "measured on %s", json_string_value(json_array_get(hosts, i)));
    const char *sentence;
    json_t *nothing;
    json_object_foreach (models, sentence, nothing) {
        view_add_sentence(view, "%s", sentence);
    }
}

struct view audit_report_view(const struct evidence *evidence, struct findings *findings)
{
    size_t clusters = ranking_apply(findings), count = json_array_size(findings->list);
    struct view view = {"Audit of LLVM's model",
                        json_array(),
                        json_incref(findings->list),
                        .headings = headings,
                        .write_csv = write_csv,
                        .write_text = audit_report_write_text,
                        .text_limit = (size_t)findings->arguments->limit,
                        .addition = plot_text,
                        .addition_data = values_by_key(findings->points)};
    describe_sides(&view, evidence, findings->models);
    view_add_sentence(&view,
                      "compared %zu of %zu, in %zu figure%s: %zu disagreement%s, in %zu "
                      "cluster%s",
                      findings->rows_compared, evidence->total, findings->figures_compared,
                      plural(findings->figures_compared), count, plural(count), clusters,
                      plural(clusters));
    describe_errors(&view, findings->errors, findings->error_count);
    describe_omissions(&view, evidence, findings->failure);
    return view;
}
