#include "service/submit.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/memory.h"
#include "base/sha256.h"
#include "engine/counters.h"
#include "forms/form_search.h"
#include "request/sweep.h"
#include "service/core_choice.h"
#include "service/file_fills.h"
#include "views/outcome_view.h"

enum {
    /* A batch is stored in parts, so that no one waits long for the store. */
    PART_ITEMS = 256,
    PART_BYTES = 256 << 10,
    /* Deaths of the server, with a job in hand, after which the job is blamed. */
    MOST_CRASHES = 3,
};

static const struct measuring_core *core_for(const struct service *service,
                                             const struct request *request, struct error *error)
{
    return core_choice_find(service, request->core, request->core_type, error);
}

static bool limit_budget(const struct quotas *quotas, struct request *request, struct error *error)
{
    if (!json_is_number(json_object_get(request->document, "budget_ms")))
        request->budget_ms = MIN(request->budget_ms, quotas->budget_ms);
    return request->budget_ms <= quotas->budget_ms ||
           error_set(error, "too_large", "`budget_ms` may be up to %u", quotas->budget_ms);
}

static bool suits_host(const struct service *service, struct request *request, struct error *error)
{
    if (!limit_budget(&service->quotas, request, error))
        return false;
    const struct measuring_core *core = core_for(service, request, error);
    if (!core || request->event_count == 0)
        return core;
    AUTO_CATALOG struct catalog *catalog = library_catalog(service->shared.library);
    return counters_check_events(request, catalog_match(catalog, &core->worker.identity), error);
}

static bool is_given(const json_t *document, const char *name)
{
    const json_t *value = json_object_get(document, name);
    return value && !json_is_null(value);
}

/* A timeline is large, so a batch's items have one only if they ask. */
static bool settle_question(enum submission_kind kind, struct request *request, struct error *error)
{
    static const char *const names[] = {"cpu", "engine", "pipeline", "timeline", "aliasing"};
    if (kind == SUBMISSION_PREDICTION)
        request->predict = PREDICT_ONLY;
    if (request->call && request->predict == PREDICT_ONLY)
        return error_set(error, "invalid_field",
                         "a call's hottest loop is found by running it, so measure it with "
                         "`predict`, or leave out `call` to predict a loop");
    if (kind == SUBMISSION_COMPARISON && request->predict)
        return error_set(error, "invalid_field",
                         "`predict` does not go with a comparison; predict each side by itself");
    for (size_t i = 0; !request->predict && i < COUNT_OF(names); i++)
        if (is_given(request->document, names[i]))
            return error_set(error, "invalid_field", "`%s` is for a prediction; add `predict`",
                             names[i]);
    if (kind != SUBMISSION_BATCH && !is_given(request->document, "timeline"))
        request->question.timeline_passes = DEFAULT_TIMELINE_PASSES;
    request->question.tries_all_relaxations =
        kind != SUBMISSION_BATCH || request->question.timeline_passes;
    return true;
}

static bool check_side(const struct service *service, enum submission_kind kind,
                       struct request *request, struct error *error)
{
    if (!settle_question(kind, request, error))
        return false;
    bool runs_form = request->kind == REQUEST_FORM && request->predict != PREDICT_ONLY;
    return (!runs_form || form_check_host(&request->form, error)) &&
           suits_host(service, request, error);
}

/* The cores of one host may differ, so all of its turns are at one. */
static bool read_procedure(const struct service *service, enum submission_kind kind,
                           json_t *document, struct request *request, struct error *error)
{
    if (!request_read_procedure(request,
                                kind == SUBMISSION_PROBE      ? REQUEST_PROBE
                                : kind == SUBMISSION_LEARNING ? REQUEST_LEARNING
                                                              : REQUEST_VERIFICATION,
                                document, error))
        return false;
    const struct measuring_core *core = core_for(service, request, error);
    if (!core)
        return false;
    request->core = core->number;
    return suits_host(service, request, error);
}

bool submit_read_request(const struct service *service, enum submission_kind kind, json_t *document,
                         struct request *request, struct error *error)
{
    if (kind >= SUBMISSION_PROBE)
        return read_procedure(service, kind, document, request, error);
    if (kind != SUBMISSION_COMPARISON)
        return request_read(request, document, error) && check_side(service, kind, request, error);
    return request_read_comparison(request, document, error) &&
           check_side(service, kind, &request->sides[0], error) &&
           check_side(service, kind, &request->sides[1], error);
}

bool submit_read_attempt(const struct service *service, const struct attempt *attempt,
                         struct request *request, struct error *error)
{
    const struct item *item = &attempt->item;
    if (item->crashes >= MOST_CRASHES)
        return error_set(error, "internal_error",
                         "the server died %u times during this job, so it is not run again",
                         item->crashes);
    AUTO_JSON json_t *document = batch_item_restore(item->request, item->defaults);
    /* The default type may have changed too, and the item must not follow it. */
    return submit_read_request(service, attempt->submission.kind, document, request, error) &&
           core_choice_find(service, ANY_CORE, type_of_lane(item->lane), error) &&
           file_fills_open(service->store, &attempt->submission, request, error);
}

bool submit_resolve_cpu(const struct service *service, const struct catalog *catalog,
                        const struct request *request, struct scenario *scenario,
                        struct error *error)
{
    const struct measuring_core *core = core_for(service, request, error);
    if (!core ||
        !question_resolve(&request->question, catalog, &core->worker.identity, scenario, error))
        return false;
    if (scenario->architecture != ARCH_NATIVE && request->parameter_count)
        return error_set(error, "invalid_field",
                         "`parameters` do not go with %s, a CPU of another architecture",
                         scenario->mapping->name);
    return scenario->architecture == ARCH_NATIVE ||
           (request->predict == PREDICT_ONLY && request->kind != REQUEST_FORM &&
            !request_is_compiled(request)) ||
           error_set(error, "invalid_field",
                     "%s is an %s CPU, so this host can only predict asm or hex for it",
                     scenario->mapping->name, architecture_name(scenario->architecture));
}

/* Looking for LLVM is too slow to do for each item of a batch; those would fail in their turn. */
static bool check_predictable(const struct service *service, const struct request *request,
                              bool is_item, struct error *error)
{
    AUTO_CATALOG struct catalog *catalog = library_catalog(service->shared.library);
    struct scenario scenario;
    return submit_resolve_cpu(service, catalog, request, &scenario, error) &&
           (is_item || scenario.engine == ENGINE_UOPD || llvm_check_installed(error));
}

/* Where a request that was accepted will run. */
struct destination {
    int lane;
    const struct measuring_core *core; /* one of those that may take it; NULL for a prediction */
    bool is_chosen;                    /* by the request's `core` or `core_type` */
};

static struct destination destination_of(const struct service *service,
                                         const struct request *request)
{
    if (request->predict == PREDICT_ONLY)
        return (struct destination){.lane = LANE_PREDICTION};
    const struct measuring_core *core = core_for(service, request, &(struct error){0});
    bool names_core = request->core != ANY_CORE;
    return (struct destination){names_core ? request->core
                                           : lane_of_type(core->worker.identity.core_type),
                                core, names_core || request->core_type};
}

static bool check_request(const struct service *service, const struct submission *submission,
                          json_t *document, bool is_item, struct destination *destination,
                          struct error *error)
{
    __attribute__((cleanup(request_free))) struct request request;
    bool valid = submit_read_request(service, submission->kind, document, &request, error) &&
                 file_fills_open(service->store, submission, &request, error) &&
                 (!request.predict || check_predictable(service, &request, is_item, error));
    if (valid)
        *destination = destination_of(service, &request);
    return valid;
}

static char *stored_text(const json_t *document)
{
    return json_dumps(document, JSON_COMPACT | JSON_ENCODE_ANY);
}

static const char *label_of(const json_t *document)
{
    return json_text(document, "label",
                     json_text(json_object_get(document, "a"), "label",
                               json_text(json_object_get(document, "b"), "label", NULL)));
}

bool submit_job(struct service *service, struct sender sender, enum submission_kind kind,
                json_t *document, struct submission *submission, struct error *error)
{
    if (kind == SUBMISSION_MEASUREMENT && request_only_predicts(document))
        kind = SUBMISSION_PREDICTION;
    *submission = submission_new(kind, sender.user);
    struct new_item item = {0};
    struct arrival arrival = {{.key = sender.idempotency_key}, label_of(document), NULL, &item, 1};
    if (sender.idempotency_key) {
        AUTO_FREE char *text = json_dumps(document, JSON_SORT_KEYS | JSON_ENCODE_ANY);
        sha256_of_bytes(text, strlen(text), arrival.idempotency.digest);
    }
    /* First, since what was accepted once stays accepted, whatever has changed. */
    bool found;
    if (!queue_recall(service->queue, &arrival.idempotency, submission, &found, error))
        return false;
    struct destination destination;
    if (found || !check_request(service, submission, document, false, &destination, error))
        return found;
    AUTO_FREE char *text = stored_text(document);
    item = (struct new_item){destination.lane, text, NULL};
    return queue_admit(service->queue, submission, &arrival, error);
}

/* A batch on its way into the store. */
struct delivery {
    struct service *service;
    struct submission submission;
    struct batch_parser parser;
    struct new_item items[PART_ITEMS];
    size_t count, bytes;
    /* All items run on cores like this one. The defaults choose it, or else the first item. */
    const struct measuring_core *core;
    struct error *error;
};

/* They are checked as a request, with some code where they leave that to the items. A sweep's
 * are checked as its first item. */
static bool check_defaults(struct delivery *delivery)
{
    struct error *error = delivery->error;
    const struct batch_parser *parser = &delivery->parser;
    AUTO_JSON json_t *document = json_copy(parser->defaults);
    if (parser->sweep)
        json_object_update_new(document, sweep_item(parser->sweep, parser->defaults, 0));
    else if (!is_given(document, "asm") && !is_given(document, "hex") &&
             !is_given(document, "instruction") && !is_given(document, "source") &&
             !is_given(document, "object") && !is_given(document, "call"))
        json_object_set_new(document, "asm", json_string("nop"));
    struct destination destination;
    if (!check_request(delivery->service, &delivery->submission, document, false, &destination,
                       error))
        return error_set(error, error->code, "defaults: %s", error->detail);
    delivery->core = destination.is_chosen ? destination.core : NULL;
    return true;
}

static const char *type_name_of(const struct measuring_core *core)
{
    const char *name = core_type_name(core->worker.identity.core_type);
    return name ? name : core->worker.identity.name;
}

static bool check_item(struct delivery *delivery, json_t *document, int *lane, struct error *error)
{
    struct destination destination;
    if (!check_request(delivery->service, &delivery->submission, document, true, &destination,
                       error))
        return false;
    *lane = destination.lane;
    const struct measuring_core *own = destination.core;
    const struct measuring_core *usual = delivery->core ? delivery->core : own;
    delivery->core = usual;
    return !own || core_choice_are_alike(own, usual) ||
           error_set(error, "invalid_field",
                     "a batch runs on one type of core: this one on the type of core %d (%s), but "
                     "the item on that of core %d (%s); send it in another batch",
                     usual->number, type_name_of(usual), own->number, type_name_of(own));
}

static void drop_part(struct delivery *delivery)
{
    for (size_t i = 0; i < delivery->count; i++) {
        free(delivery->items[i].request);
        free(delivery->items[i].refusal);
    }
    delivery->count = delivery->bytes = 0;
}

static bool store_part(struct delivery *delivery)
{
    struct store *store = delivery->service->store;
    store_begin(store);
    store_require_room(store, delivery->bytes);
    job_store_add(store, &delivery->submission, delivery->items, delivery->count);
    bool kept = store_end(store, delivery->error);
    drop_part(delivery);
    return kept;
}

static bool take_item(void *context, json_t *sent, const struct error *fault)
{
    struct delivery *delivery = context;
    struct new_item *item = &delivery->items[delivery->count++];
    *item = (struct new_item){ANY_CORE, sent ? stored_text(sent) : NULL, NULL};
    AUTO_JSON json_t *whole = batch_item_complete(sent, delivery->parser.defaults);
    struct error refusal;
    if (!sent || !check_item(delivery, whole, &item->lane, &refusal)) {
        AUTO_JSON json_t *view = error_view(sent ? &refusal : fault);
        item->refusal = stored_text(view);
    }
    delivery->bytes += sent ? strlen(item->request) : 0;
    return (delivery->count < PART_ITEMS && delivery->bytes < PART_BYTES) || store_part(delivery);
}

static bool deliver(struct delivery *delivery, const struct idempotency *idempotency)
{
    struct service *service = delivery->service;
    struct batch_parser *parser = &delivery->parser;
    struct error *error = delivery->error;
    if (!batch_parser_scan(parser, error) || !check_defaults(delivery) ||
        !queue_has_room(service->queue, &delivery->submission, parser->count, error) ||
        !batch_parser_walk(parser, take_item, delivery, error))
        return false;
    AUTO_FREE char *defaults = stored_text(parser->defaults);
    struct arrival arrival = {*idempotency, label_of(parser->defaults), defaults, delivery->items,
                              delivery->count};
    return queue_admit(service->queue, &delivery->submission, &arrival, error);
}

bool submit_batch(struct service *service, struct sender sender, FILE *file, enum batch_format form,
                  struct submission *submission, struct error *error)
{
    *submission = submission_new(SUBMISSION_BATCH, sender.user);
    struct idempotency idempotency = {.key = sender.idempotency_key};
    if (idempotency.key && !sha256_of_file(file, idempotency.digest))
        return error_set(error, "storage_failed", "cannot read the batch back");
    bool found;
    if (!queue_recall(service->queue, &idempotency, submission, &found, error))
        return false;
    if (found)
        return true;
    size_t most_items = MIN(service->quotas.batch_items, service->quotas.queued_items);
    struct delivery delivery = {
        service, *submission, {.file = file, form, most_items}, .error = error};
    retention_count_arrivals(service->retention, +1);
    bool queued = deliver(&delivery, &idempotency);
    retention_count_arrivals(service->retention, -1);
    drop_part(&delivery);
    json_decref(delivery.parser.defaults);
    json_decref(delivery.parser.sweep);
    *submission = delivery.submission;
    return queued;
}
