#include "http/submission_routes.h"

#include <ctype.h>
#include <microhttpd.h>
#include <stdio.h>
#include <string.h>

#include "base/calendar.h"
#include "base/memory.h"
#include "queue/history.h"

enum {
    DEFAULT_PAGE_SUBMISSIONS = 50,
    MAX_PAGE_SUBMISSIONS = 1000,
    /* A page of large jobs ends early. */
    PAGE_BYTES = 1 << 20,
};

static const char INVALID[] = "invalid_parameter";

struct reply accept_submission(struct context *context, json_t *view, const char *folder)
{
    if (!view)
        return routes_refuse(&context->error);
    store_sync(context->service->store);
    struct reply reply = {MHD_HTTP_ACCEPTED, .body = view};
    snprintf(reply.location, sizeof reply.location, "/v1/%s/%s", folder, json_text(view, "id", ""));
    return reply;
}

static bool hide(struct service *service, const struct submission *submission, struct error *error)
{
    if (!submission_has_ended(submission))
        return error_set(error, "not_ended", "%s has not ended; cancel it first", submission->id);
    store_begin(service->store);
    job_store_hide(service->store, submission->number);
    bool kept = store_end(service->store, error);
    retention_wake(service->retention);
    return kept;
}

struct reply remove_submission(struct context *context, const struct submission *submission,
                               json_t *view)
{
    if (view && hide(context->service, submission, &context->error))
        return reply_ok(view);
    json_decref(view);
    return routes_refuse(&context->error);
}

static bool read_time(struct context *context, const char *name, int64_t *ms)
{
    const char *text = context_parameter(context, name);
    return !text || calendar_read(text, ms) ||
           error_set(&context->error, INVALID,
                     "%s must be a date, or a time such as 2030-01-31T14:00:00Z", name);
}

static bool read_whose(struct context *context, struct filter *filter)
{
    const struct user *user = context->call->user;
    filter->user = context_parameter(context, "user");
    if (user->is_admin)
        return true;
    if (filter->user && strcmp(filter->user, user->name) != 0)
        return error_set(&context->error, "forbidden",
                         "only an administrator may see another user's jobs");
    filter->user = user->name;
    return true;
}

static bool read_filter(struct context *context, struct filter *filter, uint64_t *limit)
{
    uint64_t before = INT64_MAX;
    filter->label = context_parameter(context, "label");
    filter->state = context_parameter(context, "state");
    filter->until_ms = INT64_MAX;
    if (!read_whose(context, filter) || !read_time(context, "since", &filter->since_ms) ||
        !read_time(context, "until", &filter->until_ms) ||
        !context_read_count(context, "before", &before) ||
        !context_read_count(context, "limit", limit))
        return false;
    filter->before = before < INT64_MAX ? (int64_t)before : INT64_MAX;
    if (filter->state && submission_find_name(submission_state_names, filter->state) < 0)
        return error_set(&context->error, INVALID,
                         "state must be queued, running, done, failed or cancelled");
    return (*limit >= 1 && *limit <= MAX_PAGE_SUBMISSIONS) ||
           error_set(&context->error, INVALID, "limit must be from 1 to %d", MAX_PAGE_SUBMISSIONS);
}

/* The same question, about the submissions before this one. */
static json_t *path_before(const struct call *call, const struct submission *submission)
{
    AUTO_BUFFER struct buffer path = {0};
    buffer_printf(&path, "%s?before=%lld", call->path, (long long)submission->number);
    for (size_t i = 0; i < call->query->count; i++) {
        const struct note *given = &call->query->items[i];
        if (strcmp(given->name, "before") == 0)
            continue;
        buffer_printf(&path, "&%s=", given->name);
        for (const unsigned char *at = (const unsigned char *)given->detail; *at; at++)
            buffer_printf(&path, isalnum(*at) ? "%c" : "%%%02X", *at);
    }
    return json_string(path.data);
}

/* Returns false if the store failed. A submission that was removed meanwhile is left out. */
static bool add_view(struct context *context, const struct submission *submission, json_t *list,
                     size_t *bytes)
{
    struct service *service = context->service;
    json_t *view =
        submission->kind == SUBMISSION_BATCH
            ? history_batch(service->store, submission, &context->error)
            : history_job(service->store, service->queue, submission, 0, &context->error);
    if (!view)
        return strcmp(context->error.code, "not_found") == 0;
    *bytes += json_dumpb(view, NULL, 0, JSON_COMPACT);
    return json_array_append_new(list, view) == 0;
}

static json_t *page_view(struct context *context, bool batches)
{
    struct filter filter = {.batches = batches};
    uint64_t limit = DEFAULT_PAGE_SUBMISSIONS;
    if (!read_filter(context, &filter, &limit))
        return NULL;
    size_t count = limit + 1, shown = 0; /* one more tells whether a page follows */
    AUTO_FREE struct submission *submissions = xcalloc(count, sizeof *submissions);
    AUTO_JSON json_t *list = json_array();
    if (!history_list(context->service->store, &filter, submissions, &count, &context->error))
        return NULL;
    for (size_t bytes = 0; shown < count && shown < limit && bytes < PAGE_BYTES; shown++)
        if (!add_view(context, &submissions[shown], list, &bytes))
            return NULL;
    return json_pack("{sO so?}", batches ? "batches" : "jobs", list, "next",
                     shown < count ? path_before(context->call, &submissions[shown - 1]) : NULL);
}

struct reply get_jobs(struct context *context)
{
    return context_reply(context, page_view(context, false));
}

struct reply get_batches(struct context *context)
{
    return context_reply(context, page_view(context, true));
}
