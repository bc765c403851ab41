#include "http/context.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

const char *context_parameter(const struct context *context, const char *name)
{
    const struct notes *query = context->call->query;
    for (size_t i = 0; i < query->count; i++)
        if (strcmp(query->items[i].name, name) == 0)
            return query->items[i].detail;
    return NULL;
}

bool context_read_wait(struct context *context, double *seconds)
{
    const char *text = context_parameter(context, "wait");
    if (!text)
        return true;
    char *end;
    *seconds = strtod(text, &end);
    return (end > text && !*end && *seconds >= 0 && *seconds <= MAX_WAIT_SECONDS) ||
           error_set(&context->error, "invalid_parameter",
                     "wait must be a number of seconds from 0 to %d", MAX_WAIT_SECONDS);
}

bool context_read_count(struct context *context, const char *name, uint64_t *count)
{
    const char *text = context_parameter(context, name);
    return !text || text_to_number(text, count) ||
           error_set(&context->error, "invalid_parameter", "%s must be a whole number", name);
}

void context_wait(const struct context *context, const struct submission *submission, size_t from,
                  size_t end, double seconds)
{
    queue_wait(context->service->queue, submission, from, end, seconds, context->call->abandoned);
}

json_t *context_read_body(struct context *context)
{
    const struct buffer *body = &context->call->body->text;
    size_t skipped = text_bom_length(buffer_text(body));
    return request_text_parse(buffer_text(body) + skipped, body->size - skipped, 1,
                              &context->error);
}

bool context_read_sender(struct context *context, struct sender *sender)
{
    const char *key = context->call->idempotency_key;
    *sender = (struct sender){context->call->user, key};
    return !key || (*key && strlen(key) <= MAX_KEY_BYTES) ||
           error_set(&context->error, "invalid_parameter",
                     "an Idempotency-Key has from 1 to %d bytes", MAX_KEY_BYTES);
}

struct reply context_reply(const struct context *context, json_t *body)
{
    return body ? reply_ok(body) : routes_refuse(&context->error);
}
