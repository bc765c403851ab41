#include "http/job_stream.h"

#include <microhttpd.h>
#include <stdlib.h>

struct job_stream {
    struct stream stream; /* first */
    struct job_text *job;
};

struct job_text *job_stream_open_job(struct service *service, const struct submission *submission,
                                     size_t index, struct error *error)
{
    return job_text_open((struct job_source){service->store, service->queue, service->retention},
                         submission, index, error);
}

void job_stream_pour(struct stream *stream, struct job_text **job, struct buffer *piece)
{
    stream->broke = !job_text_read(*job, piece, &(struct error){0});
    if (!job_text_left(*job))
        job_text_close(TAKE(*job));
}

static bool next_piece(struct stream *stream, struct buffer *piece)
{
    struct job_stream *self = (struct job_stream *)stream;
    job_stream_pour(stream, &self->job, piece);
    if (!self->job)
        buffer_append(piece, "\n", 1);
    return self->job;
}

static void close_stream(struct stream *stream)
{
    job_text_close(((struct job_stream *)stream)->job);
    free(stream);
}

struct reply job_stream_reply(const struct context *context, struct job_text *job)
{
    if (!job)
        return routes_refuse(&context->error);
    struct job_stream *self = xcalloc(1, sizeof *self);
    *self = (struct job_stream){{next_piece, close_stream, .size = job_text_left(job) + 1}, job};
    return (struct reply){.status = MHD_HTTP_OK, .stream = &self->stream};
}
