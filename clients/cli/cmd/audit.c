/* uop audit */
#include <string.h>

#include "audit/audit.h"
#include "cmd/shared_options.h"
#include "results/output.h"
#include "util/interruption.h"

enum {
    SHOWN_CLUSTERS = 20
};

static struct audit_options options = {
    .limit = -1, .forms = &form_options, .batch = &batch_options};

static enum exit_status check_options(char **operands)
{
    if (!operands[0] && !options.from && !options.model && !form_options.opcode_names)
        return usage_error(
            "give a table, a batch, blocks or forms, as in: uop audit results.jsonl; "
            "'*' measures every form");
    if (strchr(json_text(request_options.fields, "cpu", ""), ','))
        return usage_error("an audit is of one model, so give --cpu one name");
    return EXIT_DONE;
}

static bool wants_overrides(void)
{
    if (output_options.format)
        return strcasecmp(output_options.format, "tablegen") == 0 && !output_options.json;
    return options.output && text_ends_with(options.output, ".td") && !output_options.json;
}

static enum exit_status audit_and_write(struct client *client, char **operands,
                                        enum view_format format)
{
    __attribute__((cleanup(audit_free))) struct audit audit =
        audit_new(client, &options, request_options.fields);
    enum exit_status status = audit_gather(&audit, operands);
    if (status == EXIT_DONE)
        status = audit_predict(&audit);
    if (status == EXIT_DONE)
        status = audit_find_causes(&audit);
    if (status == EXIT_DONE)
        status = audit_weigh(&audit);
    if (status != EXIT_DONE)
        return status;
    audit_rank(&audit);
    status = wants_overrides() ? audit_write_overrides(&audit) : audit_write(&audit, format);
    if (status != EXIT_DONE || audit.figures_compared)
        return status;
    log_error("nothing could be compared");
    return EXIT_JOB_FAILED;
}

static enum exit_status run_audit(struct client *client, char **operands)
{
    options.output = output_path(&output_options);
    if (options.limit < 0)
        options.limit = wants_overrides() ? 0 : SHOWN_CLUSTERS;
    enum view_format format = VIEW_TEXT;
    enum exit_status status =
        wants_overrides() ? EXIT_DONE : view_choose_format(&output_options, &format);
    if (status == EXIT_DONE)
        status = check_options(operands);
    if (status == EXIT_DONE && !output_can_write(options.output))
        status = EXIT_USAGE;
    if (status == EXIT_DONE)
        status = audit_and_write(client, operands, format);
    interruption_deliver();
    return status;
}

const struct command audit_command = {
    .name = "audit",
    .summary = "find where LLVM's model disagrees with measurements",
    .usage = "Usage: uop audit [OPTION]... RESULTS... [PATTERN]...\n"
             "       uop audit [OPTION]... INPUT...\n"
             "       uop audit [OPTION]... PATTERN...\n"
             "Rank the places where LLVM's model disagrees with the hardware. RESULTS are a saved\n"
             "table, a model's file, a batch's output or a stored batch's id, and PATTERNs select "
             "their\n"
             "forms. An INPUT of 'uop batch', or the PATTERNs of 'uop table', are measured first.\n"
             "Noisy results are left out.\n",
    .examples =
        "Exit status: 0 the audit ran, whatever it found, 1 nothing could be compared, 2 a\n"
        "mistake in the command, 3 no daemon answered or it refused.\n"
        "Examples: uop audit results.jsonl -o audit.html\n"
        "          uop audit --model znver3 --corpus blocks.csv --format tablegen\n"
        "          uop audit bmi2 'vpmul*' --ports\n",
    .options = OPTIONS(
        {"--from FILE", "read RESULTS from this file, and refuse to measure anything", set_text,
         .target = &options.from},
        {"--model NAME", "take the figures of this model from 'uop model list' as the RESULTS",
         set_text, .target = &options.model},
        {"--corpus FILE", "rank forms by how many of this INPUT's blocks hold them", set_text,
         .target = &options.corpus},
        OPCODE_OPTION, PORTS_OPTION,
        MODE_OPTION("latency|inverse_throughput|uops",
                    "for forms, measure only latency or inverse_throughput; for blocks, uops also "
                    "counts uops"),
        OUTPUT_OPTION("write to this file in place of standard output"),
        FORMAT_OPTION(
            "text|csv|jsonl|html|tablegen",
            "choose the format (default: text, or with -o the file's ending, or else jsonl)"),
        {"--limit N",
         "take N clusters in text (default: 20) or tablegen, or for 0 every disagreement",
         set_count, .target = &options.limit},
        MIX_CPUS_OPTION("accept results from different CPUs"),
        {"--cpu NAME", "audit this CPU's model (default: that of the measured CPU)", set_cpu_field,
         FIELD("cpu")},
        PIPELINE_OPTION, ALIASING_OPTION),
    .groups = {&request_group},
    .max_operands = ANY_NUMBER,
    .run = run_audit,
};
