#include "cmd/multi_host.h"

#include <string.h>

#include "base/memory.h"
#include "net/job.h"
#include "render/choices.h"
#include "render/host_columns.h"
#include "render/result.h"
#include "util/figures.h"
#include "util/print.h"

/* One table. Start with {fanout, send, add, inputs}. */
struct host_table {
    struct fanout *fanout;
    request_sender *send;
    void (*add)(json_t *rows, size_t column, const json_t *result);
    const struct input *inputs; /* NULL where the replies are not jobs */
    json_t *rows;
    json_t *earlier; /* each peer's result before its latest, in a table of two requests */
};

static void host_table_free(struct host_table *table)
{
    json_decref(table->rows);
    json_decref(table->earlier);
}

#define AUTO_HOST_TABLE __attribute__((cleanup(host_table_free)))

static double budget_ms(void)
{
    return number_in(request_options.fields, "budget_ms");
}

static json_t *result_of(const struct host_table *table, const struct peer *peer)
{
    return table->inputs ? json_object_get(peer->reply, "result") : peer->reply;
}

static const char *state_of(const struct host_table *table, const struct peer *peer)
{
    if (!peer->reply)
        return peer->was_late ? "too slow" : peer->was_refused ? "refused" : "no answer";
    if (!table->inputs)
        return "up";
    return json_text(result_of(table, peer), "quality", json_text(peer->reply, "state", "failed"));
}

static void add_replies(struct host_table *table)
{
    if (!table->rows)
        table->rows = json_pack("{s[]}", "state");
    for (size_t i = 0; i < table->fanout->count; i++) {
        const struct peer *peer = &table->fanout->peers[i];
        const json_t *result = result_of(table, peer);
        if (!result || !has_text(json_array_get(table->earlier, i), "quality", "noisy"))
            host_columns_set(table->rows, "state", i, "%s", state_of(table, peer));
        if (result)
            table->add(table->rows, i, result);
    }
}

static void print_document(const struct fanout *fanout, bool one_of_several)
{
    AUTO_JSON json_t *document = json_pack("{s[]}", "hosts");
    for (const struct peer *each = fanout->peers; each < fanout->peers + fanout->count; each++)
        json_array_append_new(json_object_get(document, "hosts"),
                              json_pack("{so sO? ss?}", "name", json_string_nocheck(each->name),
                                        "reply", each->reply, "error", each->error));
    (one_of_several ? print_json_line : print_json)(document);
}

static void print_side_notes(const json_t *side, const char *prefix)
{
    if (json_is_object(json_object_get(side, "region"))) {
        AUTO_FREE char *region = describe_choice(json_object_get(side, "region"));
        print_line("%s%s", prefix, region);
    }
    print_details(side, prefix);
    print_changes_and_warnings(side, prefix);
}

static void print_notes_of(const json_t *result, const char *name)
{
    AUTO_FREE char *prefix = xasprintf("%s: ", name);
    AUTO_FREE char *of_a = xasprintf("%s: A: ", name), *of_b = xasprintf("%s: B: ", name);
    print_unavailable(result, prefix);
    print_side_notes(result, prefix);
    if (json_object_get(result, "prediction_error"))
        print_line("%sno prediction: %s", prefix,
                   json_text(json_object_get(result, "prediction_error"), "detail", ""));
    if (json_is_object(json_object_get(result, "no_verdict")))
        print_line("%sno verdict: %s", prefix,
                   json_text(json_object_get(result, "no_verdict"), "detail", ""));
    print_side_notes(json_object_get(result, "a"), of_a);
    print_side_notes(json_object_get(result, "b"), of_b);
}

static void print_notes(const struct host_table *table)
{
    for (size_t i = 0; i < table->fanout->count; i++) {
        const struct peer *peer = &table->fanout->peers[i];
        const json_t *result = result_of(table, peer), *host = json_object_get(result, "host");
        if (host || json_array_size(json_object_get(result, "warnings")) ||
            json_array_size(json_object_get(result, "unavailable")))
            print_blank();
        if (host)
            print_line("%s: %s, core %d", peer->name, json_text(host, "cpu", ""),
                       (int)number_in(host, "core"));
        print_notes_of(json_array_get(table->earlier, i), peer->name);
        print_notes_of(result, peer->name);
    }
}

static enum exit_status print_peer_error(const struct host_table *table, const struct peer *peer)
{
    const json_t *error = json_object_get(peer->reply, "error");
    if (result_of(table, peer))
        return EXIT_DONE;
    fanout_prefix_messages(peer);
    if (!peer->reply)
        log_error("%s", peer->error);
    else if (!error)
        log_error("the job was cancelled");
    else if (!output_options.json)
        print_failure(error, &table->inputs[has_text(error, "side", "b")]);
    fanout_prefix_messages(NULL);
    return peer->reply ? EXIT_JOB_FAILED : EXIT_NO_DAEMON;
}

static enum exit_status show(struct host_table *table, bool one_of_several)
{
    const struct fanout *fanout = table->fanout;
    add_replies(table);
    if (output_options.json) {
        print_document(fanout, one_of_several);
    } else {
        host_columns_print(fanout, table->rows);
        print_notes(table);
    }
    fflush(stdout);
    enum exit_status worst = EXIT_DONE;
    for (size_t i = 0; i < fanout->count; i++) {
        enum exit_status status = print_peer_error(table, &fanout->peers[i]);
        worst = worse_status(worst, status);
    }
    return worst;
}

/* The caller's, if some host found several regions, or for --loop all loops, in the text. */
static json_t *regions_offered(const struct fanout *fanout)
{
    for (size_t i = 0; i < fanout->count; i++) {
        json_t *choices = choices_to_go_through(fanout->peers[i].reply, request_options.all_loops);
        if (choices)
            return json_incref(choices);
    }
    return NULL;
}

static enum exit_status show_each_region(struct host_table *table, json_t *request,
                                         const json_t *regions)
{
    enum exit_status worst = EXIT_DONE;
    size_t i;
    json_t *region;
    json_array_foreach (regions, i, region) {
        AUTO_FREE char *title = describe_choice(region);
        if (i && !output_options.json)
            print_blank();
        if (!output_options.json)
            print_line("%s", title);
        json_object_set(request, "region", json_object_get(region, "number"));
        json_decref(TAKE(table->rows));
        fanout_send(table->fanout, table->send, request);
        enum exit_status status = show(table, true);
        worst = worse_status(worst, status);
    }
    return worst;
}

/* As on one host, a form without a mode gets its latencies and then all the rest. */
static void measure_rest_of_form(struct host_table *table, json_t *request)
{
    add_replies(table);
    table->earlier = json_array();
    for (size_t i = 0; i < table->fanout->count; i++) {
        json_t *result = result_of(table, &table->fanout->peers[i]);
        json_array_append(table->earlier, result ? result : json_null());
    }
    json_object_set_new(request, "mode", json_string("uops"));
    fanout_send(table->fanout, table->send, request);
}

/* For people, asks again for the main loop wherever some host wants one chosen. */
static void choose_main_loops(const struct host_table *table, json_t *request)
{
    struct fanout *fanout = table->fanout;
    for (size_t i = 0; i < fanout->count;) {
        const json_t *job = fanout->peers[i++].reply;
        if (!choose_main_loop(request, job))
            continue;
        log_info("%s has %zu loops, and the likely main one was taken; --loop takes another",
                 table->inputs[has_text(json_object_get(job, "error"), "side", "b")].name,
                 json_array_size(loops_offered(job)));
        fanout_send(fanout, table->send, request);
        i = 0;
    }
}

static enum exit_status send_to_all(const struct host_table *table, json_t *request)
{
    enum exit_status status = fanout_open(table->fanout);
    if (status != EXIT_DONE)
        return status;
    fanout_send(table->fanout, table->send, request);
    if (table->inputs && !output_options.json && !request_options.all_loops)
        choose_main_loops(table, request);
    return EXIT_DONE;
}

enum exit_status multi_host_run(const struct client *client, const struct job_kind *kind,
                                json_t *request, const struct input *input)
{
    if (output_options.full_listing || strchr(json_text(request, "cpu", ""), ','))
        return usage_error("--listing and a list for --cpu go with one host");
    AUTO_FANOUT struct fanout fanout = {client, .budget_ms = budget_ms()};
    AUTO_HOST_TABLE struct host_table table = {&fanout, kind->send, host_columns_add_result,
                                               .inputs = input};
    enum exit_status status = send_to_all(&table, request);
    if (status != EXIT_DONE)
        return status;
    if (code_options.instruction && !kind->one_job_per_form && !output_options.json &&
        !json_object_get(request_options.fields, "mode"))
        measure_rest_of_form(&table, request);
    AUTO_JSON json_t *regions = regions_offered(&fanout);
    return regions ? show_each_region(&table, request, regions) : show(&table, false);
}

enum exit_status multi_host_compare(const struct client *client, json_t *request,
                                    const struct input inputs[2],
                                    enum exit_status (*gate)(const json_t *result, double percent),
                                    double percent)
{
    AUTO_FANOUT struct fanout fanout = {client, .budget_ms = budget_ms()};
    AUTO_HOST_TABLE struct host_table table = {&fanout, client_compare, host_columns_add_comparison,
                                               .inputs = inputs};
    enum exit_status worst = send_to_all(&table, request);
    if (worst != EXIT_DONE)
        return worst;
    worst = show(&table, false);
    for (size_t i = 0; gate && i < fanout.count; i++) {
        const json_t *result = result_of(&table, &fanout.peers[i]);
        fanout_prefix_messages(&fanout.peers[i]);
        enum exit_status status = result ? gate(result, percent) : EXIT_DONE;
        worst = worse_status(worst, status);
    }
    fanout_prefix_messages(NULL);
    return worst;
}

static json_t *get_host(struct client *client, const json_t *request)
{
    (void)request;
    return client_get(client, "/v1/host");
}

enum exit_status multi_host_describe(const struct client *client)
{
    AUTO_FANOUT struct fanout fanout = {client, .budget_ms = budget_ms()};
    AUTO_HOST_TABLE struct host_table table = {&fanout, get_host, .add = host_columns_add_host};
    enum exit_status status = send_to_all(&table, NULL);
    return status == EXIT_DONE ? show(&table, false) : status;
}
