/* uop batch */
#include <unistd.h>

#include "batch/inputs.h"
#include "batch/run.h"
#include "cmd/commands.h"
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
    return inputs->spool->run.items ? EXIT_DONE : usage_error("the input holds no items");
}

enum exit_status command_batch(struct client *client, char **operands)
{
    struct request_spool spool;
    struct input_reader inputs = {.spool = &spool, .output = report_path(client->arguments)};
    enum exit_status status = request_spool_start(&spool, client->arguments);
    if (status == EXIT_DONE)
        status = read_inputs(&inputs, client->arguments->file, operands);
    if (status == EXIT_DONE)
        status = batch_run(client, &spool, &(struct batch_style){.columns = &batch_columns});
    request_spool_free(&spool);
    interruption_deliver();
    return status;
}
