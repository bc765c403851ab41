/* Replies that are made of stored jobs, and sent as they are read. */
#pragma once

#include "http/context.h"
#include "queue/job_text.h"

/* As job_text_open. */
struct job_text *job_stream_open_job(struct service *service, const struct submission *submission,
                                     size_t index, struct error *error);

/* Appends a piece of `*job`, and at its end closes it and sets it to NULL. */
void job_stream_pour(struct stream *stream, struct job_text **job, struct buffer *piece);

/* Status 200 with the job, which it takes over; or the context's refusal if that is NULL. */
struct reply job_stream_reply(const struct context *context, struct job_text *job);
