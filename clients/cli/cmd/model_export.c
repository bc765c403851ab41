/* uop model export */
#include <string.h>

#include "base/memory.h"
#include "cmd/model.h"
#include "model/source.h"
#include "results/output.h"
#include "util/words.h"
#include "llvm/class_names.h"
#include "llvm/opcode_costs.h"
#include "llvm/opcodes.h"
#include "llvm/sched_model.h"
#include "llvm/tablegen.h"

static bool write_json(const struct sched_model *sched, const char *path)
{
    AUTO_JSON json_t *document = json_copy((json_t *)sched->model);
    json_object_del(document, "classes");
    json_object_set(document, "opcodes", sched->costs);
    FILE *file = output_open(path);
    if (!file)
        return false;
    json_dumpf(document, file, JSON_INDENT(1) | JSON_SORT_KEYS | JSON_ENSURE_ASCII | JSON_DIGITS);
    fputc('\n', file);
    return output_close(file, path);
}

/* Beside the model's file, or else after the model. */
static bool write_counters(const struct sched_model *sched, const json_t *mapping, const char *path)
{
    bool is_named = path && text_ends_with(path, ".td");
    AUTO_FREE char *own =
        is_named ? xasprintf("%.*sPfmCounters.td", (int)(strlen(path) - strlen(".td")), path)
                 : NULL;
    FILE *file = output_open(own);
    if (!file)
        return false;
    if (own)
        log_info("the counters are in %s", own);
    else
        fputc('\n', file);
    pfm_counters_write(file, sched, mapping);
    return output_close(file, own);
}

static bool write_tablegen(struct client *client, const struct sched_model *sched, const char *path)
{
    const char *name = json_text(sched->model, "name", "");
    AUTO_FREE char *route = client_path("/v1/mappings/", name, "");
    AUTO_JSON json_t *mapping =
        client_call(client, &(struct call){.method = "GET", .path = route, .may_be_absent = true});
    FILE *file = output_open(path);
    if (!file)
        return false;
    sched_model_write(file, sched);
    if (!mapping)
        log_info("no mapping is named %s, so there are no counters to write", name);
    return output_close(file, path) && (!mapping || write_counters(sched, mapping, path));
}

static enum exit_status run_model_export(struct client *client, char **operands)
{
    const char *path = output_path(&output_options), *format = output_options.format;
    if (!format)
        format =
            output_options.json || (path && text_ends_with(path, ".json")) ? "json" : "tablegen";
    if (!is_one_of(format, "tablegen", "json"))
        return usage_error("--format is tablegen or json, not \"%s\"", format);
    if (!output_can_write(path) || (operands[0] && output_would_replace(path, operands[0])))
        return EXIT_USAGE;
    enum exit_status status;
    AUTO_JSON json_t *model = model_fetch(client, operands[0], &status);
    const json_t *known = model ? opcodes_fetch(client) : NULL;
    if (!known)
        return model ? EXIT_NO_DAEMON : status;
    AUTO_JSON json_t *by_form = model_classes_by_form(model);
    AUTO_JSON json_t *costs = opcode_costs(model, by_form, known), *classes = classes_name(costs);
    AUTO_FREE char *prefix = tablegen_name(json_text(model, "name", ""));
    struct sched_model sched = {model, costs, classes, prefix};
    bool is_written = strcmp(format, "json") == 0 ? write_json(&sched, path)
                                                  : write_tablegen(client, &sched, path);
    return is_written ? EXIT_DONE : EXIT_JOB_FAILED;
}

const struct command model_export_command = {
    .name = "export",
    .summary = "write a model as a draft of a scheduling model for LLVM, or as JSON by opcode",
    .parent = &model_command,
    .operands = "[MODEL]",
    .options = OPTIONS(
        FORMAT_OPTION("tablegen|json",
                      "choose the format (default: tablegen, or json for -o *.json)"),
        OUTPUT_OPTION("write to this file; with NAME.td, the counters go to NAMEPfmCounters.td")),
    .max_operands = 1,
    .run = run_model_export,
};
