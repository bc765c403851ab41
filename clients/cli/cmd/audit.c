/* uop audit */
#include <string.h>

#include "audit/audit.h"
#include "cmd/commands.h"
#include "results/output.h"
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

static enum exit_status run_audit(struct client *client, char **operands, enum view_format format)
{
    __attribute__((cleanup(audit_free))) struct audit audit = audit_new(client);
    enum exit_status status = audit_gather(&audit, operands);
    if (status == EXIT_DONE)
        status = audit_predict(&audit);
    if (status != EXIT_DONE)
        return status;
    audit_rank(&audit);
    status = audit_write(&audit, format);
    if (status != EXIT_DONE || audit.figures_compared)
        return status;
    log_error("nothing could be compared");
    return EXIT_JOB_FAILED;
}

enum exit_status command_audit(struct client *client, char **operands)
{
    enum view_format format;
    enum exit_status status = view_choose_format(client->arguments, &format);
    if (status == EXIT_DONE)
        status = check_options(client->arguments, operands);
    if (status == EXIT_DONE && !output_can_write(output_path(client->arguments)))
        status = EXIT_USAGE;
    if (status == EXIT_DONE)
        status = run_audit(client, operands, format);
    interruption_deliver();
    return status;
}
