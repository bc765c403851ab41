/* An audit's report, in any format. */
#include <stdlib.h>
#include <string.h>

#include "audit/audit.h"
#include "base/disagreement.h"
#include "base/memory.h"
#include "results/output.h"
#include "results/row_json.h"
#include "util/columns.h"
#include "util/print.h"

enum {
    SHOWN_OF_CLUSTER = 3,
    LONGEST_SUBJECT = 100,
};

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
    {"cause", "cause", SHOWN_LEFT},
    {"note", "note", SHOWN_LEFT},
    {0},
};

static const char CSV_HEADER[] =
    "cluster,opcode,subject,figure,pairs,measured,measured_low,measured_high,"
    "measured_upper_bound,predicted,predicted_upper_bound,ratio,opcodes,hex,label,note,model,"
    "command,cause";

static json_t *to_json(const void *audit, size_t index)
{
    const struct finding *finding = &((const struct audit *)audit)->findings[index];
    const struct job_fields *block = finding->row->job;
    double measured = finding->measured.value, predicted = finding->predicted.value;
    return json_pack("{sI ss ss ss ss? so s{so ss sb} so? ss? sO? ss? ss? ss? ss ss?}", "cluster",
                     (json_int_t)finding->cluster, "opcode", finding->opcode, "subject",
                     finding->subject, "figure", finding->figure, "pairs", finding->pairs,
                     "measured", figure_to_json(&finding->measured, finding->is_time), "predicted",
                     "value", json_figure(predicted), "source", "model", "upper_bound",
                     finding->predicted.upper_bound, "ratio",
                     measured >= TOLERATED_CYCLES ? json_figure(predicted / measured) : NULL,
                     "note", finding->note, "opcodes", finding->opcodes, "hex",
                     block ? block->hex : NULL, "label", block ? block->label : NULL, "model",
                     finding->model, "command", finding->command, "cause", finding->cause);
}

static const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

static void write_finding(FILE *file, const struct finding *finding)
{
    const struct figure *measured = &finding->measured, *predicted = &finding->predicted;
    const char *note = finding->row->form && finding->note ? finding->note : "";
    print_line_to(file, "   %s  measured %s%.*f, predicted %s%.*f%s%s  %.*s%s  %s", finding->opcode,
                  measured->upper_bound ? "<=" : "", decimals_for(measured->value), measured->value,
                  predicted->upper_bound ? "<=" : "", decimals_for(predicted->value),
                  predicted->value, finding->pairs ? " for " : "",
                  finding->pairs ? finding->pairs : "", LONGEST_SUBJECT, finding->subject,
                  strlen(finding->subject) > LONGEST_SUBJECT ? "..." : "", note);
    fprintf(file, "     %s\n", finding->command);
}

/* The worst clusters, each with its worst findings; or with --limit 0, everything. */
static void write_text(FILE *file, const struct view *view)
{
    const struct audit *audit = view->items;
    size_t limit = (size_t)audit->options->limit, written = 0;
    for (size_t start = 0, size; start < view->count; start += size) {
        const struct finding *first = &audit->findings[start];
        if (limit && first->cluster > limit)
            break;
        for (size = 1; start + size < view->count && first[size].cluster == first->cluster;)
            size++;
        bool is_form = first->row->form;
        print_line_to(file, "%zu. %s of %zu %s%s%s%s", first->cluster, first->figure, size,
                      is_form ? "form" : "block", plural(size), is_form ? "" : ": the model is ",
                      is_form ? "" : first->note);
        for (size_t i = 0; i < size && (!limit || i < SHOWN_OF_CLUSTER); i++, written++)
            write_finding(file, &first[i]);
        fputc('\n', file);
    }
    if (written < view->count)
        fprintf(file, "These are the worst %zu; for all, add --limit 0 or -o FILE.html\n", written);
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

static void describe_causes(struct view *view, const struct audit *audit)
{
    AUTO_JSON json_t *counts = json_object();
    for (size_t i = 0; i < audit->finding_count; i++)
        if (!audit->findings[i].row->form && audit->findings[i].is_time)
            tally(counts, audit->findings[i].cause ?: "", 1);
    if (json_object_size(counts) > !!json_object_get(counts, ""))
        view_add_sentence(
            view,
            "causes by uopd's model: %.0f in LLVM's tables, %.0f in memory, %.0f in the "
            "front end, and %.0f unexplained",
            number_in(counts, "table"), number_in(counts, "memory"), number_in(counts, "front_end"),
            number_in(counts, ""));
}

static void describe_omissions(struct view *view, const struct audit *audit)
{
    AUTO_BUFFER struct buffer text = {0};
    const char *reason;
    json_t *count;
    json_object_foreach (audit->left_out, reason, count) {
        buffer_printf(&text, "%s%.0f %s", text.size ? "; " : "", json_number_value(count), reason);
    }
    if (text.size)
        view_add_sentence(view, "left out: %s", text.data);
    if (audit->first_failure)
        view_add_sentence(view, "the first that failed: %s", audit->first_failure);
    if (audit->first_unpredicted)
        view_add_sentence(view, "the first that was not predicted: %s", audit->first_unpredicted);
}

static void summarise(struct view *view, const struct audit *audit)
{
    AUTO_JSON json_t *hosts = rows_name_hosts(&audit->rows);
    for (size_t i = 0; i < json_array_size(hosts); i++)
        view_add_sentence(view, "measured on %s", cell_at(hosts, i));
    json_array_extend(view->summary, audit->models);
    view_add_sentence(view,
                      "compared %zu of %zu, in %zu figure%s: %zu disagreement%s, in %zu cluster%s",
                      audit->rows_compared, audit->total, audit->figures_compared,
                      plural(audit->figures_compared), view->count, plural(view->count),
                      audit->cluster_count, plural(audit->cluster_count));
    describe_errors(view, audit->errors, audit->error_count);
    describe_causes(view, audit);
    describe_omissions(view, audit);
}

enum exit_status audit_write(const struct audit *audit, enum view_format format)
{
    AUTO_VIEW struct view view = {"Audit of LLVM's model",
                                  headings,
                                  json_array(),
                                  .items = audit,
                                  .count = audit->finding_count,
                                  .to_json = to_json,
                                  .csv_header = CSV_HEADER,
                                  .write_text = write_text,
                                  .addition = plot_text,
                                  .addition_data = json_array()};
    const char *key;
    json_t *point;
    json_object_foreach (audit->points, key, point) {
        json_array_append(view.addition_data, point);
    }
    summarise(&view, audit);
    return view_write(&view, format, audit->options->output);
}
