/* uop batch */
#include <unistd.h>

#include "batch/inputs.h"
#include "batch/job_writer.h"
#include "batch/run.h"
#include "cmd/shared_options.h"
#include "results/output.h"
#include "util/interruption.h"

static const char *file;

static bool set_file(const struct given_option *option)
{
    return file ? refuse("give one file at a time") : set_text(option);
}

static enum exit_status read_inputs(struct input_reader *inputs, char **operands)
{
    if (file && operands[0])
        return usage_error("give inputs or -f FILE, not both");
    if (!file && !operands[0] && isatty(STDIN_FILENO))
        return usage_error("give a file or a folder, as in: uop batch blocks.csv");
    if (!operands[0] && !inputs_read(inputs, file ? file : "-"))
        return EXIT_USAGE;
    for (; *operands; operands++)
        if (!inputs_read(inputs, *operands))
            return EXIT_USAGE;
    return inputs->spool->shard.total_items ? EXIT_DONE : usage_error("the input holds no items");
}

static enum exit_status run_batch(struct client *client, char **operands)
{
    struct batch_output output = {output_path(&output_options), .must_resume = batch_options.resume,
                                  .mix_cpus = batch_options.mix_cpus};
    AUTO_SPOOL struct request_spool spool = request_spool_new(request_options.fields);
    if (!request_spool_choose_shard(&spool, batch_options.shard) ||
        !job_writer_choose_format(&output_options, &output.is_csv))
        return EXIT_USAGE;
    struct input_reader inputs = {&spool, .output = output.path, .options = &request_options};
    enum exit_status status = read_inputs(&inputs, operands);
    if (status == EXIT_DONE)
        status = batch_run(client, &spool, &output);
    interruption_deliver();
    return status;
}

const struct command batch_command = {
    .name = "batch",
    .summary = "measure many snippets, from JSON Lines, a CSV of blocks or a folder",
    .usage =
        "Usage: uop batch [OPTION]... [INPUT]...\n"
        "Measure many snippets, and write a line for each, in input order. An INPUT is JSON Lines\n"
        "of requests, a BHive CSV (hex, then a published value), a .s file or a folder of them,\n"
        "or a C, C++ or ELF file.\n"
        "Without one, or with '-', read standard input. The request's options are the defaults\n"
        "for every item. Ctrl-C cancels what has not run, and keeps the results. With -o FILE,\n"
        "running the same command again resumes an interrupted batch.\n",
    .examples =
        "Exit status: 0 every item was measured, 1 some failed or were cancelled, 2 a mistake in\n"
        "the command, 3 no daemon answered or it refused.\n"
        "Examples: uop batch blocks.csv -o results.csv\n"
        "          uop batch kernels/ --mode uops > results.jsonl\n",
    .options = OPTIONS(
        {"-f, --file FILE", "read this INPUT", set_file, .target = &file},
        OUTPUT_OPTION("write to this file in place of standard output"),
        FORMAT_OPTION("jsonl|csv",
                      "choose the format (default: jsonl, or csv for a file that ends in .csv)"),
        RESUME_OPTION, SHARD_OPTION, MIX_CPUS_OPTION("allow resuming on another kind of CPU"),
        MODE_OPTION("cycles|uops",
                    "measure only cycles (the default), or uops and port pressure too"),
        {"--predict", "add a prediction to each result", set_true_field, FIELD("predict")},
        {"--predict-only", "predict each item, and measure nothing", set_predict_only_field,
         FIELD("predict")}),
    .groups = {&request_group, &model_group},
    .max_operands = ANY_NUMBER,
    .run = run_batch,
};
