/* uop mapping list, show and check */
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "cmd/mapping.h"
#include "net/private_daemon.h"
#include "util/print.h"

void print_mapping_errors(const json_t *errors)
{
    size_t i;
    json_t *error;
    json_array_foreach (errors, i, error) {
        print_line("error      %s:%d: %s", json_text(error, "file", ""),
                   (int)number_in(error, "line"), json_text(error, "detail", ""));
    }
}

static enum exit_status run_mapping_list(struct client *client, char **operands)
{
    (void)operands;
    AUTO_JSON json_t *catalog = client_get(client, "/v1/mappings");
    AUTO_JSON json_t *host = catalog ? client_get(client, "/v1/host") : NULL;
    if (!host)
        return EXIT_NO_DAEMON;
    if (output_options.json) {
        print_json(catalog);
        return EXIT_DONE;
    }
    AUTO_JSON json_t *in_use = json_object();
    size_t i;
    json_t *item;
    json_array_foreach (json_object_get(host, "core_details"), i, item) {
        json_append_under(in_use, json_text(item, "mapping", ""), item);
    }
    print_line("  %-20s %-20s %-18s %s", "cpu", "counters", "llvm_model", "file");
    json_array_foreach (json_object_get(catalog, "cpus"), i, item) {
        const char *name = json_text(item, "name", "");
        print_line("%c %-20s %-20s %-18s %s", json_object_get(in_use, name) ? '*' : ' ', name,
                   json_text(item, "counters", "-"), json_text(item, "llvm_model", "-"),
                   json_text(item, "file", ""));
    }
    if (json_object_get(in_use, ""))
        print_line("No mapping matches this host. 'uop mapping new' prints one that does.");
    else
        print_line("* this host");
    print_mapping_errors(json_object_get(catalog, "errors"));
    return EXIT_DONE;
}

static void print_counter(const char *name, const json_t *events)
{
    size_t i;
    json_t *event;
    json_array_foreach (events, i, event) {
        print_line("  %-18s %c %-48s %s", i ? "" : name, i ? '+' : ' ',
                   json_text(event, "event", ""), json_text(event, "config", "not encoded here"));
    }
}

static void print_members(const char *name, const json_t *members)
{
    AUTO_FREE char *sum = joined(members, NULL, " + ");
    print_line("  %-18s   %s", name, sum);
}

static void print_figure(const char *name, const json_t *figure)
{
    if (json_is_number(figure))
        print_line("  %-21s  %g", name, json_number_value(figure));
}

static void print_section(const json_t *mapping, const char *key,
                          void (*print_entry)(const char *, const json_t *))
{
    bool titled = false;
    const char *name;
    json_t *entry;
    json_object_foreach (json_object_get(mapping, key), name, entry) {
        if (!titled && !json_is_null(entry)) {
            print_line("%s", key);
            titled = true;
        }
        print_entry(name, entry);
    }
}

static void print_match(json_t *match)
{
    AUTO_BUFFER struct buffer text = {0};
    const char *key;
    json_t *value;
    json_object_foreach (match, key, value) {
        AUTO_FREE char *listed = joined(value, NULL, " ");
        buffer_printf(&text, "%s%s %s", text.size ? ", " : "", key, json_text(match, key, listed));
    }
    print_line("  %-18s   %s", "match", text.size ? text.data : "any CPU");
}

static void print_mapping(const json_t *mapping)
{
    print_line("%s, from %s:%d", json_text(mapping, "name", ""), json_text(mapping, "file", ""),
               (int)number_in(mapping, "line"));
    size_t i;
    json_t *match;
    json_array_foreach (json_object_get(mapping, "match"), i, match) {
        print_match(match);
    }
    static const char *const texts[] = {"counters", "pmu", "llvm_model", "hash"};
    for (i = 0; i < COUNT_OF(texts); i++)
        print_line("  %-18s   %s", texts[i], json_text(mapping, texts[i], "-"));
    static const char *const totals[] = {"cycles", "instructions", "uops"};
    for (i = 0; i < COUNT_OF(totals); i++)
        print_counter(totals[i], json_object_get(mapping, totals[i]));
    print_section(mapping, "resources", print_counter);
    print_section(mapping, "groups", print_members);
    print_section(mapping, "validation", print_counter);
    print_section(mapping, "model_units", print_members);
    print_section(mapping, "calibration", print_figure);
    print_section(mapping, "pipeline", print_figure);
}

static enum exit_status run_mapping_show(struct client *client, char **operands)
{
    AUTO_JSON json_t *host = operands[0] ? NULL : client_get(client, "/v1/host");
    if (!operands[0] && !host)
        return EXIT_NO_DAEMON;
    const char *name = json_text(host, "mapping", operands[0]);
    if (!name) {
        log_error("no mapping matches this host; 'uop mapping new' writes a starting file");
        return EXIT_JOB_FAILED;
    }
    return client_show(client, fetch_mapping(client, name), print_mapping);
}

/* The daemon's own loader is the judge, and it needs no daemon to be running. */
static enum exit_status run_mapping_check(struct client *client, char **operands)
{
    (void)client;
    if (!operands[0])
        return usage_error("name the files to check, as in: uop mapping check mycpu.yaml");
    if (output_options.json)
        return usage_error("'uop mapping check' prints FILE:LINE: cause, and has no --json");
    const char **words = NULL;
    size_t count = 0;
    *APPEND(words, count) = "--check";
    *APPEND(words, count) = "--";
    for (; *operands; operands++)
        *APPEND(words, count) = *operands;
    *APPEND(words, count) = NULL;
    private_daemon_exec(&connection_options, words);
}

const struct command mapping_command = {
    .name = "mapping",
    .summary = "list, show, check, create or verify the files that describe CPUs",
    .usage = "Usage: uop mapping ACTION\n"
             "Work with mappings, the files that tell uopd what a CPU can count.\n"
             "\n",
    .examples = "Examples: uop mapping list\n"
                "          uop mapping show skylake\n"
                "          uop mapping new mycpu > mycpu.yaml && uop mapping check mycpu.yaml\n"
                "          uop --local --conf-dir . mapping verify\n",
};

const struct command mapping_list_command = {
    .name = "list",
    .summary = "list every CPU that the daemon has a mapping for",
    .parent = &mapping_command,
    .run = run_mapping_list,
};

const struct command mapping_show_command = {
    .name = "show",
    .summary = "show a CPU's counters and their codes (default: the daemon's CPU)",
    .parent = &mapping_command,
    .operands = "[CPU]",
    .max_operands = 1,
    .run = run_mapping_show,
};

const struct command mapping_check_command = {
    .name = "check",
    .summary = "find the errors in files; this needs neither a daemon nor that CPU",
    .parent = &mapping_command,
    .operands = "FILE...",
    .max_operands = ANY_NUMBER,
    .daemon = NO_DAEMON,
    .run = run_mapping_check,
};
