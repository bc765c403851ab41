/* Predicts what was measured, as one batch, and compares each prediction as it arrives. */
#include "audit/audit.h"
#include "base/memory.h"
#include "batch/run.h"
#include "results/row_json.h"
#include "util/intern.h"
#include "util/print.h"
#include "llvm/opcodes.h"

struct predictions {
    struct audit *audit;
    struct request_spool *spool;
    const json_t *opcodes;
    json_t *mappings; /* the API's documents, by name; null for one that the daemon lacks */
    const char **why_left_out; /* for each row; NULL once one of its figures was compared */
};

static bool has_trusted_latency(const struct row *row)
{
    for (size_t i = 0; i < row->pair_count; i++)
        if (figure_is_trusted(&row->pairs[i].cycles) && !pair_passes_memory(&row->pairs[i]))
            return true;
    return figure_is_trusted(&row->latency);
}

static bool add_request(struct predictions *predictions, size_t place, enum mode mode)
{
    const struct row *row = &predictions->audit->rows.items[place];
    const char *cpu = audit_cpu_of(predictions->audit, row);
    if (!cpu) {
        predictions->why_left_out[place] = "of a CPU without a mapping (name a model with --cpu)";
        return true;
    }
    AUTO_JSON json_t *request = json_pack("{ss ss* ss}", row->form ? "instruction" : "hex",
                                          row->form ? row->form : row->job->hex, "mode",
                                          row->form ? mode_names[mode] : NULL, "cpu", cpu);
    AUTO_JSON json_t *input = json_pack("{sI si}", "row", (json_int_t)place, "mode", mode);
    return request_spool_add(predictions->spool, request, input);
}

/* What has no trusted figure is not even predicted. */
static bool add_requests(struct predictions *predictions, size_t place)
{
    const struct row *row = &predictions->audit->rows.items[place];
    bool is_noisy = !row->form || row->quality == QUALITY_NOISY;
    predictions->why_left_out[place] = is_noisy ? "noisy" : "without a figure";
    if (!row->form)
        return !figure_is_trusted(&row->job->cycles) || add_request(predictions, place, MODE_OTHER);
    const json_t *table = audit_table_for(predictions->audit, row);
    if (row_has_note(row, "value_dependent")) {
        predictions->why_left_out[place] = "whose time depends on their values";
        return true;
    }
    if (table) {
        predictions->why_left_out[place] =
            audit_compare_with_table(predictions->audit, row, table,
                                     json_object_get(predictions->mappings, row->host.mapping));
        return true;
    }
    bool has_rate = figure_is_trusted(&row->throughput) || figure_is_trusted(&row->uops) ||
                    ports_are_trusted(&row->ports);
    return (!has_trusted_latency(row) || add_request(predictions, place, MODE_LATENCY)) &&
           (!has_rate || add_request(predictions, place, MODE_THROUGHPUT));
}

/* Where llvm-mca simulates other code than ran, a difference says nothing of the model. */
static const char *why_unusable(struct audit *audit, const struct row *prediction)
{
    const struct job_fields *job = prediction->job;
    if (row_has_note(prediction, "prefix_ignored"))
        return "with a lock or rep prefix, which llvm-mca ignores";
    if (row_has_note(prediction, "call_not_followed") ||
        row_has_note(prediction, "branch_not_followed"))
        return "with a call or branch, which llvm-mca does not follow";
    if (prediction->state == STATE_DONE)
        return NULL;
    if (!audit->first_unpredicted)
        audit->first_unpredicted = intern(job->detail);
    return intern_printf("not predicted (%s)", job->error ? job->error : "cancelled");
}

/* Returns whether any figure was compared. */
static bool compare(const struct predictions *predictions, const struct row *row,
                    const struct row *prediction, const json_t *result)
{
    const json_t *listing = json_object_get(result, "listing");
    const json_t *model = json_object_get(result, "model");
    const char *name = intern(json_text(model, "llvm_model", ""));
    const char *lender = json_text(model, "borrowed_from", "");
    names_add(predictions->audit->models,
              intern_printf("predicted by LLVM %s for %s%s%s", json_text(model, "llvm_version", ""),
                            name, *lender ? ", with the model of " : "", lender));
    AUTO_FREE char *code = joined(listing, "text", "; ");
    AUTO_JSON json_t *opcodes = row->form ? NULL : json_array();
    for (size_t i = 0; opcodes && i < json_array_size(listing); i++)
        names_add(opcodes, json_text(json_array_get(listing, i), "opcode", ""));
    const json_t *named = row->form ? opcodes_find(predictions->opcodes, row->form) : NULL;
    return findings_add(&(struct comparison){
        predictions->audit, row, prediction, (enum mode)number_in(prediction->job->input, "mode"),
        json_object_get(predictions->mappings, row->host.mapping),
        (struct finding){row, .subject = row->form ? row->form : code,
                         .opcode = json_text(named, "opcode", ""), .model = name,
                         .opcodes = opcodes}});
}

static void visit_prediction(const json_t *document, void *context)
{
    struct predictions *predictions = context;
    AUTO_ROW struct row prediction = row_from_json(document);
    size_t place = (size_t)number_in(prediction.job->input, "row");
    const struct row *row = &predictions->audit->rows.items[place];
    const char *reason = why_unusable(predictions->audit, &prediction);
    if (!reason && !compare(predictions, row, &prediction, json_object_get(document, "result")))
        reason = "with only upper bounds";
    if (predictions->why_left_out[place])
        predictions->why_left_out[place] = reason;
}

static void fetch_mapping_once(struct predictions *predictions, const char *name)
{
    if (!name || json_object_get(predictions->mappings, name))
        return;
    AUTO_FREE char *path = client_path("/v1/mappings/", name, "");
    json_t *mapping =
        client_call(predictions->audit->client,
                    &(struct call){.method = "GET", .path = path, .may_be_absent = true});
    json_object_set_new(predictions->mappings, name, mapping ? mapping : json_null());
}

static enum exit_status predict(struct predictions *predictions)
{
    struct audit *audit = predictions->audit;
    if (!client_connect(audit->client))
        return EXIT_NO_DAEMON;
    for (size_t i = 0; i < audit->rows.count; i++) {
        const struct row *row = &audit->rows.items[i];
        if (row->form && !(predictions->opcodes = opcodes_fetch(audit->client)))
            return EXIT_NO_DAEMON;
        if (row->form)
            fetch_mapping_once(predictions, row->host.mapping);
        if (!add_requests(predictions, i))
            return EXIT_USAGE;
    }
    size_t count = predictions->spool->shard.total_items;
    if (!count)
        return EXIT_DONE;
    log_info("asking llvm-mca for %zu prediction%s", count, count == 1 ? "" : "s");
    return ignore_failed_items(
        batch_visit(audit->client, predictions->spool, visit_prediction, predictions));
}

enum exit_status audit_predict(struct audit *audit)
{
    AUTO_SPOOL struct request_spool spool = request_spool_new(audit->model_fields);
    json_object_set_new(spool.defaults, "predict", json_string("only"));
    json_object_set(spool.defaults, "label", json_object_get(audit->measure_fields, "label"));
    AUTO_JSON json_t *mappings = json_object();
    AUTO_FREE const char **reasons = xcalloc(audit->rows.count + 1, sizeof *reasons);
    enum exit_status status =
        predict(&(struct predictions){audit, &spool, NULL, mappings, reasons});
    for (size_t i = 0; i < audit->rows.count; i++) {
        if (reasons[i])
            tally(audit->left_out, reasons[i], 1);
        audit->rows_compared += !reasons[i];
    }
    return status;
}
