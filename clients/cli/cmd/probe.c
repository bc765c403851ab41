/* uop probe. All that it prints but the block is a comment, so it can be added to a mapping. */
#include <string.h>

#include "base/memory.h"
#include "cmd/commands.h"
#include "probe/parts.h"
#include "probe/plot.h"
#include "render/result.h"
#include "util/print.h"

#define COMMENT "# "

static enum exit_status choose_parts(char **operands, bool chosen[PART_COUNT])
{
    for (size_t part = 0; part < PART_COUNT; part++)
        chosen[part] = !operands[0];
    for (; *operands; operands++) {
        AUTO_FREE char *name = xstrdup(*operands);
        for (char *gap; (gap = strpbrk(name, "- "));)
            *gap = '_';
        size_t part = 0;
        while (part < PART_COUNT && strcasecmp(name, part_names[part]) != 0)
            part++;
        if (part == PART_COUNT)
            return usage_error("a part is width, reorder_buffer, load_queue or store_queue, not "
                               "\"%s\"",
                               *operands);
        chosen[part] = true;
    }
    return EXIT_DONE;
}

static enum exit_status check_options(json_t *fields)
{
    const char *name;
    json_t *value;
    json_object_foreach (fields, name, value) {
        if (strcmp(name, "core") != 0 && strcmp(name, "budget_ms") != 0 &&
            strcmp(name, "label") != 0)
            return usage_error("of the request's options, 'uop probe' takes only --core, "
                               "--budget-ms and --label");
    }
    return EXIT_DONE;
}

/* The cores of one host may differ, so every measurement names the same one. */
static enum exit_status prepare_request(struct probe *probe)
{
    AUTO_JSON json_t *host = client_get(probe->client, "/v1/host");
    if (!host)
        return EXIT_NO_DAEMON;
    if (strcmp(json_text(host, "architecture", ""), "x86_64") != 0) {
        log_error("'uop probe' can time only x86-64 cores, and this daemon runs on %s",
                  json_text(host, "architecture", "another kind"));
        return EXIT_NO_DAEMON;
    }
    probe->request =
        json_pack("{ss ss si sO?}", "syntax", "intel", "label", "uop probe", "budget_ms", 1000,
                  "core", json_array_get(json_object_get(host, "cores"), 0));
    json_object_update(probe->request, probe->client->arguments->fields);
    return EXIT_DONE;
}

static void print_part(const json_t *report, const char *name)
{
    const json_t *figure = json_object_get(report, name);
    const json_t *missing = json_object_get(report, "unavailable");
    if (!json_is_object(figure))
        print_line(COMMENT "%s: %s", name,
                   json_text(json_array_get(missing, json_array_size(missing) - 1), "reason", ""));
    else if (json_object_get(figure, "sustained"))
        print_line(COMMENT "%s: %.0f  (%.2f instructions a cycle were sustained)", name,
                   number_in(figure, "value"), number_in(figure, "sustained"));
    else
        print_line(COMMENT "%s: %.0f entries  (%.0f to %.0f)", name, number_in(figure, "value"),
                   number_in(figure, "low"), number_in(figure, "high"));
    plot_curve(json_object_get(json_object_get(report, "curves"), name), COMMENT);
    print_blank();
    fflush(stdout);
}

/* Indented as a CPU's keys are in the shipped files, and by `uop mapping new`. */
static void print_block(const json_t *report)
{
    json_t *pipeline = json_object_get(report, "pipeline"), *size;
    print_remarks(report, COMMENT);
    fputs(COMMENT, stdout);
    print_origin(report);
    if (json_object_size(pipeline))
        print_line("    pipeline:");
    const char *name;
    json_object_foreach (pipeline, name, size) {
        print_line("      %s: %.0f", name, json_number_value(size));
    }
}

enum exit_status command_probe(struct client *client, char **operands)
{
    bool chosen[PART_COUNT], as_json = client->arguments->json;
    AUTO_JSON json_t *report =
        json_pack("{s{} s[] s[] s{}}", "pipeline", "unavailable", "warnings", "curves");
    struct probe probe = {client, .report = report, .status = choose_parts(operands, chosen)};
    if (probe.status == EXIT_DONE)
        probe.status = check_options(client->arguments->fields);
    if (probe.status == EXIT_DONE)
        probe.status = prepare_request(&probe);
    if (probe.status == EXIT_DONE)
        probe_let_daemon_learn(&probe);
    for (size_t part = 0; part < PART_COUNT && probe.status == EXIT_DONE; part++) {
        if (chosen[part])
            probe_part(&probe, part);
        if (chosen[part] && probe.status == EXIT_DONE && !as_json)
            print_part(report, part_names[part]);
    }
    if (probe.status == EXIT_DONE)
        (as_json ? print_json : print_block)(report);
    json_decref(probe.request);
    return probe.status;
}
