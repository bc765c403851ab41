#include "http/submission_routes.h"

#include <microhttpd.h>
#include <stdio.h>
#include <string.h>

#include "base/calendar.h"
#include "base/memory.h"
#include "http/history_page.h"
#include "queue/history.h"
#include "queue/soundness.h"

enum {
    DEFAULT_PAGE_SUBMISSIONS = 50,
    MAX_PAGE_SUBMISSIONS = 1000,
};

static const char INVALID[] = "invalid_parameter";

struct reply accept_submission(struct context *context, const struct submission *submission,
                               struct reply view)
{
    if (view.status != MHD_HTTP_OK)
        return view;
    store_sync(context->service->store);
    view.status = MHD_HTTP_ACCEPTED;
    snprintf(view.location, sizeof view.location, "/v1/%s/%s",
             submission->kind == SUBMISSION_BATCH ? "batches" : "jobs", submission->id);
    return view;
}

/* The rows go later, so this first makes sure that they can. */
bool remove_submission(struct context *context, const struct submission *submission)
{
    struct service *service = context->service;
    struct error *error = &context->error;
    if (!submission_has_ended(submission))
        return error_set(error, "not_ended", "%s has not ended; cancel it first", submission->id);
    if (!soundness_check(service->store, submission, error))
        return false;
    store_begin(service->store);
    job_store_hide(service->store, submission->number);
    bool kept = store_end(service->store, error);
    retention_wake(service->retention);
    return kept;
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
    filter->search = context_parameter(context, "search");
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

static struct reply list_page(struct context *context, bool batches)
{
    struct filter filter = {.batches = batches};
    uint64_t limit = DEFAULT_PAGE_SUBMISSIONS;
    if (!read_filter(context, &filter, &limit))
        return routes_refuse(&context->error);
    size_t count = limit + 1; /* one more tells whether a page follows */
    AUTO_FREE struct submission *submissions = xcalloc(count, sizeof *submissions);
    if (!history_list(context->service->store, &filter, submissions, &count, &context->error))
        return routes_refuse(&context->error);
    return history_page_reply(context, batches, TAKE(submissions), count, limit);
}

struct reply get_jobs(struct context *context)
{
    return list_page(context, false);
}

struct reply get_batches(struct context *context)
{
    return list_page(context, true);
}
