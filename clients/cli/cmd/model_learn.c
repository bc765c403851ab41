/* uop model learn */
#include <string.h>

#include "batch/progress.h"
#include "cmd/model.h"
#include "model/model_text.h"
#include "net/job.h"
#include "results/output.h"
#include "util/print.h"

/* The job's result stays in the daemon's history, so a failure here loses nothing for good. */
static enum exit_status write_model(const json_t *result, const char *path)
{
    FILE *file = output_open(path);
    if (!file)
        return EXIT_JOB_FAILED;
    print_learnt_file(file, result);
    return output_close(file, path) ? EXIT_DONE : EXIT_JOB_FAILED;
}

static enum exit_status run_model_learn(struct client *client, char **operands)
{
    (void)operands;
    const char *path = output_path(&output_options);
    if (path && !text_ends_with(path, ".model.yaml"))
        return usage_error("a model's file is known by its name, so let it end in .model.yaml");
    if (!output_can_write(path))
        return EXIT_USAGE;
    AUTO_JSON json_t *request = json_pack("{ss}", "label", "uop model learn");
    json_object_update(request, request_options.fields);
    enum exit_status status;
    client->watch = progress_draw_job;
    AUTO_JSON json_t *result = client_result(client, "/v1/learnings", request, &status);
    if (!result)
        return status;
    if (output_options.json)
        print_json(result);
    if (path || !output_options.json)
        status = write_model(result, path);
    log_info("learnt %s: %.0f forms in %.0f classes, from %.0f experiments in %.0f s",
             json_text(result, "name", ""), number_in(result, "forms"),
             number_in(result, "classes"), number_in(result, "experiments"),
             number_in(result, "seconds"));
    return status;
}

const struct command model_learn_command = {
    .name = "learn",
    .summary = "learn the model of the daemon's CPU, or go on with one that was interrupted",
    .parent = &model_command,
    .options = OPTIONS(
        OUTPUT_OPTION("write to this file, whose name ends in .model.yaml"),
        {"--name NAME", "name the model (default: as its mapping)", set_text_field, FIELD("name")},
        {"--mnemonics LIST", "learn only these, and those that the experiments need",
         add_to_list_field, FIELD("mnemonics")},
        CORE_OPTION, CORE_TYPE_OPTION,
        BUDGET_OPTION("let each experiment wait N milliseconds for a quiet core (default: 1000)"),
        LABEL_OPTION),
    .run = run_model_learn,
};
