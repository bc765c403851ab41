/* uop audit */
#include <string.h>

#include "audit/predictions.h"
#include "audit/report.h"
#include "audit/sources.h"
#include "base/memory.h"
#include "batch/result_writer.h"
#include "cmd/commands.h"
#include "util/interruption.h"

static enum exit_status check_options(const struct arguments *arguments, char **operands)
{
    if (!operands[0] && !arguments->from && !arguments->opcode_names)
        return usage_error(
            "give a table, a batch, blocks or forms, as in: uop audit results.jsonl; "
            "'*' measures every form");
    if (json_object_get(arguments->fields, "timeline"))
        return usage_error("an audit draws no timeline; --timeline goes with 'uop predict'");
    if (strchr(json_text(arguments->fields, "cpu", ""), ','))
        return usage_error("an audit is of one model, so give --cpu one name");
    return EXIT_DONE;
}

static json_t *model_fields(const json_t *fields)
{
    return json_pack("{sO* sO* sO*}", "cpu", json_object_get(fields, "cpu"), "pipeline",
                     json_object_get(fields, "pipeline"), "aliasing",
                     json_object_get(fields, "aliasing"));
}

static enum exit_status check_one_cpu(const struct evidence *evidence)
{
    const char *name = NULL;
    for (size_t i = 0; i < json_array_size(evidence->rows); i++) {
        const char *own = evidence_mapping_of(json_array_get(evidence->rows, i));
        if (name && own && strcmp(name, own) != 0)
            return usage_error("these results are of %s and %s; audit each alone, or add "
                               "--mix-cpus",
                               name, own);
        name = own ? own : name;
    }
    return EXIT_DONE;
}

/* Finding nothing wrong in nothing is no success. */
static enum exit_status report(const struct arguments *arguments, const struct evidence *evidence,
                               struct findings *findings, enum view_format format)
{
    __attribute__((cleanup(view_free))) struct view view = audit_report_view(evidence, findings);
    enum exit_status status = view_write(&view, format, report_path(arguments));
    if (status != EXIT_DONE || findings->figures_compared)
        return status;
    fflush(stdout);
    log_error("nothing could be compared");
    return EXIT_JOB_FAILED;
}

static enum exit_status audit(struct client *client, char **operands, enum view_format format)
{
    const struct arguments *arguments = client->arguments;
    AUTO_JSON json_t *model = model_fields(arguments->fields);
    __attribute__((cleanup(evidence_free))) struct evidence evidence = evidence_new();
    __attribute__((cleanup(findings_free))) struct findings findings = findings_new(arguments);
    enum exit_status status = sources_gather(client, operands, model, &evidence);
    if (status == EXIT_DONE && !arguments->mix_cpus && !evidence.is_fresh)
        status = check_one_cpu(&evidence);
    if (status == EXIT_DONE)
        status = predictions_compare(client, model, &evidence, &findings);
    return status == EXIT_DONE ? report(arguments, &evidence, &findings, format) : status;
}

enum exit_status command_audit(struct client *client, char **operands)
{
    enum view_format format;
    enum exit_status status = view_choose_format(client->arguments, &format);
    if (status == EXIT_DONE)
        status = check_options(client->arguments, operands);
    if (status == EXIT_DONE && !report_can_write(report_path(client->arguments)))
        status = EXIT_USAGE;
    if (status == EXIT_DONE)
        status = audit(client, operands, format);
    interruption_deliver();
    return status;
}
