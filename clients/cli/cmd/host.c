/* uop host */
#include "base/memory.h"
#include "cmd/mapping.h"
#include "cmd/multi_host.h"
#include "util/print.h"

static void print_identity(const json_t *host)
{
    const json_t *identity = json_object_get(host, "identity");
    if (json_object_get(identity, "vendor"))
        print_line("cpu        %s (%s, family %#x, model %#x, stepping %d)",
                   json_text(host, "cpu", ""), json_text(identity, "vendor", ""),
                   (unsigned)number_in(identity, "family"), (unsigned)number_in(identity, "model"),
                   (int)number_in(identity, "stepping"));
    else
        print_line("cpu        %s", json_text(host, "cpu", ""));
}

/* One line for each mapping in use, since a hybrid part has several. */
static void print_cores(const json_t *host)
{
    AUTO_JSON json_t *by_mapping = json_object();
    size_t i;
    json_t *cores, *core;
    json_array_foreach (json_object_get(host, "core_details"), i, core) {
        json_append_under(by_mapping, json_text(core, "mapping", "none"), core);
    }
    const char *mapping;
    json_object_foreach (by_mapping, mapping, cores) {
        AUTO_FREE char *numbers = joined(cores, "core", ",");
        print_line("cores      %s", numbers);
        print_line("mapping    %s", mapping);
    }
}

static void print_host(const json_t *host)
{
    print_identity(host);
    print_cores(host);
    print_line("counters   %s", json_is_true(json_object_get(host, "pmu")) ? "yes" : "no");
    print_line("microcode  %s", json_text(host, "microcode", "unknown"));
    print_line("kernel     %s", json_text(host, "kernel", ""));
    AUTO_FREE char *compilers = joined(json_object_get(host, "compilers"), NULL, ", ");
    print_line("compilers  %s", compilers && *compilers ? compilers : "none");
    print_line("uopd       %s, %d jobs waiting", json_text(host, "version", ""),
               (int)number_in(host, "queued"));
    size_t i;
    json_t *finding;
    json_array_foreach (json_object_get(host, "findings"), i, finding) {
        print_line("note       %s", json_text(finding, "detail", ""));
    }
    print_mapping_errors(json_object_get(host, "mapping_errors"));
}

static enum exit_status run_host(struct client *client, char **operands)
{
    (void)operands;
    if (hosts_are_several(&connection_options))
        return multi_host_describe(client);
    return client_show(client, client_get(client, "/v1/host"), print_host);
}

const struct command host_command = {
    .name = "host",
    .summary = "show the CPU, its measuring cores, and what it cannot count",
    .usage =
        "Usage: uop host\n"
        "Show the daemon's CPU, measuring cores and mapping, and anything that limits measuring.\n",
    .examples = "Example: uop --local host\n",
    .groups = {&multi_host_group},
    .run = run_host,
};
