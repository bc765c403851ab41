#include "cmd/exegesis.h"

#include <string.h>

#include "cmd/measure.h"
#include "net/job.h"
#include "results/output.h"
#include "results/row_json.h"
#include "util/words.h"
#include "llvm/exegesis.h"
#include "llvm/opcodes.h"

/* They are written together at the end, so that a failure leaves an earlier file as it was. */
static struct rows rows;
static json_t *predictions;

bool exegesis_is_wanted(void)
{
    const char *path = output_path(&output_options), *dot = path ? strrchr(path, '.') : NULL;
    if (output_options.format)
        return strcasecmp(output_options.format, "exegesis") == 0;
    return dot && !output_options.json &&
           (strcasecmp(dot, ".yaml") == 0 || strcasecmp(dot, ".yml") == 0);
}

enum mode exegesis_mode(void)
{
    const char *name =
        json_text(request_options.fields, "mode", form_options.ports ? "uops" : "latency");
    enum mode mode = name_number(mode_names, name);
    if (output_options.json)
        log_error("--json and --format exegesis each name a format; give one");
    else if (form_options.ports && mode != MODE_UOPS)
        log_error("an exegesis file holds one mode; give --ports or --mode %s", name);
    else if (mode == MODE_OTHER)
        log_error("an exegesis file's --mode is latency, inverse_throughput or uops, not \"%s\"",
                  name);
    else
        return mode;
    return MODE_OTHER;
}

static enum exit_status collect(const json_t *document, const struct input *input,
                                bool one_of_several)
{
    json_t *result = json_object_get(document, "result");
    if (!result)
        return show_measurement(document, input, one_of_several);
    if (json_object_get(result, "prediction_error")) {
        print_failure(json_object_get(result, "prediction_error"), input);
        return EXIT_JOB_FAILED;
    }
    AUTO_ROW struct row job = row_from_json(document);
    if (job.form) {
        row_add_job(rows_add(&rows, row_empty_form(job.form)), exegesis_mode(), &job);
    } else {
        rows_add(&rows, row_take(&job));
        json_array_append(predictions, json_object_get(result, "prediction"));
    }
    return EXIT_DONE;
}

static bool has_prediction_options(void)
{
    const char *name;
    json_t *value;
    json_object_foreach (request_options.fields, name, value)
        if (is_one_of(name, "predict", "engine", "cpu", "pipeline", "aliasing", "timeline"))
            return true;
    return false;
}

static enum exit_status check_options(char **operands)
{
    const char *input = code_options.file ? code_options.file : operands[0];
    if (!exegesis_is_wanted())
        return usage_error("'uop measure' takes -o and --format only for --format exegesis; there "
                           "is also --json");
    if (has_prediction_options())
        return usage_error("an exegesis file holds only measurements; leave out the options of "
                           "the prediction");
    if (hosts_are_several(&connection_options))
        return usage_error("an exegesis file is of one CPU, so name one host with -H");
    return !exegesis_mode() || (input && output_would_replace(output_path(&output_options), input))
               ? EXIT_USAGE
               : EXIT_DONE;
}

enum exit_status measure_for_exegesis(struct client *client, char **operands)
{
    enum exit_status status = check_options(operands);
    if (status != EXIT_DONE)
        return status;
    enum mode mode = exegesis_mode();
    json_object_set_new(request_options.fields, "mode", json_string(mode_names[mode]));
    /* A snippet's opcodes come with its prediction. */
    if (!code_options.instruction && !form_options.opcode_names)
        json_object_update_new(request_options.fields,
                               json_pack("{sb ss}", "predict", true, "engine", "llvm"));
    else if (!opcodes_fetch(client))
        return EXIT_NO_DAEMON;
    AUTO_JSON json_t *collected = predictions = json_array();
    status = run_on_code(client, operands, &(struct job_kind){client_measure, .show = collect});
    if (rows.count)
        status = worse_status(
            status, exegesis_write(client, &rows, collected, mode, output_path(&output_options)));
    rows_free(&rows);
    return status;
}
