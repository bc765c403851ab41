/* A stored job as the API's JSON, in pieces. Its result is never parsed, and a long result or
 * request stays in the store until its turn. A job that damage has taken reads as `failed`. */
#pragma once

#include "base/buffer.h"
#include "base/json.h"
#include "queue/queue.h"
#include "queue/retention.h"

struct job_source {
    struct store *store;
    struct queue *queue;
    struct retention *retention; /* keeps an open job's rows, even if it is removed; may be NULL */
};

struct job_text;

/* The job as it stands now, or NULL. */
struct job_text *job_text_open(struct job_source source, const struct submission *submission,
                               size_t index, struct error *error);
/* Accepts NULL. */
void job_text_close(struct job_text *text);

bool job_text_has_ended(const struct job_text *text);
/* In bytes. */
size_t job_text_left(const struct job_text *text);
/* Appends the next piece. */
bool job_text_read(struct job_text *text, struct buffer *piece, struct error *error);

/* Only the job's request, with a batch's defaults; or NULL. The caller owns it. */
json_t *job_text_request(struct store *store, const struct submission *submission, size_t index,
                         struct error *error);
