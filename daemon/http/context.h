/* What a route's function is given, and what such functions share. */
#pragma once

#include "http/routes.h"
#include "service/submit.h"

struct context {
    struct service *service;
    const struct call *call;
    const char *name; /* what stands for the * in the route's path */
    struct error error;
};

/* A query parameter's value, or NULL. */
const char *context_parameter(const struct context *context, const char *name);

/* Each leaves its result as it is where the parameter is absent. */
bool context_read_wait(struct context *context, double *seconds);
bool context_read_count(struct context *context, const char *name, uint64_t *count);

/* As queue_wait, for as long as the client stays. */
void context_wait(const struct context *context, const struct submission *submission, size_t from,
                  size_t end, double seconds);

/* The caller owns the document. */
json_t *context_read_body(struct context *context);
bool context_read_sender(struct context *context, struct sender *sender);

/* Status 200, or the refusal for the context's error if `body` is NULL. */
struct reply context_reply(const struct context *context, json_t *body);

static inline struct reply reply_ok(json_t *body)
{
    return (struct reply){.status = 200, .body = body};
}
