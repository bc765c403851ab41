/* uop mapping new */
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "cmd/mapping.h"
#include "util/print.h"
#include "util/words.h"

static void print_counter_set(const char *name, bool is_x86)
{
    print_line("  %s:", name);
    print_line("    # pmu: %-21s # a libpfm table, for event names without a prefix",
               is_x86 ? "skl" : "arm_n1");
    puts("    cycles: perf::cycles         # every PMU knows these two\n"
         "    instructions: perf::instructions\n"
         "    # Take the rest from the CPU's manual, by name or as raw codes.");
    puts(is_x86 ? "    # uops: r010e\n"
                  "    # resources:\n"
                  "    #   Port0: r01a1\n"
                  "    #   Port1: r02a1\n"
                  "    # groups:\n"
                  "    #   Port01: [Port0, Port1]"
                : "    # uops: r3a\n"
                  "    # resources:\n"
                  "    #   Memory: r70 + r71");
    puts("    verify:                      # what `uop mapping verify` runs, and expects\n"
         "      - name: one addition");
    print_line("        asm: %s", is_x86 ? "add rax, rbx" : "add x0, x0, x1");
    puts("        expect: {instructions: 1}");
}

static void print_cpu(const char *name, const json_t *identity)
{
    print_line("  %s:", name);
    puts("    match:");
    static const char *const words[] = {"vendor", "core_type"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (json_object_get(identity, words[i]))
            print_line("      %s: \"%s\"", words[i], json_text(identity, words[i], ""));
    static const char *const numbers[] = {"family", "model", "implementer", "part"};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        if (json_object_get(identity, numbers[i]))
            print_line("      %s: 0x%02x", numbers[i], (unsigned)number_in(identity, numbers[i]));
    print_line("    counters: %s", name);
    print_line("    # llvm_model: %-14s # as `llc -mcpu=help` names it",
               json_object_get(identity, "vendor") ? "skylake" : "neoverse-n1");
    puts("    # Without these the daemon learns them, which a busy SMT sibling can mislead.\n"
         "    # calibration: {nops_per_cycle: 4, multiply_latency: 3}");
}

/* One identity for each design of core, under its CPU's name. */
static json_t *name_designs(const json_t *host, const char *stem)
{
    json_t *designs = json_object();
    const json_t *first = json_object_get(host, "identity");
    size_t i;
    json_t *core;
    json_array_foreach (json_object_get(host, "core_details"), i, core) {
        json_t *identity = json_object_get(core, "identity");
        const char *type = json_text(identity, "core_type", NULL);
        unsigned part = (unsigned)number_in(identity, "part");
        AUTO_FREE char *name = type                               ? xasprintf("%s-%s", stem, type)
                               : part != number_in(first, "part") ? xasprintf("%s-%x", stem, part)
                                                                  : xstrdup(stem);
        json_object_set(designs, name, identity);
    }
    return designs;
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
    if (!host)
        return EXIT_NO_DAEMON;
    AUTO_JSON json_t *designs = name_designs(host, stem);
    const char *name;
    json_t *identity;
    print_line("# %s. Not yet checked on hardware.", json_text(host, "cpu", ""));
    print_line("# Check this with `uop mapping check`, then put it in %s.", LOCAL_CONF_DIR);
    if (json_text(host, "mapping", NULL))
        print_line(
            "# It will take this CPU over from the mapping %s, so copy that one's calibration.",
            json_text(host, "mapping", ""));
    puts("version: 1\n\ncounter_sets:");
    json_object_foreach (designs, name, identity) {
        print_counter_set(name, json_object_get(identity, "vendor"));
    }
    puts("\ncpus:");
    json_object_foreach (designs, name, identity) {
        print_cpu(name, identity);
    }
    return EXIT_DONE;
}

const struct command mapping_new_command = {
    .name = "new",
    .summary = "print a file to start from, for the daemon's CPU",
    .parent = &mapping_command,
    .operands = "[NAME]",
    .max_operands = 1,
    .run = run_mapping_new,
};
