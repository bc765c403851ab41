#include "audit/predictions.h"

#include <string.h>

#include "base/memory.h"
#include "batch/run.h"
#include "net/client.h"
#include "table/rows.h"
#include "util/interruption.h"
#include "util/print.h"
#include "llvm/opcodes.h"

struct predictions {
    struct client *client;
    const json_t *model;
    struct evidence *evidence;
    struct findings *findings;
    struct request_spool spool;
    const json_t *opcodes;
    json_t *mappings; /* the API's documents, by name; null for one that the daemon lacks */
    /* For each row: true once a figure was compared, and until then why none was. */
    json_t *outcomes;
};

static void predictions_free(struct predictions *predictions)
{
    request_spool_free(&predictions->spool);
    json_decref(predictions->mappings);
    json_decref(predictions->outcomes);
}

static bool is_trusted(const json_t *figure)
{
    return json_is_object(figure) && !is_doubtful(figure);
}

static bool has_trusted_latency(const json_t *row)
{
    size_t i;
    json_t *pair;
    json_array_foreach (json_object_get(row, "latencies"), i, pair) {
        if (is_trusted(pair) && !pair_passes_memory(pair))
            return true;
    }
    return is_trusted(json_object_get(row, "latency"));
}

/* `mode` is NULL for a block. */
static bool ask(struct predictions *predictions, size_t place, const char *mode)
{
    const json_t *row = json_array_get(predictions->evidence->rows, place);
    const char *cpu = json_text(predictions->model, "cpu", evidence_mapping_of(row));
    if (!cpu) {
        json_array_set_new(predictions->outcomes, place,
                           json_string("of a CPU without a mapping (name a model with --cpu)"));
        return true;
    }
    AUTO_JSON json_t *request =
        json_pack("{ss ss* ss}", mode ? "instruction" : "hex",
                  json_text(row, mode ? "form" : "hex", ""), "mode", mode, "cpu", cpu);
    AUTO_JSON json_t *note = json_pack("{sI ss*}", "row", (json_int_t)place, "mode", mode);
    return request_spool_add(&predictions->spool, request, note);
}

/* What has no trusted figure is not even predicted. */
static bool ask_about_row(struct predictions *predictions, size_t place)
{
    const json_t *row = json_array_get(predictions->evidence->rows, place);
    json_array_append_new(predictions->outcomes, json_string("noisy"));
    if (!json_object_get(row, "form"))
        return !is_trusted(json_object_get(row, "cycles")) || ask(predictions, place, NULL);
    bool has_rate = is_trusted(json_object_get(row, "inverse_throughput")) ||
                    is_trusted(json_object_get(row, "uops")) ||
                    is_trusted(json_object_get(row, "ports"));
    if (!has_text(row, "quality", "noisy"))
        json_array_set_new(predictions->outcomes, place, json_string("without a figure"));
    return (!has_trusted_latency(row) || ask(predictions, place, "latency")) &&
           (!has_rate || ask(predictions, place, "inverse_throughput"));
}

/* Where llvm-mca simulates other code than ran, a difference says nothing of the model. */
static const char *find_objection(const json_t *job)
{
    static const char *const objections[][2] = {
        {"prefix_ignored", "with a lock or rep prefix, which llvm-mca ignores"},
        {"call_not_followed", "with a call or branch, which llvm-mca does not follow"},
        {"branch_not_followed", "with a call or branch, which llvm-mca does not follow"}};
    for (size_t i = 0; i < COUNT_OF(objections); i++)
        if (prediction_warns(json_object_get(job, "result"), objections[i][0]))
            return objections[i][1];
    return NULL;
}

/* Gives the row's outcome. */
static json_t *compare(struct predictions *predictions, const json_t *row, const json_t *job)
{
    const json_t *prediction = json_object_get(job, "result");
    const char *objection = find_objection(job), *mapping = evidence_mapping_of(row);
    if (objection)
        return json_string(objection);
    if (!prediction) {
        findings_note_failure(predictions->findings, json_object_get(job, "error"));
        return json_sprintf("not predicted (%s)",
                            json_text(json_object_get(job, "error"), "code", "cancelled"));
    }
    struct audit_case subject = {
        row, prediction, json_text(json_object_get(job, "input"), "mode", NULL),
        json_object_get(predictions->mappings, mapping ? mapping : ""),
        json_text(opcodes_find(predictions->opcodes, json_text(row, "form", "")), "opcode", "")};
    return findings_add(predictions->findings, &subject) ? json_true()
                                                         : json_string("with only upper bounds");
}

static void take_prediction(json_t *job, void *context)
{
    struct predictions *predictions = context;
    size_t place = (size_t)number_in(json_object_get(job, "input"), "row");
    AUTO_JSON json_t *outcome =
        compare(predictions, json_array_get(predictions->evidence->rows, place), job);
    if (!json_is_true(json_array_get(predictions->outcomes, place)))
        json_array_set(predictions->outcomes, place, outcome);
}

static void learn_mapping(struct predictions *predictions, const char *name)
{
    if (!name || json_object_get(predictions->mappings, name))
        return;
    AUTO_FREE char *path = client_path("/v1/mappings/", name, "");
    json_t *mapping = client_call(
        predictions->client, &(struct call){.method = "GET", .path = path, .may_be_absent = true});
    json_object_set_new(predictions->mappings, name, mapping ? mapping : json_null());
}

static enum exit_status prepare(struct predictions *predictions)
{
    if (!client_connect(predictions->client))
        return EXIT_NO_DAEMON;
    size_t i;
    json_t *row;
    json_array_foreach (predictions->evidence->rows, i, row) {
        if (!ask_about_row(predictions, i))
            return EXIT_USAGE;
        if (json_object_get(row, "form") &&
            !(predictions->opcodes = opcodes_fetch(predictions->client)))
            return EXIT_NO_DAEMON;
        if (is_trusted(json_object_get(row, "ports")))
            learn_mapping(predictions, evidence_mapping_of(row));
    }
    return EXIT_DONE;
}

static enum exit_status predict(struct predictions *predictions)
{
    enum exit_status status = prepare(predictions);
    if (status != EXIT_DONE || !predictions->spool.run.items)
        return status;
    log_info("asking llvm-mca for %zu prediction%s", predictions->spool.run.items,
             predictions->spool.run.items == 1 ? "" : "s");
    struct batch_style style = {&batch_columns, take_prediction, predictions, .is_silent = true};
    status = batch_run(predictions->client, &predictions->spool, &style);
    return interruption_signal() ? EXIT_JOB_FAILED : status == EXIT_JOB_FAILED ? EXIT_DONE : status;
}

enum exit_status predictions_compare(struct client *client, json_t *model,
                                     struct evidence *evidence, struct findings *findings)
{
    const struct arguments *given = client->arguments;
    AUTO_JSON json_t *fields =
        json_pack("{ss sO*}", "predict", "only", "label", json_object_get(given->fields, "label"));
    json_object_update(fields, model);
    struct arguments own = *given;
    own.fields = fields;
    own.output = own.format = NULL;
    __attribute__((cleanup(predictions_free))) struct predictions predictions = {
        client, model, evidence, findings, .mappings = json_object(), .outcomes = json_array()};
    request_spool_start(&predictions.spool, &own);
    client->arguments = &own;
    enum exit_status status = predict(&predictions);
    client->arguments = given;
    size_t i;
    json_t *outcome;
    json_array_foreach (predictions.outcomes, i, outcome) {
        if (json_is_string(outcome))
            evidence_leave_out(evidence, json_string_value(outcome));
        findings->rows_compared += json_is_true(outcome);
    }
    return status;
}
