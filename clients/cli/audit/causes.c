/* Tells a wrong entry in LLVM's tables from what llvm-mca cannot express, by what limits a block in
 * uopd's own model where that is right. */
#include <string.h>

#include "audit/audit.h"
#include "base/disagreement.h"
#include "base/memory.h"
#include "batch/run.h"
#include "util/columns.h"
#include "util/figures.h"
#include "util/print.h"

static const char *cause_of(const json_t *limit)
{
    const json_t *names = json_object_get(limit, "names");
    bool passes_memory = has_text(limit, "kind", "memory");
    for (size_t i = 0; i < json_array_size(names); i++)
        passes_memory |= strcmp(cell_at(names, i), "memory") == 0;
    if (passes_memory)
        return "memory";
    /* The renamer's width has no name, and LLVM does have that. */
    return has_text(limit, "kind", "front_end") && json_array_size(names) ? "front_end" : "table";
}

static void visit(const json_t *job, void *context)
{
    struct audit *audit = context;
    struct finding *finding =
        &audit->findings[(size_t)number_in(json_object_get(job, "input"), "finding")];
    const json_t *result = json_object_get(job, "result");
    double measured = finding->measured.value;
    if (result && fabs(number_in(json_object_get(result, "cycles"), "value") - measured) <=
                      tolerance_for(measured, TOLERATED_CYCLES))
        finding->cause = cause_of(json_object_get(result, "limit"));
}

static bool has_model(const json_t *list, const char *cpu)
{
    const json_t *models = json_object_get(list, "models");
    for (size_t i = 0; cpu && i < json_array_size(models); i++)
        if (has_text(json_array_get(models, i), "name", cpu))
            return true;
    return false;
}

/* With the state and the repetition that it was measured with, where those are known. */
static bool add_request(struct request_spool *spool, const struct finding *finding, size_t place)
{
    const json_t *asked = finding->row->job->request;
    AUTO_JSON json_t *request = json_pack(
        "{ss ss sO* sO* sO*}", "hex", finding->row->job->hex, "cpu", finding->row->host.mapping,
        "registers", json_object_get(asked, "registers"), "repetition",
        json_object_get(asked, "repetition"), "unroll", json_object_get(asked, "unroll"));
    AUTO_JSON json_t *input = json_pack("{sI}", "finding", (json_int_t)place);
    return request_spool_add(spool, request, input);
}

enum exit_status audit_find_causes(struct audit *audit)
{
    AUTO_JSON json_t *defaults = json_pack("{ss ss}", "predict", "only", "engine", "uopd");
    AUTO_JSON json_t *models = NULL;
    AUTO_SPOOL struct request_spool spool = request_spool_new(defaults);
    for (size_t i = 0; i < audit->finding_count; i++) {
        struct finding *finding = &audit->findings[i];
        if (finding->row->form || !finding->is_time) {
            finding->cause = "table";
            continue;
        }
        if (!models && !(models = client_get(audit->client, "/v1/models")))
            return EXIT_NO_DAEMON;
        if (has_model(models, finding->row->host.mapping) && !add_request(&spool, finding, i))
            return EXIT_USAGE;
    }
    if (!spool.shard.total_items)
        return EXIT_DONE;
    log_info("asking uopd's model for the causes");
    return ignore_failed_items(batch_visit(audit->client, &spool, visit, audit));
}
