/* uop probe */
#include <string.h>

#include "base/memory.h"
#include "cmd/shared_options.h"
#include "net/job.h"
#include "render/probe_text.h"
#include "util/print.h"
#include "util/words.h"

static enum exit_status add_part(json_t *request, const char *operand)
{
    AUTO_FREE char *name = replace_all(replace_all(xstrdup(operand), '-', '_'), ' ', '_');
    const char *const *part = probe_parts;
    while (*part && strcasecmp(name, *part) != 0)
        part++;
    if (!*part)
        return usage_error("a part is width, reorder_buffer, load_queue or store_queue, not \"%s\"",
                           operand);
    AUTO_JSON json_t *item = json_string(*part);
    json_append_under(request, "parts", item);
    return EXIT_DONE;
}

static enum exit_status run_probe(struct client *client, char **operands)
{
    AUTO_JSON json_t *request = json_pack("{ss}", "label", "uop probe");
    enum exit_status status = EXIT_DONE;
    for (; *operands && status == EXIT_DONE; operands++)
        status = add_part(request, *operands);
    if (status != EXIT_DONE)
        return status;
    json_object_update(request, request_options.fields);
    AUTO_JSON json_t *result = client_result(client, "/v1/probes", request, &status);
    if (result)
        (output_options.json ? print_json : print_probe)(result);
    return status;
}

const struct command probe_command = {
    .name = "probe",
    .summary = "find the pipeline's width and the sizes of its queues",
    .usage =
        "Usage: uop probe [OPTION]... [PART]...\n"
        "Measure an x86-64 core's width, reorder_buffer, load_queue and store_queue, or only the\n"
        "PARTs that you name. The output plots the timings for each queue, and ends with a\n"
        "'pipeline:' block for a mapping file.\n",
    .examples = "Example: uop probe store_queue\n",
    .options = OPTIONS(
        CORE_OPTION, CORE_TYPE_OPTION,
        BUDGET_OPTION("let each measurement wait N milliseconds for a quiet core (default: 1000)"),
        LABEL_OPTION),
    .max_operands = ANY_NUMBER,
    .run = run_probe,
};
