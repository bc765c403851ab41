/* uop batch */
#include <unistd.h>

#include "batch/inputs.h"
#include "batch/job_writer.h"
#include "batch/run.h"
#include "cmd/commands.h"
#include "results/output.h"
#include "util/interruption.h"

static enum exit_status read_inputs(struct input_reader *inputs, const char *file, char **operands)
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

enum exit_status command_batch(struct client *client, char **operands)
{
    const struct arguments *arguments = client->arguments;
    struct batch_options options = {output_path(arguments), .must_resume = arguments->resume};
    AUTO_SPOOL struct request_spool spool = request_spool_new(arguments->fields);
    if (!request_spool_choose_shard(&spool, arguments->shard) ||
        !job_writer_choose_format(arguments, &options.is_csv))
        return EXIT_USAGE;
    struct input_reader inputs = {&spool, .output = options.path};
    enum exit_status status = read_inputs(&inputs, arguments->file, operands);
    if (status == EXIT_DONE)
        status = batch_run(client, &spool, &options);
    interruption_deliver();
    return status;
}
