#include "http/routes.h"

#include <fnmatch.h>
#include <microhttpd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/log.h"
#include "base/memory.h"
#include "base/text.h"
#include "http/batch_routes.h"
#include "http/context.h"
#include "http/doctor_route.h"
#include "http/file_routes.h"
#include "http/host_view.h"
#include "http/instruction_routes.h"
#include "http/job_routes.h"
#include "http/llvm_route.h"
#include "http/mapping_view.h"
#include "http/metrics_route.h"
#include "http/model_routes.h"
#include "http/openapi/route.h"
#include "http/submission_routes.h"
#include "http/token_routes.h"
#include "mapping/document.h"
#include "service/core_choice.h"

struct reply routes_refuse(const struct error *error)
{
    static const struct {
        const char *code;
        unsigned status;
    } statuses[] = {
        {"unauthorized", 401},
        {"forbidden", 403},
        {"not_found", 404},
        {"method_not_allowed", 405},
        {"in_batch", 409},
        {"not_ended", 409},
        {"too_many_tokens", 409},
        {"too_large", 413},
        {"idempotency_conflict", 422},
        {"queue_full", 429},
        {"too_many_connections", 429},
        {"storage_damaged", 500},
        {"llvm_missing", 501},
        {"shutting_down", 503},
        {"storage_failed", 503},
        {"storage_full", 507},
    };
    unsigned status = MHD_HTTP_BAD_REQUEST;
    for (size_t i = 0; i < COUNT_OF(statuses); i++)
        if (strcmp(error->code, statuses[i].code) == 0)
            status = statuses[i].status;
    return (struct reply){.status = status,
                          .body = json_pack("{ss ss si ss ss}", "type", "about:blank", "title",
                                            MHD_get_reason_phrase_for(status), "status", status,
                                            "code", error->code, "detail", error->detail)};
}

static struct reply get_host(struct context *context)
{
    AUTO_CATALOG struct catalog *catalog = library_catalog(context->service->shared.library);
    return reply_ok(host_view(context->service, catalog, context->call->user));
}

static struct reply get_mappings(struct context *context)
{
    AUTO_CATALOG struct catalog *catalog = library_catalog(context->service->shared.library);
    return reply_ok(catalog_view(catalog));
}

static struct reply get_mapping(struct context *context)
{
    AUTO_CATALOG struct catalog *catalog = library_catalog(context->service->shared.library);
    const struct mapping *mapping = catalog_find(catalog, context->name);
    if (mapping)
        return reply_ok(mapping_document(mapping));
    struct suggestion suggestion = {.word = context->name};
    for (size_t i = 0; i < catalog->cpu_count; i++)
        suggestion_offer(&suggestion, catalog->cpus[i].name);
    error_set(&context->error, "not_found", "no mapping is named %.64s%s%s", context->name,
              suggestion.best ? "; the nearest is " : "", suggestion.best ? suggestion.best : "");
    return routes_refuse(&context->error);
}

static struct reply get_events(struct context *context)
{
    AUTO_CATALOG struct catalog *catalog = library_catalog(context->service->shared.library);
    const struct measuring_core *core = core_choice_default(context->service);
    return reply_ok(events_view(catalog_match(catalog, &core->worker.identity),
                                context_parameter(context, "q")));
}

static struct reply post_reload(struct context *context)
{
    const struct user *user = context->call->user;
    if (!user->is_admin) {
        error_set(&context->error, "forbidden",
                  "only an administrator may reload, and %s is not one", user->name);
        return routes_refuse(&context->error);
    }
    library_reload(context->service->shared.library);
    log_info("%s reloaded the mappings", user->name);
    return get_mappings(context);
}

static struct reply get_health(struct context *context)
{
    if (!store_is_damaged(context->service->store))
        return reply_ok(json_pack("{ss}", "status", "ok"));
    /* Anyone may ask, so this names no path. */
    error_set(&context->error, "storage_damaged", "the store is damaged; see the daemon's log");
    return routes_refuse(&context->error);
}

#define HISTORY_PARAMETERS "label, search, user, state, since, until, limit, before"

static const struct route {
    const char *method;
    const char *path;       /* a * stands for a name; the first route that matches is taken */
    const char *parameters; /* separated by ", " */
    struct reply (*answer)(struct context *);
} routes[] = {
    {"POST", "/v1/measurements", "wait", post_measurement},
    {"POST", "/v1/comparisons", "wait", post_comparison},
    {"POST", "/v1/predictions", "wait", post_prediction},
    {"POST", "/v1/probes", "wait", post_probe},
    {"POST", "/v1/verifications", "wait", post_verification},
    {"POST", "/v1/learnings", "wait", post_learning},
    {"POST", "/v1/jobs/*/cancel", "wait", post_job_cancel},
    {"POST", "/v1/jobs/*/rerun", "wait", post_job_rerun},
    {"GET", "/v1/jobs/*", "wait", get_job},
    {"DELETE", "/v1/jobs/*", NULL, delete_job},
    {"GET", "/v1/jobs", HISTORY_PARAMETERS, get_jobs},
    {"POST", "/v1/batches", "wait", post_batch},
    {"GET", "/v1/batches/*/results", "from, limit, wait", get_batch_results},
    {"POST", "/v1/batches/*/cancel", "wait", post_batch_cancel},
    {"GET", "/v1/batches/*", "wait", get_batch},
    {"DELETE", "/v1/batches/*", NULL, delete_batch},
    {"GET", "/v1/batches", HISTORY_PARAMETERS, get_batches},
    {"POST", "/v1/files", NULL, post_file},
    {"GET", "/v1/files/*", NULL, get_file},
    {"GET", "/v1/host", NULL, get_host},
    {"GET", "/v1/doctor", NULL, get_doctor},
    {"GET", "/v1/llvm", NULL, get_llvm},
    {"GET", "/v1/llvm/tables/*", NULL, get_llvm_table},
    {"GET", "/v1/mappings", NULL, get_mappings},
    {"GET", "/v1/mappings/*", NULL, get_mapping},
    {"GET", "/v1/models", NULL, get_models},
    {"GET", "/v1/models/*", NULL, get_model},
    {"POST", "/v1/model-texts", NULL, post_model_text},
    {"GET", "/v1/events", "q", get_events},
    {"GET", "/v1/instructions", "q, llvm, all", get_instructions},
    {"POST", "/v1/reload", NULL, post_reload},
    {"POST", "/v1/tokens", NULL, post_token},
    {"GET", "/v1/tokens", NULL, get_tokens},
    {"DELETE", "/v1/tokens/*", NULL, delete_token},
    {"GET", "/v1/openapi.json", NULL, get_openapi},
    {"GET", "/metrics", NULL, get_metrics},
    {"GET", "/healthz", NULL, get_health},
};

/* The route for the method, or failing that another for the same path. */
static const struct route *find_route(const char *method, const char *path)
{
    const struct route *found = NULL;
    for (const struct route *route = routes; route < routes + COUNT_OF(routes); route++)
        if (found ? strcmp(route->path, found->path) == 0 && strcmp(route->method, method) == 0
                  : fnmatch(route->path, path, 0) == 0)
            found = route;
    return found;
}

static void list_methods(const char *pattern, char *list, size_t room)
{
    for (size_t i = 0, length = 0; i < COUNT_OF(routes) && length < room; i++)
        if (strcmp(routes[i].path, pattern) == 0)
            length += snprintf(list + length, room - length, "%s%s", length ? ", " : "",
                               routes[i].method);
}

/* What stands for the route's *, or NULL if it has none. The caller frees it. */
static char *name_in(const char *path, const struct route *route)
{
    const char *star = strchr(route->path, '*');
    return star ? xstrndup(path + (star - route->path), strlen(path) + 1 - strlen(route->path))
                : NULL;
}

static bool takes_parameter(const struct route *route, const char *name)
{
    for (const char *at = route->parameters; at && *at; at += strspn(at, ", ")) {
        size_t length = strcspn(at, ",");
        if (length == strlen(name) && strncmp(at, name, length) == 0)
            return true;
        at += length;
    }
    return false;
}

static bool check_query(struct context *context, const struct route *route)
{
    const struct notes *query = context->call->query;
    for (size_t i = 0; i < query->count; i++) {
        const struct note *given = &query->items[i];
        if (!takes_parameter(route, given->name))
            return error_set(&context->error, "invalid_parameter",
                             "unknown parameter \"%.64s\"; this route takes %s", given->name,
                             route->parameters ? route->parameters : "none");
        if (context_parameter(context, given->name) != given->detail)
            return error_set(&context->error, "invalid_parameter", "%s is given twice",
                             given->name);
    }
    return true;
}

enum body_kind routes_body_kind(const char *method, const char *path)
{
    const struct route *route = find_route(method, path);
    if (!route || strcmp(method, route->method) != 0)
        return BODY_TEXT;
    return route->answer == post_batch  ? BODY_BATCH
           : route->answer == post_file ? BODY_UPLOAD
                                        : BODY_TEXT;
}

bool routes_is_cancellation(const char *method, const char *path)
{
    const struct route *route = find_route(method, path);
    return route && strcmp(method, route->method) == 0 &&
           (route->answer == post_job_cancel || route->answer == post_batch_cancel);
}

struct reply routes_answer(struct service *service, const struct call *call)
{
    struct context context = {.service = service, .call = call};
    const char *method = strcmp(call->method, "HEAD") == 0 ? "GET" : call->method;
    const struct route *route = find_route(method, call->path);
    if (!route) {
        error_set(&context.error, "not_found", "there is no route %.100s", call->path);
        return routes_refuse(&context.error);
    }
    if (strcmp(method, route->method) != 0) {
        char methods[sizeof(struct reply){0}.allow];
        list_methods(route->path, methods, sizeof methods);
        error_set(&context.error, "method_not_allowed", "%.100s takes %s", call->path, methods);
        struct reply reply = routes_refuse(&context.error);
        memcpy(reply.allow, methods, sizeof methods);
        return reply;
    }
    AUTO_FREE char *name = name_in(call->path, route);
    context.name = name;
    return check_query(&context, route) ? route->answer(&context) : routes_refuse(&context.error);
}
