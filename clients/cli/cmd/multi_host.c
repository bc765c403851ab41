#include "cmd/multi_host.h"

#include <string.h>
#include <sys/param.h>

#include "base/memory.h"
#include "render/choices.h"
#include "render/host_columns.h"
#include "render/result.h"
#include "util/figures.h"
#include "util/print.h"

/* One table. Start with {fanout, ask, add, inputs}. */
struct round {
    struct fanout *fanout;
    question *ask;
    void (*add)(json_t *rows, size_t column, const json_t *result);
    const struct input *inputs; /* NULL where the replies are not jobs */
    json_t *rows;
    json_t *earlier; /* each peer's result before its latest, in a table of two questions */
};

static void round_free(struct round *round)
{
    json_decref(round->rows);
    json_decref(round->earlier);
}

#define AUTO_ROUND __attribute__((cleanup(round_free)))

static json_t *result_of(const struct round *round, const struct peer *peer)
{
    return round->inputs ? json_object_get(peer->reply, "result") : peer->reply;
}

static const char *state_of(const struct round *round, const struct peer *peer)
{
    if (!peer->reply)
        return peer->was_late ? "too slow" : peer->was_refused ? "refused" : "no answer";
    if (!round->inputs)
        return "up";
    return json_text(result_of(round, peer), "quality", json_text(peer->reply, "state", "failed"));
}

static void add_replies(struct round *round)
{
    if (!round->rows)
        round->rows = json_pack("{s[]}", "state");
    for (size_t i = 0; i < round->fanout->count; i++) {
        const struct peer *peer = &round->fanout->peers[i];
        const json_t *result = result_of(round, peer);
        if (!result || !has_text(json_array_get(round->earlier, i), "quality", "noisy"))
            host_columns_set(round->rows, "state", i, "%s", state_of(round, peer));
        if (result)
            round->add(round->rows, i, result);
    }
}

static void print_document(const struct fanout *fanout, bool one_of_several)
{
    AUTO_JSON json_t *document = json_pack("{s[]}", "hosts");
    for (const struct peer *each = fanout->peers; each < fanout->peers + fanout->count; each++)
        json_array_append_new(json_object_get(document, "hosts"),
                              json_pack("{so sO? ss?}", "name", json_string_nocheck(each->name),
                                        "reply", each->reply, "error", each->silence));
    (one_of_several ? print_json_line : print_json)(document);
}

static void print_side_notes(const json_t *side, const char *prefix)
{
    if (json_is_object(json_object_get(side, "region"))) {
        AUTO_FREE char *region = describe_choice(json_object_get(side, "region"));
        print_line("%s%s", prefix, region);
    }
    print_details(side, prefix);
    print_remarks(side, prefix);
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

static void print_notes(const struct round *round)
{
    for (size_t i = 0; i < round->fanout->count; i++) {
        const struct peer *peer = &round->fanout->peers[i];
        const json_t *result = result_of(round, peer), *host = json_object_get(result, "host");
        if (host || json_array_size(json_object_get(result, "warnings")) ||
            json_array_size(json_object_get(result, "unavailable")))
            print_blank();
        if (host)
            print_line("%s: %s, core %d", peer->name, json_text(host, "cpu", ""),
                       (int)number_in(host, "core"));
        print_notes_of(json_array_get(round->earlier, i), peer->name);
        print_notes_of(result, peer->name);
    }
}

static enum exit_status report_trouble(const struct round *round, const struct peer *peer)
{
    const json_t *error = json_object_get(peer->reply, "error");
    if (result_of(round, peer))
        return EXIT_DONE;
    fanout_prefix_messages(peer);
    if (!peer->reply)
        log_error("%s", peer->silence);
    else if (!error)
        log_error("the job was cancelled");
    else if (!round->fanout->arguments->json)
        print_failure(error, &round->inputs[has_text(error, "side", "b")]);
    fanout_prefix_messages(NULL);
    return peer->reply ? EXIT_JOB_FAILED : EXIT_NO_DAEMON;
}

static enum exit_status show(struct round *round, bool one_of_several)
{
    const struct fanout *fanout = round->fanout;
    add_replies(round);
    if (fanout->arguments->json) {
        print_document(fanout, one_of_several);
    } else {
        host_columns_print(fanout, round->rows);
        print_notes(round);
    }
    fflush(stdout);
    enum exit_status worst = EXIT_DONE;
    for (size_t i = 0; i < fanout->count; i++) {
        enum exit_status status = report_trouble(round, &fanout->peers[i]);
        worst = MAX(worst, status);
    }
    return worst;
}

/* The caller's, if some host found several regions, or for --loop all loops, in the text. */
static json_t *regions_offered(const struct fanout *fanout)
{
    for (size_t i = 0; i < fanout->count; i++) {
        json_t *choices =
            choices_to_go_through(fanout->peers[i].reply, fanout->arguments->all_loops);
        if (choices)
            return json_incref(choices);
    }
    return NULL;
}

static enum exit_status show_each_region(struct round *round, json_t *request,
                                         const json_t *regions)
{
    enum exit_status worst = EXIT_DONE;
    size_t i;
    json_t *region;
    json_array_foreach (regions, i, region) {
        AUTO_FREE char *title = describe_choice(region);
        if (i && !round->fanout->arguments->json)
            print_blank();
        if (!round->fanout->arguments->json)
            print_line("%s", title);
        json_object_set(request, "region", json_object_get(region, "number"));
        json_decref(TAKE(round->rows));
        fanout_ask(round->fanout, round->ask, request);
        enum exit_status status = show(round, true);
        worst = MAX(worst, status);
    }
    return worst;
}

/* As on one host, a form without a mode gets its latencies and then all the rest. */
static void ask_rest_of_form(struct round *round, json_t *request)
{
    add_replies(round);
    round->earlier = json_array();
    for (size_t i = 0; i < round->fanout->count; i++) {
        json_t *result = result_of(round, &round->fanout->peers[i]);
        json_array_append(round->earlier, result ? result : json_null());
    }
    json_object_set_new(request, "mode", json_string("uops"));
    fanout_ask(round->fanout, round->ask, request);
}

/* For people, asks again for the main loop wherever some host wants one chosen. */
static void ask_for_main_loops(const struct round *round, json_t *request)
{
    struct fanout *fanout = round->fanout;
    for (size_t i = 0; i < fanout->count;) {
        const json_t *job = fanout->peers[i++].reply;
        if (!choose_main_loop(request, job))
            continue;
        log_info("%s has %zu loops, and the likely main one was taken; --loop takes another",
                 round->inputs[has_text(json_object_get(job, "error"), "side", "b")].name,
                 json_array_size(loops_offered(job)));
        fanout_ask(fanout, round->ask, request);
        i = 0;
    }
}

static enum exit_status ask_all(const struct round *round, json_t *request)
{
    enum exit_status status = fanout_open(round->fanout);
    if (status != EXIT_DONE)
        return status;
    fanout_ask(round->fanout, round->ask, request);
    const struct arguments *arguments = round->fanout->arguments;
    if (round->inputs && !arguments->json && !arguments->all_loops)
        ask_for_main_loops(round, request);
    return EXIT_DONE;
}

enum exit_status several_inquire(const struct arguments *arguments, const struct inquiry *inquiry,
                                 json_t *request, const struct input *input)
{
    if (arguments->views || arguments->listing || strchr(json_text(request, "cpu", ""), ','))
        return usage_error("--views, --listing and a list for --cpu go with one host");
    AUTO_FANOUT struct fanout fanout = {.arguments = arguments};
    AUTO_ROUND struct round round = {&fanout, inquiry->ask, host_columns_add_result,
                                     .inputs = input};
    enum exit_status status = ask_all(&round, request);
    if (status != EXIT_DONE)
        return status;
    if (arguments->instruction && !inquiry->forms_once && !arguments->json &&
        !json_object_get(arguments->fields, "mode"))
        ask_rest_of_form(&round, request);
    AUTO_JSON json_t *regions = regions_offered(&fanout);
    return regions ? show_each_region(&round, request, regions) : show(&round, false);
}

enum exit_status several_compare(const struct arguments *arguments, json_t *request,
                                 const struct input inputs[2],
                                 enum exit_status (*gate)(const json_t *result, double percent),
                                 double percent)
{
    AUTO_FANOUT struct fanout fanout = {.arguments = arguments};
    AUTO_ROUND struct round round = {&fanout, client_compare, host_columns_add_comparison,
                                     .inputs = inputs};
    enum exit_status worst = ask_all(&round, request);
    if (worst != EXIT_DONE)
        return worst;
    worst = show(&round, false);
    for (size_t i = 0; gate && i < fanout.count; i++) {
        const json_t *result = result_of(&round, &fanout.peers[i]);
        fanout_prefix_messages(&fanout.peers[i]);
        enum exit_status status = result ? gate(result, percent) : EXIT_DONE;
        worst = MAX(worst, status);
    }
    fanout_prefix_messages(NULL);
    return worst;
}

static json_t *get_host(struct client *client, const json_t *request)
{
    (void)request;
    return client_get(client, "/v1/host");
}

enum exit_status several_describe(const struct arguments *arguments)
{
    AUTO_FANOUT struct fanout fanout = {.arguments = arguments};
    AUTO_ROUND struct round round = {&fanout, get_host, .add = host_columns_add_host};
    enum exit_status status = ask_all(&round, NULL);
    return status == EXIT_DONE ? show(&round, false) : status;
}
