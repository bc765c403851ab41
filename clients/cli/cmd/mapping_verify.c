/* uop mapping verify */
#include "cmd/mapping.h"
#include "net/job.h"
#include "render/verification_text.h"
#include "util/print.h"

/* One core for each of the host's mappings, by the mapping's name. */
static json_t *choose_cores(const json_t *host)
{
    json_t *cores = json_object(), *core;
    size_t i;
    json_array_foreach (json_object_get(host, "core_details"), i, core) {
        const char *name = json_text(core, "mapping", NULL);
        if (name && !json_object_get(cores, name))
            json_object_set(cores, name, json_object_get(core, "core"));
    }
    return cores;
}

static enum exit_status verify_core(struct client *client, json_t *core, json_t *findings)
{
    AUTO_JSON json_t *request = json_pack("{sO ss}", "core", core, "label", "uop mapping verify");
    enum exit_status status;
    AUTO_JSON json_t *result = client_result(client, "/v1/verifications", request, &status);
    json_array_extend(findings, json_object_get(result, "findings"));
    return status;
}

static enum exit_status run_mapping_verify(struct client *client, char **operands)
{
    (void)operands;
    AUTO_JSON json_t *host = client_get(client, "/v1/host");
    if (!host)
        return EXIT_NO_DAEMON;
    AUTO_JSON json_t *cores = choose_cores(host), *result = json_pack("{s[]}", "findings");
    if (json_object_size(cores) == 0) {
        log_error("no mapping matches this host; 'uop mapping new' writes a starting file");
        return EXIT_JOB_FAILED;
    }
    const char *name;
    json_t *core;
    json_object_foreach (cores, name, core) {
        enum exit_status status = verify_core(client, core, json_object_get(result, "findings"));
        if (status != EXIT_DONE)
            return status;
    }
    (output_options.json ? print_json : print_verification)(result);
    return verification_count(result, "wrong") || verification_count(result, "uncounted")
               ? EXIT_JOB_FAILED
               : EXIT_DONE;
}

const struct command mapping_verify_command = {
    .name = "verify",
    .summary = "run snippets of known behaviour, and name each counter that does not count what "
               "its mapping claims",
    .parent = &mapping_command,
    .run = run_mapping_verify,
};
