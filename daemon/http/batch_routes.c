#include "http/batch_routes.h"

#include <microhttpd.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/memory.h"
#include "http/submission_routes.h"
#include "queue/history.h"

struct results {
    struct stream stream; /* first */
    struct service *service;
    struct submission batch;
    size_t next, end;
};

static bool is_type(const char *content_type, const char *wanted)
{
    size_t length = strcspn(content_type, "; \t");
    return length == strlen(wanted) && strncasecmp(content_type, wanted, length) == 0;
}

static enum batch_format form_of(const char *content_type)
{
    return is_type(content_type, "application/x-ndjson") ||
                   is_type(content_type, "application/jsonl")
               ? BATCH_LINES
               : BATCH_DOCUMENT;
}

static json_t *view_after_wait(struct context *context, const struct submission *batch,
                               double seconds)
{
    context_wait(context, batch, 0, batch->counts.total, seconds);
    return history_batch(context->service->store, batch, &context->error);
}

struct reply post_batch(struct context *context)
{
    const struct call *call = context->call;
    double seconds = 0;
    struct sender sender;
    struct submission batch;
    if (!context_read_wait(context, &seconds) || !context_read_sender(context, &sender) ||
        !submit_batch(context->service, sender, call->body->batch, form_of(call->content_type),
                      &batch, &context->error))
        return routes_refuse(&context->error);
    return accept_submission(context, view_after_wait(context, &batch, seconds), "batches");
}

/* Reads `wait` too. */
static bool find_batch(struct context *context, struct submission *batch, double *seconds)
{
    *seconds = 0;
    return context_read_wait(context, seconds) &&
           history_find_batch(context->service->store, context->call->user, context->name, batch,
                              &context->error);
}

struct reply get_batch(struct context *context)
{
    struct submission batch;
    double seconds;
    bool found = find_batch(context, &batch, &seconds);
    return context_reply(context, found ? view_after_wait(context, &batch, seconds) : NULL);
}

struct reply post_batch_cancel(struct context *context)
{
    struct submission batch;
    double seconds;
    bool cancelled =
        find_batch(context, &batch, &seconds) &&
        queue_cancel(context->service->queue, &batch, WHOLE_SUBMISSION, &context->error);
    return context_reply(context, cancelled ? view_after_wait(context, &batch, seconds) : NULL);
}

struct reply delete_batch(struct context *context)
{
    struct submission batch;
    double seconds;
    bool found = find_batch(context, &batch, &seconds);
    return remove_submission(context, &batch, found ? view_after_wait(context, &batch, 0) : NULL);
}

static json_t *next_result(struct stream *stream)
{
    struct results *results = (struct results *)stream;
    struct service *service = results->service;
    struct error error;
    if (results->next == results->end)
        return NULL;
    json_t *job =
        history_job(service->store, service->queue, &results->batch, results->next++, &error);
    stream->broke = !job;
    return job;
}

static void close_results(struct stream *stream)
{
    free(stream);
}

struct reply get_batch_results(struct context *context)
{
    uint64_t from = 0, limit = UINT64_MAX;
    struct submission batch;
    double seconds;
    if (!context_read_count(context, "from", &from) ||
        !context_read_count(context, "limit", &limit) || !find_batch(context, &batch, &seconds))
        return routes_refuse(&context->error);
    from = MIN(from, batch.counts.total);
    size_t end = from + MIN(limit, batch.counts.total - from);
    context_wait(context, &batch, from, end, seconds);
    struct results *results = xcalloc(1, sizeof *results);
    *results = (struct results){
        {.next = next_result, .close = close_results}, context->service, batch, from, end};
    return (struct reply){.status = MHD_HTTP_OK, .stream = &results->stream};
}
