/* uop measure --format exegesis */
#include "cmd/measure.h"
#include "options/hosts.h"
#include "results/output.h"
#include "results/row_json.h"
#include "llvm/exegesis.h"
#include "llvm/opcodes.h"

/* They are written together at the end, so that a failure leaves an earlier file as it was. */
static struct rows rows;
static json_t *predictions;

static enum exit_status collect(const struct arguments *arguments, const json_t *document,
                                const struct input *input, bool one_of_several)
{
    json_t *result = json_object_get(document, "result");
    if (!result)
        return measure_show(arguments, document, input, one_of_several);
    if (json_object_get(result, "prediction_error")) {
        print_failure(json_object_get(result, "prediction_error"), input);
        return EXIT_JOB_FAILED;
    }
    AUTO_ROW struct row job = row_from_json(document);
    if (job.form) {
        row_add_job(rows_add(&rows, row_empty_form(job.form)), exegesis_mode(arguments), &job);
    } else {
        rows_add(&rows, row_take(&job));
        json_array_append(predictions, json_object_get(result, "prediction"));
    }
    return EXIT_DONE;
}

static enum exit_status check_options(const struct arguments *arguments, char **operands)
{
    const char *input = arguments->file ? arguments->file : operands[0];
    if (!exegesis_is_wanted(arguments))
        return usage_error("'uop measure' takes -o and --format only for --format exegesis; there "
                           "is also --json");
    if (arguments->given[OPTIONS_PREDICT] || arguments->given[OPTIONS_MODEL])
        return usage_error("an exegesis file holds only measurements; leave out the options of "
                           "the prediction");
    if (hosts_are_several(arguments))
        return usage_error("an exegesis file is of one CPU, so name one host with -H");
    return !exegesis_mode(arguments) ||
                   (input && output_would_replace(output_path(arguments), input))
               ? EXIT_USAGE
               : EXIT_DONE;
}

/* A snippet's opcodes come with its prediction. */
static enum exit_status measure_entries(struct client *client, char **operands)
{
    const struct arguments *given = client->arguments;
    bool is_form = given->instruction || given->opcode_names;
    if (is_form && !opcodes_fetch(client))
        return EXIT_NO_DAEMON;
    AUTO_JSON json_t *fields = json_copy(given->fields);
    json_object_update_new(fields, json_pack("{ss so*}", "mode", mode_names[exegesis_mode(given)],
                                             "predict", is_form ? NULL : json_true()));
    struct arguments own = *given;
    own.fields = fields;
    client->arguments = &own;
    enum exit_status status =
        measure_with(client, operands, &(struct inquiry){client_measure, .show = collect});
    client->arguments = given;
    return status;
}

enum exit_status exegesis_measure(struct client *client, char **operands)
{
    enum exit_status status = check_options(client->arguments, operands);
    if (status != EXIT_DONE)
        return status;
    AUTO_JSON json_t *collected = predictions = json_array();
    status = measure_entries(client, operands);
    enum exit_status written = rows.count ? exegesis_write(client, &rows, collected) : EXIT_DONE;
    rows_free(&rows);
    return written > status ? written : status;
}
