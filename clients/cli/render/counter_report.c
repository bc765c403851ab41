#include "render/counter_report.h"

#include <string.h>

#include "base/disagreement.h"
#include "render/verification_text.h"
#include "util/columns.h"
#include "util/figures.h"
#include "util/print.h"

static double value_in(const json_t *holder, const char *key)
{
    const json_t *value = json_object_get(json_object_get(holder, key), "value");
    bool is_inferred = has_text(json_object_get(holder, key), "source", "inferred");
    return json_is_number(value) && !is_inferred ? json_number_value(value) : NAN;
}

/* llvm-exegesis names a port as the mapping does, and `uops` NumMicroOps. */
static double own_count(const json_t *result, const char *key)
{
    return strcmp(key, "NumMicroOps") == 0 ? value_in(result, "uops")
                                           : value_in(json_object_get(result, "resources"), key);
}

static json_t *peer_counts(const json_t *form)
{
    return json_object_get(json_object_get(form, "exegesis"), "counts");
}

static void add_timing_problems(json_t *problems, const json_t *timing)
{
    const char *subject = json_text(timing, "subject", "");
    const char *failure = json_text(json_object_get(timing, "error"), "detail", NULL);
    if (failure)
        json_array_append_new(problems, json_sprintf("`%s` failed: %s", subject, failure));
    size_t i;
    json_t *warning;
    json_array_foreach (json_object_get(json_object_get(timing, "result"), "warnings"), i,
                        warning) {
        const char *code = json_text(warning, "code", "");
        if (strcmp(code, "counter_disagrees") == 0 || strcmp(code, "cycle_counter_failed") == 0)
            json_array_append_new(
                problems, json_sprintf("`%s`: %s", subject, json_text(warning, "detail", "")));
    }
}

static void add_form_problems(json_t *problems, const json_t *form)
{
    const char *key;
    json_t *count;
    json_object_foreach (peer_counts(form), key, count) {
        double own = own_count(json_object_get(form, "result"), key),
               peer = json_number_value(count);
        if (agreement_of(&(struct figure_pair){own, own, own, peer,
                                               .least_tolerance = TOLERATED_UOPS}) == AGREEMENT_NO)
            json_array_append_new(problems,
                                  json_sprintf("%s: %s counts %.2f, and %.2f in llvm-exegesis",
                                               json_text(form, "subject", ""), key, own, peer));
    }
}

json_t *counter_report_problems(const json_t *report)
{
    json_t *problems = json_array(), *item;
    const json_t *host = json_object_get(report, "host");
    size_t i;
    if (!json_is_true(json_object_get(host, "pmu")))
        json_array_append_new(
            problems,
            json_string("the daemon cannot use a PMU, so no hardware counter was tested"));
    if (!json_text(host, "mapping", NULL))
        json_array_append_new(
            problems, json_string("no mapping matches this CPU; 'uop mapping new' writes one"));
    json_array_foreach (json_object_get(json_object_get(report, "verification"), "findings"), i,
                        item)
        if (strcmp(json_text(item, "verdict", ""), "wrong") == 0)
            json_array_append_new(problems, json_sprintf("%s: %s", json_text(item, "counter", ""),
                                                         json_text(item, "detail", "")));
    json_array_foreach (json_object_get(report, "timings"), i, item)
        add_timing_problems(problems, item);
    json_array_foreach (json_object_get(report, "forms"), i, item)
        add_form_problems(problems, item);
    return problems;
}

static void add_number(json_t *row, double value)
{
    if (isnan(value))
        add_cell(row, "-");
    else
        add_cell(row, "%.3f", value);
}

static json_t *start_table(const char *const *headings)
{
    json_t *table = json_array(), *row = add_row(table, "%s", *headings);
    while (*++headings)
        add_cell(row, "%s", *headings);
    print_blank();
    return table;
}

static void print_timings(const json_t *timings)
{
    AUTO_JSON json_t *table =
        start_table((const char *[]){"cycles of", "counter", "timer", "ratio", "quality", NULL});
    size_t i;
    json_t *timing;
    json_array_foreach (timings, i, timing) {
        const json_t *result = json_object_get(timing, "result");
        double cycles = value_in(result, "cycles"), timed = value_in(result, "timed_cycles");
        json_t *row = add_row(table, "%s", json_text(timing, "subject", ""));
        add_number(row, isnan(timed) ? NAN : cycles);
        add_number(row, isnan(timed) ? cycles : timed);
        add_number(row, cycles / timed);
        add_cell(row, "%s", json_text(result, "quality", "failed"));
    }
    columns_print((struct column_layout){"lrrrl", .gap = 2}, table);
}

static void add_count(json_t *table, const json_t *form, const char *name, const char *key)
{
    const json_t *peer = json_object_get(peer_counts(form), key);
    double own = own_count(json_object_get(form, "result"), key);
    if (!(own >= TOLERATED_UOPS / 10) && json_number_value(peer) < TOLERATED_UOPS / 10 &&
        strcmp(name, "uops") != 0)
        return;
    json_t *row = add_row(table, "%s", json_text(form, "subject", ""));
    add_cell(row, "%s", name);
    add_number(row, own);
    add_number(row, peer ? json_number_value(peer) : NAN);
}

static bool has_counts(const json_t *forms)
{
    size_t i;
    json_t *form;
    json_array_foreach (forms, i, form)
        if (json_object_size(peer_counts(form)) ||
            !isnan(value_in(json_object_get(form, "result"), "uops")))
            return true;
    return false;
}

static void print_forms(const json_t *forms)
{
    AUTO_JSON json_t *table =
        start_table((const char *[]){"form", "count", "uopd", "llvm-exegesis", NULL});
    const char *failure = NULL, *name;
    size_t i;
    json_t *form, *figure;
    json_array_foreach (forms, i, form) {
        add_count(table, form, "uops", "NumMicroOps");
        json_object_foreach (json_object_get(json_object_get(form, "result"), "resources"), name,
                             figure)
            add_count(table, form, name, name);
        failure = json_text(json_object_get(form, "exegesis"), "error", failure);
    }
    columns_print((struct column_layout){"llr", .gap = 2}, table);
    if (failure)
        print_line("llvm-exegesis gave no counts: %s", failure);
}

static void print_host(const json_t *report)
{
    const json_t *host = json_object_get(report, "host");
    const json_t *origin = json_object_get(json_object_get(report, "verification"), "host");
    AUTO_FREE char *identity = json_dumps(json_object_get(host, "identity"), 0);
    print_line("uopd %s on Linux %s", json_text(host, "version", ""),
               json_text(host, "kernel", ""));
    print_line("%s, microcode %s", json_text(host, "cpu", ""),
               json_text(host, "microcode", "unknown"));
    print_line("identity %s", identity ? identity : "");
    print_line("mapping %s %s", json_text(host, "mapping", "none"),
               json_text(origin, "mapping_hash", ""));
    print_blank();
    size_t i;
    json_t *check;
    json_array_foreach (json_object_get(report, "checks"), i, check)
        print_line("%-8s %-13s %s", json_text(check, "status", ""), json_text(check, "name", ""),
                   json_text(check, "detail", ""));
    print_line("'uop doctor' alone gives a fix for each warning.");
}

void print_counter_report(const json_t *report)
{
    print_host(report);
    if (json_is_object(json_object_get(report, "verification"))) {
        print_blank();
        print_verification(json_object_get(report, "verification"));
    }
    print_timings(json_object_get(report, "timings"));
    if (has_counts(json_object_get(report, "forms")))
        print_forms(json_object_get(report, "forms"));
    print_blank();
    const json_t *problems = json_object_get(report, "problems");
    for (size_t i = 0; i < json_array_size(problems); i++)
        print_line("problem: %s", json_string_value(json_array_get(problems, i)));
    if (!json_array_size(problems))
        print_line("No problem was found.");
}
