/* uop probe */
#include <string.h>

#include "base/memory.h"
#include "cmd/commands.h"
#include "render/probe_text.h"
#include "util/print.h"

static enum exit_status add_part(json_t *request, const char *operand)
{
    AUTO_FREE char *name = xstrdup(operand);
    for (char *gap; (gap = strpbrk(name, "- "));)
        *gap = '_';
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

static enum exit_status check_options(json_t *fields)
{
    const char *name;
    json_t *value;
    json_object_foreach (fields, name, value) {
        if (strcmp(name, "core") != 0 && strcmp(name, "budget_ms") != 0 &&
            strcmp(name, "label") != 0)
            return usage_error("of the request's options, 'uop probe' takes only --core, "
                               "--budget-ms and --label");
    }
    return EXIT_DONE;
}

enum exit_status command_probe(struct client *client, char **operands)
{
    AUTO_JSON json_t *request = json_pack("{ss}", "label", "uop probe");
    enum exit_status status = check_options(client->arguments->fields);
    for (; *operands && status == EXIT_DONE; operands++)
        status = add_part(request, *operands);
    if (status != EXIT_DONE)
        return status;
    json_object_update(request, client->arguments->fields);
    AUTO_JSON json_t *job = client_run(client, "/v1/probes", request);
    if (!job)
        return EXIT_NO_DAEMON;
    const json_t *result = json_object_get(job, "result");
    if (result)
        (client->arguments->json ? print_json : print_probe)(result);
    else
        log_error("the probe failed: %s",
                  json_text(json_object_get(job, "error"), "detail", "it was cancelled"));
    return result ? EXIT_DONE : EXIT_JOB_FAILED;
}
