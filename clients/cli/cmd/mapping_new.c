/* uop mapping new */
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "cmd/mapping.h"
#include "net/job.h"
#include "render/mapping_draft.h"
#include "util/print.h"
#include "util/words.h"

enum {
    /* The probe gives up on a part after thirty of these. */
    PROBE_BUDGET_MS = 250
};

/* The first core of each design, under its CPU's name. */
static json_t *name_designs(const json_t *host, const char *stem)
{
    json_t *cores = json_object(), *core;
    const json_t *first = json_object_get(host, "identity");
    size_t i;
    json_array_foreach (json_object_get(host, "core_details"), i, core) {
        json_t *identity = json_object_get(core, "identity");
        const char *type = json_text(identity, "core_type", NULL);
        unsigned part = (unsigned)number_in(identity, "part");
        AUTO_FREE char *name = type                               ? xasprintf("%s-%s", stem, type)
                               : part != number_in(first, "part") ? xasprintf("%s-%x", stem, part)
                                                                  : xstrdup(stem);
        if (!json_object_get(cores, name))
            json_object_set(cores, name, core);
    }
    return cores;
}

/* Adds the probe's result to the core's details. */
static enum exit_status probe_core(struct client *client, json_t *core)
{
    bool is_x86 = json_object_get(json_object_get(core, "identity"), "vendor");
    AUTO_JSON json_t *request = json_pack("{sO si ss so*}", "core", json_object_get(core, "core"),
                                          "budget_ms", PROBE_BUDGET_MS, "label", "uop mapping new",
                                          "parts", is_x86 ? NULL : json_array());
    log_info("measuring core %d, which takes a few seconds", (int)number_in(core, "core"));
    enum exit_status status;
    json_object_set_new(core, "probe", client_result(client, "/v1/probes", request, &status));
    return status;
}

/* That of the core's mapping. Failing that, LLVM's choice, which suits only the default type. */
static json_t *find_llvm_model(struct client *client, const json_t *core, bool is_default)
{
    const char *mapped = json_text(core, "mapping", NULL);
    AUTO_JSON json_t *mapping = mapped ? fetch_mapping(client, mapped) : NULL;
    if (json_text(mapping, "llvm_model", NULL) || !is_default)
        return json_incref(json_object_get(mapping, "llvm_model"));
    AUTO_JSON json_t *llvm = client_call(
        client, &(struct call){.method = "GET", .path = "/v1/llvm", .may_be_absent = true});
    return json_incref(json_object_get(llvm, "host_cpu"));
}

static void print_entries(const json_t *host, json_t *cores, const json_t *events,
                          void (*print_entry)(const struct core_design *))
{
    const char *name;
    json_t *core;
    json_object_foreach (cores, name, core) {
        const json_t *identity = json_object_get(core, "identity");
        print_entry(&(struct core_design){
            name, identity, json_object_get(core, "probe"),
            json_equal(identity, json_object_get(host, "identity")) ? events : NULL,
            json_text(core, "llvm_model", NULL)});
    }
}

static void print_file(const json_t *host, json_t *cores, const json_t *events)
{
    print_line("# %s", json_text(host, "cpu", ""));
    print_line("# Check this with `uop mapping check`, then put it in %s.", LOCAL_CONF_DIR);
    if (json_text(host, "mapping", NULL))
        print_line("# It will take this CPU over from the mapping %s.",
                   json_text(host, "mapping", ""));
    puts("version: 1\n\ncounter_sets:");
    print_entries(host, cores, events, print_draft_counter_set);
    puts("\ncpus:");
    print_entries(host, cores, events, print_draft_cpu);
}

static enum exit_status run_mapping_new(struct client *client, char **operands)
{
    const char *stem = operands[0] ? operands[0] : "mycpu";
    if (!is_word(stem, "-_") || *stem == '-' || strlen(stem) > 48)
        return usage_error("a CPU's name is up to 48 letters, digits, '-' and '_'; to save the "
                           "file, use: uop mapping new mycpu > mycpu.yaml");
    if (output_options.json)
        return usage_error("'uop mapping new' prints YAML, and has no --json");
    AUTO_JSON json_t *host = client_get(client, "/v1/host");
    AUTO_JSON json_t *events = host ? client_get(client, "/v1/events") : NULL;
    if (!events)
        return EXIT_NO_DAEMON;
    AUTO_JSON json_t *cores = name_designs(host, stem);
    const char *name;
    json_t *core;
    json_object_foreach (cores, name, core) {
        enum exit_status status = probe_core(client, core);
        if (status != EXIT_DONE)
            return status;
        bool is_default =
            json_equal(json_object_get(core, "identity"), json_object_get(host, "identity"));
        json_object_set_new(core, "llvm_model", find_llvm_model(client, core, is_default));
    }
    print_file(host, cores, json_object_get(events, "events"));
    return EXIT_DONE;
}

const struct command mapping_new_command = {
    .name = "new",
    .summary = "measure the daemon's CPU, and print a mapping file for it",
    .parent = &mapping_command,
    .operands = "[NAME]",
    .max_operands = 1,
    .run = run_mapping_new,
};
