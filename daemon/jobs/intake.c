#include "jobs/intake.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/memory.h"
#include "base/sha256.h"
#include "jobs/counting.h"
#include "jobs/file_fills.h"
#include "jobs/outcome_view.h"
#include "model/directory.h"

enum {
    /* A batch is stored in parts, so that no one waits long for the store. */
    PART_ITEMS = 256,
    PART_BYTES = 256 << 10,
    /* Deaths of the server, with a job in hand, after which the job is blamed. */
    MOST_CRASHES = 3,
};

static const struct station *station_for(const struct service *service, int core,
                                         struct error *error)
{
    AUTO_BUFFER struct buffer cores = {0};
    for (size_t i = 0; i < service->post_count; i++) {
        const struct station *station = &service->posts[i].station;
        if (core == ANY_CORE || core == station->core)
            return station;
        buffer_printf(&cores, "%s%d", i ? ", " : "", station->core);
    }
    error_set(error, "invalid_field", "core %d does not measure; choose from %s", core,
              buffer_text(&cores));
    return NULL;
}

static bool limit_budget(const struct policy *policy, struct request *request, struct error *error)
{
    if (!json_is_number(json_object_get(request->document, "budget_ms")))
        request->budget_ms = MIN(request->budget_ms, policy->budget_ms);
    return request->budget_ms <= policy->budget_ms ||
           error_set(error, "too_large", "`budget_ms` may be up to %u", policy->budget_ms);
}

static bool suits_host(const struct service *service, struct request *request, struct error *error)
{
    if (!limit_budget(&service->policy, request, error))
        return false;
    const struct station *station = station_for(service, request->core, error);
    if (!station || request->event_count == 0)
        return station;
    AUTO_CATALOG struct catalog *catalog = library_catalog(service->lab.library);
    return counting_check_events(request, catalog_match(catalog, &station->worker.identity), error);
}

static bool is_given(const json_t *document, const char *name)
{
    const json_t *value = json_object_get(document, name);
    return value && !json_is_null(value);
}

/* A timeline is large, so a batch's items have one only if they ask. */
static bool settle_question(enum order_kind kind, struct request *request, struct error *error)
{
    static const char *const names[] = {"cpu", "pipeline", "timeline", "aliasing"};
    if (kind == ORDER_PREDICTION)
        request->predict = PREDICT_ONLY;
    if (kind == ORDER_COMPARISON && request->predict)
        return error_set(error, "invalid_field",
                         "`predict` does not go with a comparison; predict each side by itself");
    for (size_t i = 0; !request->predict && i < COUNT_OF(names); i++)
        if (is_given(request->document, names[i]))
            return error_set(error, "invalid_field", "`%s` is for a prediction; add `predict`",
                             names[i]);
    if (kind != ORDER_BATCH && !is_given(request->document, "timeline"))
        request->question.timeline_passes = DEFAULT_TIMELINE_PASSES;
    return true;
}

static bool check_side(const struct service *service, enum order_kind kind, struct request *request,
                       struct error *error)
{
    if (!settle_question(kind, request, error))
        return false;
    bool runs_form = *request->form.name && request->predict != PREDICT_ONLY;
    return (!runs_form || directory_check_host(&request->form, error)) &&
           suits_host(service, request, error);
}

bool intake_read(const struct service *service, enum order_kind kind, json_t *document,
                 struct request *request, struct error *error)
{
    if (kind != ORDER_COMPARISON)
        return request_read(request, document, error) && check_side(service, kind, request, error);
    return request_read_comparison(request, document, error) &&
           check_side(service, kind, &request->sides[0], error) &&
           check_side(service, kind, &request->sides[1], error);
}

bool intake_read_attempt(const struct service *service, const struct attempt *attempt,
                         struct request *request, struct error *error)
{
    const struct item *item = &attempt->item;
    if (item->crashes >= MOST_CRASHES)
        return error_set(error, "internal_error",
                         "the server died %u times during this job, so it is not run again",
                         item->crashes);
    AUTO_JSON json_t *document = manifest_restore(item->request, item->defaults);
    return intake_read(service, attempt->order.kind, document, request, error) &&
           file_fills_open(service->store, &attempt->order, request, error);
}

bool intake_resolve(const struct service *service, const struct catalog *catalog,
                    const struct request *request, struct scenario *scenario, struct error *error)
{
    const struct station *station = station_for(service, request->core, error);
    if (!station ||
        !question_resolve(&request->question, catalog,
                          catalog_match(catalog, &station->worker.identity), scenario, error))
        return false;
    return scenario->architecture == ARCH_NATIVE ||
           (request->predict == PREDICT_ONLY && !*request->form.name) ||
           error_set(error, "invalid_field",
                     "%s is an %s CPU, so this host can only predict asm or hex for it",
                     scenario->mapping->name, architecture_name(scenario->architecture));
}

/* Looking for LLVM is too slow to do for each item of a batch; those would fail in their turn. */
static bool check_predictable(const struct service *service, const struct request *request,
                              bool is_item, struct error *error)
{
    AUTO_CATALOG struct catalog *catalog = library_catalog(service->lab.library);
    struct scenario scenario;
    return (is_item || llvm_check_installed(error)) &&
           intake_resolve(service, catalog, request, &scenario, error);
}

static bool check_request(const struct service *service, const struct order *order,
                          json_t *document, bool is_item, int *lane, struct error *error)
{
    __attribute__((cleanup(request_free))) struct request request;
    bool valid = intake_read(service, order->kind, document, &request, error) &&
                 file_fills_open(service->store, order, &request, error) &&
                 (!request.predict || check_predictable(service, &request, is_item, error));
    *lane = request.predict == PREDICT_ONLY ? LANE_PREDICTION : request.core;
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

bool intake_job(struct service *service, struct sender sender, enum order_kind kind,
                json_t *document, struct order *order, struct error *error)
{
    if (kind == ORDER_MEASUREMENT && request_only_predicts(document))
        kind = ORDER_PREDICTION;
    *order = order_new(kind, sender.user);
    struct new_item item = {0};
    struct arrival arrival = {{.key = sender.idempotency_key}, label_of(document), NULL, &item, 1};
    if (sender.idempotency_key) {
        AUTO_FREE char *text = json_dumps(document, JSON_SORT_KEYS | JSON_ENCODE_ANY);
        sha256_of_bytes(text, strlen(text), arrival.idempotency.digest);
    }
    /* First, since what was accepted once stays accepted, whatever has changed. */
    bool found;
    if (!queue_recall(service->queue, &arrival.idempotency, order, &found, error))
        return false;
    AUTO_FREE char *text = stored_text(document);
    item.request = text;
    return found || (check_request(service, order, document, false, &item.core, error) &&
                     queue_admit(service->queue, order, &arrival, error));
}

/* They are checked as a request, with some code where they leave that to the items. */
static bool check_defaults(const struct service *service, const struct order *batch,
                           json_t *defaults, struct error *error)
{
    AUTO_JSON json_t *document = json_copy(defaults);
    if (!is_given(document, "asm") && !is_given(document, "hex") &&
        !is_given(document, "instruction"))
        json_object_set_new(document, "asm", json_string("nop"));
    int core;
    return check_request(service, batch, document, false, &core, error) ||
           error_set(error, error->code, "defaults: %s", error->detail);
}

/* A batch on its way into the store. */
struct delivery {
    struct service *service;
    struct order order;
    struct manifest manifest;
    struct new_item items[PART_ITEMS];
    size_t count, bytes;
    struct error *error;
};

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
    ledger_add(store, &delivery->order, delivery->items, delivery->count);
    bool kept = store_end(store, delivery->error);
    drop_part(delivery);
    return kept;
}

static bool take_item(void *context, json_t *sent, const struct error *fault)
{
    struct delivery *delivery = context;
    struct new_item *item = &delivery->items[delivery->count++];
    *item = (struct new_item){ANY_CORE, sent ? stored_text(sent) : NULL, NULL};
    AUTO_JSON json_t *whole = manifest_complete(sent, delivery->manifest.defaults);
    struct error refusal;
    if (!sent ||
        !check_request(delivery->service, &delivery->order, whole, true, &item->core, &refusal)) {
        AUTO_JSON json_t *view = error_view(sent ? &refusal : fault);
        item->refusal = stored_text(view);
    }
    delivery->bytes += sent ? strlen(item->request) : 0;
    return (delivery->count < PART_ITEMS && delivery->bytes < PART_BYTES) || store_part(delivery);
}

static bool deliver(struct delivery *delivery, const struct idempotency *idempotency)
{
    struct service *service = delivery->service;
    struct manifest *manifest = &delivery->manifest;
    struct error *error = delivery->error;
    if (!manifest_survey(manifest, error) ||
        !check_defaults(service, &delivery->order, manifest->defaults, error) ||
        !queue_has_room(service->queue, &delivery->order, manifest->count, error) ||
        !manifest_walk(manifest, take_item, delivery, error))
        return false;
    AUTO_FREE char *defaults = stored_text(manifest->defaults);
    struct arrival arrival = {*idempotency, label_of(manifest->defaults), defaults, delivery->items,
                              delivery->count};
    return queue_admit(service->queue, &delivery->order, &arrival, error);
}

bool intake_batch(struct service *service, struct sender sender, FILE *file,
                  enum manifest_form form, struct order *order, struct error *error)
{
    *order = order_new(ORDER_BATCH, sender.user);
    struct idempotency idempotency = {.key = sender.idempotency_key};
    if (idempotency.key && !sha256_of_file(file, idempotency.digest))
        return error_set(error, "storage_failed", "cannot read the batch back");
    bool found;
    if (!queue_recall(service->queue, &idempotency, order, &found, error))
        return false;
    if (found)
        return true;
    size_t most_items = MIN(service->policy.batch_items, service->policy.queued_items);
    struct delivery delivery = {service, *order, {.file = file, form, most_items}, .error = error};
    janitor_count_arrivals(service->janitor, +1);
    bool queued = deliver(&delivery, &idempotency);
    janitor_count_arrivals(service->janitor, -1);
    drop_part(&delivery);
    json_decref(delivery.manifest.defaults);
    *order = delivery.order;
    return queued;
}
