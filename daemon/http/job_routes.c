#include "http/job_routes.h"

#include <microhttpd.h>
#include <stdio.h>

#include "http/job_stream.h"
#include "http/submission_routes.h"
#include "queue/history.h"

/* A job, and how long the client will wait for its end. */
struct target {
    struct submission submission;
    size_t index;
    double seconds;
};

static struct job_text *view_after_wait(struct context *context, const struct target *job)
{
    context_wait(context, &job->submission, job->index, job->index + 1, job->seconds);
    return job_stream_open_job(context->service, &job->submission, job->index, &context->error);
}

static struct reply submit(struct context *context, enum submission_kind kind, json_t *document)
{
    struct target job = {.seconds = DEFAULT_WAIT_SECONDS};
    struct sender sender;
    if (!document || !context_read_wait(context, &job.seconds) ||
        !context_read_sender(context, &sender) ||
        !submit_job(context->service, sender, kind, document, &job.submission, &context->error))
        return routes_refuse(&context->error);
    struct job_text *view = view_after_wait(context, &job);
    /* A client that will not wait always gets the same status, however fast the job is. */
    bool is_final = job.seconds > 0 && view && job_text_has_ended(view);
    struct reply reply = job_stream_reply(context, view);
    return is_final ? reply : accept_submission(context, &job.submission, reply);
}

static struct reply submit_body(struct context *context, enum submission_kind kind)
{
    AUTO_JSON json_t *document = context_read_body(context);
    return submit(context, kind, document);
}

struct reply post_measurement(struct context *context)
{
    return submit_body(context, SUBMISSION_MEASUREMENT);
}

struct reply post_comparison(struct context *context)
{
    return submit_body(context, SUBMISSION_COMPARISON);
}

struct reply post_prediction(struct context *context)
{
    return submit_body(context, SUBMISSION_PREDICTION);
}

struct reply post_probe(struct context *context)
{
    return submit_body(context, SUBMISSION_PROBE);
}

struct reply post_learning(struct context *context)
{
    return submit_body(context, SUBMISSION_LEARNING);
}

struct reply post_verification(struct context *context)
{
    return submit_body(context, SUBMISSION_VERIFICATION);
}

static bool find_job(struct context *context, struct target *job)
{
    job->seconds = 0;
    return context_read_wait(context, &job->seconds) &&
           history_find_job(context->service->store, context->call->user, context->name,
                            &job->submission, &job->index, &context->error);
}

struct reply post_job_rerun(struct context *context)
{
    struct target job;
    if (!find_job(context, &job))
        return routes_refuse(&context->error);
    AUTO_JSON json_t *request =
        job_text_request(context->service->store, &job.submission, job.index, &context->error);
    return submit(context,
                  job.submission.kind == SUBMISSION_BATCH ? SUBMISSION_MEASUREMENT
                                                          : job.submission.kind,
                  request);
}

struct reply get_job(struct context *context)
{
    struct target job;
    return job_stream_reply(context,
                            find_job(context, &job) ? view_after_wait(context, &job) : NULL);
}

struct reply post_job_cancel(struct context *context)
{
    struct target job;
    bool cancelled =
        find_job(context, &job) &&
        queue_cancel(context->service->queue, &job.submission, job.index, &context->error);
    return job_stream_reply(context, cancelled ? view_after_wait(context, &job) : NULL);
}

struct reply delete_job(struct context *context)
{
    struct target job;
    if (!find_job(context, &job))
        return routes_refuse(&context->error);
    if (job.submission.kind == SUBMISSION_BATCH) {
        error_set(&context->error, "in_batch", "this job is an item of batch %s; remove the batch",
                  job.submission.id);
        return routes_refuse(&context->error);
    }
    struct job_text *view = view_after_wait(context, &job);
    if (view && !remove_submission(context, &job.submission))
        job_text_close(TAKE(view));
    return job_stream_reply(context, view);
}
