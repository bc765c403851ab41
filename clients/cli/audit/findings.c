#include "audit/findings.h"

#include <stdlib.h>
#include <string.h>

#include "audit/reproduce.h"
#include "base/disagreement.h"
#include "base/memory.h"
#include "table/rows.h"
#include "util/print.h"
#include "llvm/port_usage.h"

/* LLVM gives 100 cycles where it knows no latency, but not every chain waits for that. */
static const double NEAR_STAND_IN = 90;

enum verdict {
    NO_EVIDENCE,
    AGREES,
    DISAGREES,
};

/* One figure, from both sides. */
struct claim {
    const char *figure;
    const json_t *measured;
    double predicted; /* NAN if the model has none */
    bool predicted_is_bound, is_time;
};

struct findings findings_new(const struct arguments *arguments)
{
    return (struct findings){arguments, json_array(), json_object(), json_object(),
                             .models = json_object()};
}

void findings_free(struct findings *findings)
{
    json_decref(findings->list);
    json_decref(findings->points);
    json_decref(findings->holders);
    json_decref(findings->models);
    json_decref(findings->failure);
    free(findings->errors);
}

void findings_note_failure(struct findings *findings, json_t *error)
{
    if (!findings->failure)
        findings->failure = json_incref(error);
}

double finding_value(const json_t *finding, const char *side)
{
    return number_in(json_object_get(finding, side), "value");
}

bool prediction_warns(const json_t *prediction, const char *code)
{
    const json_t *warnings = json_object_get(prediction, "warnings");
    for (size_t i = 0; i < json_array_size(warnings); i++)
        if (has_text(json_array_get(warnings, i), "code", code))
            return true;
    return false;
}

static double value_at(const json_t *holder, const char *key)
{
    const json_t *value = json_object_get(json_object_get(holder, key), "value");
    return json_is_number(value) ? json_number_value(value) : NAN;
}

/* An upper bound proves that a time is shorter than another, and never that it is longer. */
static enum verdict judge(const struct claim *claim)
{
    const json_t *measured = claim->measured;
    if (!json_is_number(json_object_get(measured, "value")) || is_doubtful(measured) ||
        isnan(claim->predicted))
        return NO_EVIDENCE;
    double tolerance = tolerance_for(number_in(measured, "value"),
                                     claim->is_time ? TOLERATED_CYCLES : TOLERATED_UOPS);
    if (claim->predicted > figure_end(measured, "high") + tolerance)
        return claim->predicted_is_bound ? NO_EVIDENCE : DISAGREES;
    if (claim->predicted < figure_end(measured, "low") - tolerance)
        return is_upper_bound(measured) ? NO_EVIDENCE : DISAGREES;
    return is_upper_bound(measured) || claim->predicted_is_bound ? NO_EVIDENCE : AGREES;
}

/* The caller frees it. */
static char *name_subject(const struct audit_case *subject)
{
    return subject->mode ? xstrdup(json_text(subject->row, "form", ""))
                         : joined(json_object_get(subject->prediction, "listing"), "text", "; ");
}

static json_t *distinct_opcodes(const json_t *prediction)
{
    AUTO_JSON json_t *seen = json_object();
    size_t i;
    json_t *entry;
    json_array_foreach (json_object_get(prediction, "listing"), i, entry) {
        json_object_set(seen, json_text(entry, "opcode", ""), json_object_get(entry, "opcode"));
    }
    return values_by_key(seen);
}

/* The form's other warnings may be of its other figures. */
static const char *remark_on(const struct audit_case *subject, const struct claim *claim)
{
    if (claim->predicted > NEAR_STAND_IN &&
        prediction_warns(subject->prediction, "latency_unknown"))
        return "the model's latency is only a stand-in";
    return strstr(json_text(subject->row, "note", ""), "value_dependent")
               ? "its time depends on its operands' values"
               : NULL;
}

static json_t *finding_new(const struct findings *findings, const struct audit_case *subject,
                           const struct claim *claim)
{
    const json_t *row = subject->row, *measured = claim->measured;
    double value = number_in(measured, "value");
    AUTO_FREE char *name = name_subject(subject);
    AUTO_FREE char *command =
        reproduce(findings->arguments, row, claim->is_time ? subject->mode : "uops");
    AUTO_JSON json_t *figure = json_copy((json_t *)measured);
    json_object_del(figure, "from");
    json_object_del(figure, "to");
    return json_pack("{sn ss ss ss sn sO s{so ss sb} so? ss? so ss? ss? sO? ss}", "cluster",
                     "opcode", subject->opcode, "subject", name, "figure", claim->figure, "pairs",
                     "measured", figure, "predicted", "value", json_figure(claim->predicted),
                     "source", "model", "upper_bound", claim->predicted_is_bound, "ratio",
                     value >= TOLERATED_CYCLES ? json_figure(claim->predicted / value) : NULL,
                     "note", remark_on(subject, claim), "opcodes",
                     subject->mode ? json_null() : distinct_opcodes(subject->prediction), "hex",
                     json_text(row, "hex", NULL), "label",
                     json_text(json_object_get(row, "request"), "label", NULL), "model",
                     json_object_get(json_object_get(subject->prediction, "model"), "llvm_model"),
                     "command", command);
}

static void add_point(struct findings *findings, const struct audit_case *subject,
                      const struct claim *claim, bool disagrees)
{
    double measured = number_in(claim->measured, "value");
    /* About a pixel. */
    AUTO_FREE char *key = xasprintf("%.0f %.0f %d", 50 * log(fmax(measured, TOLERATED_CYCLES)),
                                    50 * log(fmax(claim->predicted, TOLERATED_CYCLES)), disagrees);
    json_t *count = json_object_get(json_object_get(findings->points, key), "count");
    if (count) {
        json_integer_set(count, json_integer_value(count) + 1);
        return;
    }
    AUTO_FREE char *name = name_subject(subject);
    json_object_set_new(findings->points, key,
                        json_pack("{so so sb si ss ss}", "measured", json_figure(measured),
                                  "predicted", json_figure(claim->predicted), "disagrees",
                                  disagrees, "count", 1, "figure", claim->figure, "subject", name));
}

/* Counts the claim, and returns whether the two sides disagree. */
static bool weigh(struct findings *findings, const struct audit_case *subject,
                  const struct claim *claim)
{
    enum verdict verdict = judge(claim);
    findings->figures_compared += verdict != NO_EVIDENCE;
    if (verdict != NO_EVIDENCE && claim->is_time)
        add_point(findings, subject, claim, verdict == DISAGREES);
    return verdict == DISAGREES;
}

static void hear(struct findings *findings, const struct audit_case *subject, struct claim claim)
{
    if (weigh(findings, subject, &claim))
        json_array_append_new(findings->list, finding_new(findings, subject, &claim));
}

static void hear_time(struct findings *findings, const struct audit_case *subject,
                      const char *figure)
{
    hear(findings, subject,
         (struct claim){figure, json_object_get(subject->row, figure),
                        value_at(subject->prediction, "cycles"),
                        is_upper_bound(subject->prediction), .is_time = true});
}

static bool are_close(double a, double b)
{
    return fabs(a - b) <= tolerance_for(fmax(a, b), TOLERATED_CYCLES);
}

/* A form's pairs that tell the same story share a finding. Its findings start at `first`. */
static json_t *finding_for_pair(struct findings *findings, size_t first,
                                const struct audit_case *subject, const struct claim *claim)
{
    for (size_t i = first; i < json_array_size(findings->list); i++) {
        json_t *finding = json_array_get(findings->list, i);
        if (are_close(finding_value(finding, "measured"), number_in(claim->measured, "value")) &&
            are_close(finding_value(finding, "predicted"), claim->predicted))
            return finding;
    }
    json_t *finding = finding_new(findings, subject, claim);
    return json_array_append_new(findings->list, finding) == 0 ? finding : NULL;
}

/* A saved table may list such a pair. */
static bool shows_no_dependency(const json_t *pair)
{
    return is_upper_bound(pair) && number_in(pair, "value") < TOLERATED_CYCLES;
}

static void hear_latencies(struct findings *findings, const struct audit_case *subject)
{
    const json_t *pairs = json_object_get(subject->row, "latencies");
    if (!json_array_size(pairs))
        hear_time(findings, subject, "latency");
    size_t first = json_array_size(findings->list), i;
    json_t *pair;
    json_array_foreach (pairs, i, pair) {
        const json_t *other = row_find_pair(subject->prediction, pair);
        struct claim claim = {"latency", pair, value_at(other, "cycles"), is_upper_bound(other),
                              .is_time = true};
        /* llvm-mca knows no addresses, so it sees no chain from a store to a load. */
        if (pair_passes_memory(pair) || shows_no_dependency(pair) ||
            !weigh(findings, subject, &claim))
            continue;
        json_t *finding = finding_for_pair(findings, first, subject, &claim);
        const char *earlier = json_text(finding, "pairs", "");
        json_object_set_new(finding, "pairs",
                            json_sprintf("%s%s%s->%s", earlier, *earlier ? " " : "",
                                         json_text(pair, "from", ""), json_text(pair, "to", "")));
    }
}

static void hear_counts(struct findings *findings, const struct audit_case *subject)
{
    const json_t *predicted = json_object_get(subject->prediction, "resources");
    hear(findings, subject,
         (struct claim){"uops", json_object_get(subject->row, "uops"),
                        .predicted = value_at(subject->prediction, "uops")});
    const char *name;
    json_t *figure;
    json_object_foreach (json_object_get(subject->row, "resources"), name, figure) {
        hear(findings, subject,
             (struct claim){name, figure, .predicted = value_at(predicted, name)});
    }
}

/* The model must put at least as much on a set as can go nowhere else. It may put more, since it
 * counts busy cycles, and its other uops may choose these ports too. */
static void hear_ports(struct findings *findings, const struct audit_case *subject)
{
    const json_t *ports = json_object_get(subject->row, "ports");
    struct port_usage usage;
    if (is_doubtful(ports) ||
        !port_usage_read(json_text(ports, "value", ""), subject->mapping, &usage))
        return;
    for (size_t i = 0; i < usage.count; i++) {
        double confined = port_usage_confined(&usage, usage.sets[i].ports);
        double predicted =
            port_usage_sum(subject->mapping, json_object_get(subject->prediction, "resources"),
                           usage.sets[i].ports);
        AUTO_FREE char *name = xasprintf("uops on %s", usage.sets[i].name);
        AUTO_JSON json_t *measured =
            json_pack("{sf ss? ss}", "value", confined, "source", json_text(ports, "source", NULL),
                      "quality", "trusted");
        hear(findings, subject,
             (struct claim){name, measured,
                            .predicted = predicted > confined ? confined : predicted});
    }
}

static void count_block(struct findings *findings, const struct audit_case *subject)
{
    double measured = value_at(subject->row, "cycles");
    if (measured > 0)
        *APPEND(findings->errors, findings->error_count) =
            fabs(value_at(subject->prediction, "cycles") / measured - 1);
    AUTO_JSON json_t *opcodes = distinct_opcodes(subject->prediction);
    for (size_t i = 0; i < json_array_size(opcodes); i++) {
        const char *opcode = json_string_value(json_array_get(opcodes, i));
        json_int_t count = json_integer_value(json_object_get(findings->holders, opcode));
        json_object_set_new(findings->holders, opcode, json_integer(count + 1));
    }
}

static void note_model(struct findings *findings, const json_t *model)
{
    const char *lender = json_text(model, "borrowed_from", NULL);
    AUTO_FREE char *sentence =
        xasprintf("predicted by LLVM %s for %s%s%s", json_text(model, "llvm_version", ""),
                  json_text(model, "llvm_model", ""), lender ? ", with the model of " : "",
                  lender ? lender : "");
    json_object_set_new(findings->models, sentence, json_null());
}

bool findings_add(struct findings *findings, const struct audit_case *subject)
{
    size_t before = findings->figures_compared;
    note_model(findings, json_object_get(subject->prediction, "model"));
    if (!subject->mode) {
        hear_time(findings, subject, "cycles");
        hear_counts(findings, subject);
        count_block(findings, subject);
    } else if (strcmp(subject->mode, "latency") == 0) {
        hear_latencies(findings, subject);
    } else {
        hear_time(findings, subject, "inverse_throughput");
        /* A counter also saw whatever ran between the copies. */
        if (!strstr(json_text(subject->row, "note", ""), "counts_include_others"))
            hear_counts(findings, subject);
        hear_ports(findings, subject);
    }
    return findings->figures_compared > before;
}
