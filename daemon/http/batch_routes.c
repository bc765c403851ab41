#include "http/batch_routes.h"

#include <microhttpd.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/memory.h"
#include "http/job_stream.h"
#include "http/submission_routes.h"
#include "queue/history.h"

struct results {
    struct stream stream; /* first */
    struct service *service;
    struct submission batch;
    size_t next, end;
    struct job_text *job; /* that is being sent */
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
    return accept_submission(context, &batch,
                             context_reply(context, view_after_wait(context, &batch, seconds)));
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
    AUTO_JSON json_t *view = found ? view_after_wait(context, &batch, 0) : NULL;
    return context_reply(context, view && remove_submission(context, &batch) ? TAKE(view) : NULL);
}

static bool next_result(struct stream *stream, struct buffer *piece)
{
    struct results *results = (struct results *)stream;
    if (!results->job && results->next == results->end)
        return false;
    if (!results->job)
        results->job = job_stream_open_job(results->service, &results->batch, results->next++,
                                           &(struct error){0});
    stream->broke = !results->job;
    if (results->job)
        job_stream_pour(stream, &results->job, piece);
    if (!results->job)
        buffer_append(piece, "\n", 1);
    return true;
}

static void close_results(struct stream *stream)
{
    job_text_close(((struct results *)stream)->job);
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
        {.next = next_result, .close = close_results}, context->service, batch, from, end, NULL};
    return (struct reply){
        .status = MHD_HTTP_OK, .stream = &results->stream, .type = "application/x-ndjson"};
}
