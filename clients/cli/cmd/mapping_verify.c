/* uop mapping verify */
#include <string.h>

#include "base/memory.h"
#include "cmd/commands.h"
#include "util/print.h"

/* One mapping on one core. `findings` gets {mapping, counter, check, verdict, detail} objects. */
struct verification {
    struct client *client;
    const json_t *mapping;
    int core;
    json_t *findings;
    json_t *checked; /* by counter name */
    bool has_pmu;
};

static void record(const struct verification *verification, const char *counter,
                   const json_t *check, const char *verdict, const char *detail)
{
    json_object_set(verification->checked, counter, json_true());
    json_array_append_new(verification->findings,
                          json_pack("{ss ss ss? ss ss}", "mapping",
                                    json_text(verification->mapping, "name", ""), "counter",
                                    counter, "check", json_text(check, "name", NULL), "verdict",
                                    verdict, "detail", detail));
}

static const json_t *figure_named(const json_t *result, const char *counter)
{
    const json_t *figure = json_object_get(json_object_get(result, "resources"), counter);
    if (!figure)
        figure = json_object_get(json_object_get(result, "validation"), counter);
    if (!figure)
        figure = json_object_get(result, counter);
    return strcmp(json_text(figure, "source", ""), "counter") == 0 ? figure : NULL;
}

static const char *find_in(const json_t *list, const char *key, const char *value,
                           const char *wanted)
{
    size_t i;
    json_t *item;
    json_array_foreach (list, i, item) {
        if (strcmp(json_text(item, key, ""), value) == 0)
            return json_text(item, wanted, NULL);
    }
    return NULL;
}

static const char *why_missing(const json_t *result, const char *counter)
{
    const char *reason = find_in(json_object_get(result, "unavailable"), "what", counter, "reason");
    if (!reason && strcmp(counter, "cycles") == 0)
        reason =
            find_in(json_object_get(result, "warnings"), "code", "cycle_counter_failed", "detail");
    return reason ? reason : "it could not be counted";
}

static void judge(const struct verification *verification, const json_t *check,
                  const json_t *result, const char *counter, const json_t *expected)
{
    const json_t *figure = figure_named(result, counter);
    if (!figure) {
        /* Without a PMU it is the host that fails, not the mapping. */
        record(verification, counter, check, verification->has_pmu ? "wrong" : "uncounted",
               why_missing(result, counter));
        return;
    }
    const char *contradiction =
        find_in(json_object_get(result, "warnings"), "code", "counter_disagrees", "detail");
    if (contradiction && strcmp(counter, "cycles") == 0) {
        record(verification, counter, check, "wrong", contradiction);
        return;
    }
    double low = number_in(expected, "low"), high = number_in(expected, "high");
    double value = number_in(figure, "value");
    /* Noise widens the interval, so only a miss by all of it is the counter's fault. */
    bool missed = number_in(figure, "high") < low || number_in(figure, "low") > high;
    AUTO_FREE char *detail = xasprintf("counted %.2f for `%s`, expected %g to %g", value,
                                       json_text(check, "asm", ""), low, high);
    record(verification, counter, check,
           missed                        ? "wrong"
           : value < low || value > high ? "unsure"
                                         : "ok",
           detail);
}

static bool run_check(const struct verification *verification, const json_t *check)
{
    AUTO_JSON json_t *request = json_pack("{ss ss si}", "asm", json_text(check, "asm", ""), "mode",
                                          "uops", "core", verification->core);
    AUTO_JSON json_t *job = client_measure(verification->client, request);
    if (!job)
        return false;
    const json_t *result = json_object_get(job, "result");
    const char *counter;
    json_t *expected;
    json_object_foreach (json_object_get(check, "expect"), counter, expected) {
        if (result)
            judge(verification, check, result, counter, expected);
        else
            record(verification, counter, check, "wrong",
                   json_text(json_object_get(job, "error"), "detail", "the snippet failed"));
    }
    return true;
}

/* Any code takes cycles, instructions and uops, so one more check covers those that were left out.
 */
static json_t *basic_check(const struct verification *verification)
{
    static const struct {
        const char *counter;
        double low, high;
    } basics[] = {{"cycles", 0.01, 100}, {"instructions", 0.95, 1.05}, {"uops", 0.4, 2.1}};
    json_t *expect = json_object();
    for (size_t i = 0; i < COUNT_OF(basics); i++)
        if (json_array_size(json_object_get(verification->mapping, basics[i].counter)) &&
            !json_object_get(verification->checked, basics[i].counter))
            json_object_set_new(expect, basics[i].counter,
                                json_pack("{sf sf}", "low", basics[i].low, "high", basics[i].high));
    return json_pack("{ss ss so}", "name", "any code", "asm", "nop", "expect", expect);
}

static bool verify_mapping(struct client *client, const json_t *core, json_t *findings)
{
    AUTO_JSON json_t *mapping = fetch_mapping(client, json_text(core, "mapping", ""));
    AUTO_JSON json_t *checked = json_object();
    struct verification verification = {
        client,   mapping, (int)number_in(core, "core"),
        findings, checked, json_is_true(json_object_get(core, "pmu"))};
    size_t i;
    json_t *item;
    json_array_foreach (json_object_get(mapping, "verify"), i, item) {
        if (!run_check(&verification, item))
            return false;
    }
    AUTO_JSON json_t *basic = basic_check(&verification);
    if (!mapping ||
        (json_object_size(json_object_get(basic, "expect")) && !run_check(&verification, basic)))
        return false;
    const char *resource;
    json_object_foreach (json_object_get(mapping, "resources"), resource, item) {
        if (!json_object_get(checked, resource))
            record(&verification, resource, NULL, "unchecked",
                   "no `verify` entry expects anything of it");
    }
    return true;
}

static void print_findings(const json_t *findings, const json_t *by_verdict)
{
    size_t i;
    json_t *finding;
    json_array_foreach (findings, i, finding) {
        if (strcmp(json_text(finding, "verdict", ""), "uncounted") != 0)
            print_line("%-9s  %-18s %s", json_text(finding, "verdict", ""),
                       json_text(finding, "counter", ""), json_text(finding, "detail", ""));
    }
    AUTO_JSON json_t *wrong = json_object();
    json_array_foreach (json_object_get(by_verdict, "wrong"), i, finding) {
        json_object_set(wrong, json_text(finding, "counter", ""), finding);
    }
    const char *counter;
    json_object_foreach (wrong, counter, finding) {
        print_line("%s in mapping %s does not count what it claims.", counter,
                   json_text(finding, "mapping", ""));
    }
    size_t uncounted = json_array_size(json_object_get(by_verdict, "uncounted"));
    if (uncounted)
        print_line("%zu checks need a PMU, which this daemon lacks; 'uop host' says why.",
                   uncounted);
    else if (!json_object_size(wrong))
        print_line("No counter was found wrong.");
}

static enum exit_status conclude(json_t *findings, bool as_json)
{
    AUTO_JSON json_t *by_verdict = json_object();
    AUTO_JSON json_t *document = json_pack("{sO}", "findings", findings);
    size_t i;
    json_t *finding;
    json_array_foreach (findings, i, finding) {
        json_append_under(by_verdict, json_text(finding, "verdict", ""), finding);
    }
    if (as_json)
        print_json(document);
    else
        print_findings(findings, by_verdict);
    bool failed = json_object_get(by_verdict, "wrong") || json_object_get(by_verdict, "uncounted");
    return failed ? EXIT_JOB_FAILED : EXIT_DONE;
}

enum exit_status command_mapping_verify(struct client *client, char **operands)
{
    (void)operands;
    AUTO_JSON json_t *host = client_get(client, "/v1/host");
    if (!host)
        return EXIT_NO_DAEMON;
    AUTO_JSON json_t *findings = json_array(), *verified = json_object();
    size_t i;
    json_t *core;
    json_array_foreach (json_object_get(host, "core_details"), i, core) {
        const char *name = json_text(core, "mapping", NULL);
        if (name && !json_object_get(verified, name) && !verify_mapping(client, core, findings))
            return EXIT_NO_DAEMON;
        if (name)
            json_object_set(verified, name, json_true());
    }
    if (json_object_size(verified) == 0) {
        log_error("no mapping matches this host; 'uop mapping new' writes a starting file");
        return EXIT_JOB_FAILED;
    }
    return conclude(findings, client->arguments->json);
}
