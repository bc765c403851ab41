/* uop model check */
#include "batch/inputs.h"
#include "cmd/model.h"
#include "model/check.h"
#include "model/random_blocks.h"
#include "model/source.h"
#include "util/figures.h"
#include "util/print.h"

enum {
    USUAL_BLOCKS = 1000,
    MOST_WORST = 1000,
};

static int block_count = -1, seed, worst_count = 5;

static enum exit_status read_blocks(struct request_spool *spool, char **operands)
{
    if (block_count >= 0 || seed)
        return usage_error(
            "--blocks and --seed are for generated blocks; leave them or the files out");
    struct input_reader inputs = {spool, .options = &request_options};
    for (; *operands; operands++)
        if (!inputs_read(&inputs, *operands))
            return EXIT_USAGE;
    return spool->shard.total_items ? EXIT_DONE : usage_error("the input holds no blocks");
}

static enum exit_status add_blocks(struct client *client, struct request_spool *spool,
                                   char **operands)
{
    enum exit_status status = operands[0] ? read_blocks(spool, operands) : EXIT_DONE;
    if (status != EXIT_DONE || (operands[0] && has_text(spool->defaults, "engine", "llvm")))
        return status;
    AUTO_JSON json_t *model = model_fetch(client, json_text(spool->defaults, "cpu", NULL), &status);
    if (!model || operands[0])
        return status;
    return random_blocks_add(spool, model, block_count < 0 ? USUAL_BLOCKS : block_count, seed)
               ? EXIT_DONE
               : EXIT_USAGE;
}

static enum exit_status run_model_check(struct client *client, char **operands)
{
    if (!block_count || block_count > MAX_SHARD_ITEMS || worst_count > MOST_WORST)
        return usage_error("--blocks is from 1 to %d, and --worst at most %d", MAX_SHARD_ITEMS,
                           MOST_WORST);
    AUTO_JSON json_t *defaults = json_pack("{sb ss si ss}", "predict", true, "engine", "uopd",
                                           "timeline", 0, "label", "uop model check");
    json_object_update(defaults, request_options.fields);
    AUTO_SPOOL struct request_spool spool = request_spool_new(defaults);
    enum exit_status status = add_blocks(client, &spool, operands);
    AUTO_JSON json_t *report =
        status == EXIT_DONE ? model_check(client, &spool, worst_count, &status) : NULL;
    if (report)
        (output_options.json ? print_json : print_model_check)(report);
    return status;
}

const struct command model_check_command = {
    .name = "check",
    .summary = "measure and predict the blocks of a batch's INPUT, or else generated ones, and "
               "show the error and the worst cases",
    .parent = &model_command,
    .operands = "[INPUT]...",
    .options = OPTIONS({"--blocks N", "generate this many blocks (default: 1000)", set_count,
                        .target = &block_count},
                       {"--seed N", "generate other blocks", set_count, .target = &seed},
                       {"--worst N", "cut down and show this many of the worst cases (default: 5)",
                        set_count, .target = &worst_count},
                       {"--repetition loop|duplicate",
                        "repeat each block in a loop (the default), or as copies", set_text_field,
                        FIELD("repetition")},
                       {"--engine uopd|llvm", "check uopd's model (the default), or LLVM's",
                        set_text_field, FIELD("engine")},
                       {"--cpu NAME", "check the model of this name", set_cpu_field, FIELD("cpu")},
                       PIPELINE_OPTION, CORE_OPTION, CORE_TYPE_OPTION),
    .max_operands = ANY_NUMBER,
    .run = run_model_check,
};
