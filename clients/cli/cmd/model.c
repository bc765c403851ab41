/* uop model list, show and diff */
#include "cmd/model.h"

#include <string.h>

#include "base/form_pattern.h"
#include "base/memory.h"
#include "model/diff.h"
#include "model/model_text.h"
#include "model/source.h"
#include "util/figures.h"
#include "util/print.h"

static const char *pattern_text;

static void print_list(const json_t *list)
{
    size_t i;
    json_t *model;
    json_array_foreach (json_object_get(list, "models"), i, model) {
        const char *name = json_text(model, "name", "");
        print_line("%c %-20s %s", has_text(list, "host", name) ? '*' : ' ', name,
                   json_text(model, "file", ""));
    }
    print_line("%s", json_text(list, "host", NULL)
                         ? "* this host"
                         : "No model matches this host. 'uop model learn' makes one.");
}

static enum exit_status run_model_list(struct client *client, char **operands)
{
    (void)operands;
    return client_show(client, client_get(client, "/v1/models"), print_list);
}

static enum exit_status show_forms(const json_t *model)
{
    struct form_pattern pattern = form_pattern_read(pattern_text);
    AUTO_JSON json_t *all = model_classes_by_form(model), *chosen = json_object();
    const char *form;
    json_t *class;
    json_object_foreach (all, form, class) {
        AUTO_FREE char *mnemonic = xstrndup(form, strcspn(form, " "));
        if (!form_pattern_matches(&pattern, form, mnemonic, ""))
            continue;
        json_object_set_new(chosen, form, json_copy(class));
        json_object_del(json_object_get(chosen, form), "forms");
    }
    if (!json_object_size(chosen)) {
        log_error("no form of %s matches \"%s\"", json_text(model, "name", ""), pattern_text);
        return EXIT_JOB_FAILED;
    }
    if (output_options.json)
        print_json(chosen);
    else
        print_model_forms(chosen);
    return EXIT_DONE;
}

static enum exit_status run_model_show(struct client *client, char **operands)
{
    enum exit_status status;
    AUTO_JSON json_t *model = model_fetch(client, operands[0], &status);
    if (model && pattern_text)
        return show_forms(model);
    if (model)
        (output_options.json ? print_json : print_model_outline)(model);
    return status;
}

static enum exit_status run_model_diff(struct client *client, char **operands)
{
    if (!operands[0] || !operands[1])
        return usage_error("name two models or files, as in: uop model diff znver2 znver3");
    enum exit_status status;
    AUTO_JSON json_t *a = model_fetch(client, operands[0], &status);
    AUTO_JSON json_t *b = a ? model_fetch(client, operands[1], &status) : NULL;
    if (!b)
        return status;
    AUTO_JSON json_t *diff = model_diff(a, b);
    if (output_options.json)
        print_json(diff);
    else
        print_model_diff(diff, output_options.full_listing);
    return EXIT_DONE;
}

const struct command model_command = {
    .name = "model",
    .summary = "learn, check, show, compare or export the models that predict for CPUs",
    .usage = "Usage: uop model ACTION\n"
             "Work with models, the files from which uopd simulates a CPU. A MODEL is a name from\n"
             "'uop model list', or a file.\n"
             "\n",
    .examples = "Examples: uop model learn -o mycpu.model.yaml\n"
                "          uop --local --conf-dir . model check\n"
                "          uop model show znver3 --forms 'vfmadd231*'\n"
                "          uop model diff znver2 znver3\n",
};

const struct command model_list_command = {
    .name = "list",
    .summary = "list the daemon's models",
    .parent = &model_command,
    .run = run_model_list,
};

const struct command model_show_command = {
    .name = "show",
    .summary = "show a model's parameters and ports (default: that of the daemon's CPU)",
    .parent = &model_command,
    .operands = "[MODEL]",
    .options = OPTIONS({"--forms PATTERN", "list the forms that match a mnemonic or a glob instead",
                        set_text, .target = &pattern_text}),
    .max_operands = 1,
    .run = run_model_show,
};

const struct command model_diff_command = {
    .name = "diff",
    .summary = "list the parameters and forms in which two models differ",
    .parent = &model_command,
    .operands = "MODEL MODEL",
    .options = OPTIONS(LISTING_OPTION),
    .max_operands = 2,
    .run = run_model_diff,
};
