#include "audit/evidence.h"

#include <string.h>

#include "base/memory.h"
#include "batch/result_writer.h"
#include "table/rows.h"
#include "util/print.h"

struct evidence evidence_new(void)
{
    return (struct evidence){json_array(), json_object(), .left_out = json_object()};
}

void evidence_free(struct evidence *evidence)
{
    json_decref(evidence->rows);
    json_decref(evidence->forms);
    json_decref(evidence->left_out);
    json_decref(evidence->failure);
}

void evidence_leave_out(struct evidence *evidence, const char *reason)
{
    json_int_t count = json_integer_value(json_object_get(evidence->left_out, reason));
    json_object_set_new(evidence->left_out, reason, json_integer(count + 1));
}

static void refuse(struct evidence *evidence, const char *reason)
{
    evidence->total++;
    evidence_leave_out(evidence, reason);
}

static void refuse_failure(struct evidence *evidence, const json_t *error)
{
    AUTO_FREE char *reason = xasprintf("failed (%s)", json_text(error, "code", "no cause"));
    refuse(evidence, reason);
    if (!evidence->failure)
        evidence->failure = json_incref(json_object_get(error, "detail"));
}

void evidence_add_row(struct evidence *evidence, json_t *row)
{
    if (has_text(row, "state", "done")) {
        evidence->total++;
        json_array_append(evidence->rows, row);
    } else {
        refuse(evidence, has_text(row, "state", "skipped") ? "skipped" : "failed");
    }
}

static void add_form_job(struct evidence *evidence, const json_t *job, const char *name)
{
    const char *mode = json_text(json_object_get(job, "request"), "mode", "cycles");
    /* Joined outputs may hold one form from several CPUs. */
    AUTO_FREE char *key = xasprintf("%s %s", json_text(host_of(job), "mapping", ""), name);
    if (!json_object_get(evidence->forms, key)) {
        AUTO_JSON json_t *form = json_pack("{ss}", "name", name);
        json_object_set_new(evidence->forms, key, row_new(form));
    }
    json_t *row = json_object_get(evidence->forms, key);
    bool is_latency = has_text(json_object_get(job, "result"), "measures", "latency");
    if (is_latency)
        json_array_clear(json_object_get(row, "latencies"));
    row_add_job(row, is_latency ? "latency" : "inverse_throughput", job);
    if (strcmp(mode, "uops") == 0)
        row_add_job(row, mode, job);
}

/* The listing holds the bytes that ran, which for a loop are not quite those that were sent. */
static void add_block(struct evidence *evidence, const json_t *job, const json_t *result)
{
    AUTO_FREE char *hex = joined(json_object_get(result, "listing"), "hex", "");
    AUTO_JSON json_t *row =
        json_pack("{ss ss sO? sO? sO? so so so}", "state", "done", "hex", hex, "request",
                  json_object_get(job, "request"), "input", json_object_get(job, "input"), "host",
                  host_of(job), "cycles", row_judged(result, "cycles"), "uops",
                  row_judged(result, "uops"), "resources", row_judged_resources(result));
    evidence_add_row(evidence, row);
}

void evidence_add_job(json_t *job, void *evidence)
{
    const json_t *result = json_object_get(job, "result");
    const char *form = json_text(result, "instruction", NULL);
    if (has_text(job, "state", "failed")) {
        refuse_failure(evidence, json_object_get(job, "error"));
    } else if (!result || !has_text(job, "state", "done")) {
        refuse(evidence, "cancelled or unfinished");
    } else if (json_object_get(result, "model") ||
               has_text(json_object_get(result, "cycles"), "source", "model")) {
        refuse(evidence, "predicted, and not measured");
    } else if (form && !json_object_get(result, "measures")) {
        refuse(evidence, "of forms in a batch's CSV, which lacks their mode (save it as jsonl)");
    } else if (form) {
        add_form_job(evidence, job, form);
    } else {
        add_block(evidence, job, result);
    }
}

void evidence_end_batch(struct evidence *evidence)
{
    const char *form;
    json_t *row;
    json_object_foreach (evidence->forms, form, row) {
        evidence_add_row(evidence, row);
    }
    json_object_clear(evidence->forms);
}

const char *evidence_mapping_of(const json_t *row)
{
    return json_text(host_of(row), "mapping", NULL);
}
