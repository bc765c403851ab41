/* The API, apart from the HTTP library: a whole request in, a reply out. */
#pragma once

#include "base/json.h"
#include "http/body.h"
#include "service/service.h"
#include "store/tokens.h"

enum {
    DEFAULT_WAIT_SECONDS = 60,
    MAX_WAIT_SECONDS = 3600,
};

struct call {
    const char *method, *path;
    const struct user *user;
    const char *content_type;    /* empty if none was given */
    const struct notes *query;   /* each parameter's name and value */
    const char *idempotency_key; /* or NULL */
    const struct body *body;
    const struct token *token;    /* that named the user; NULL on the Unix socket */
    const atomic_bool *abandoned; /* set once the client is taken to have gone */
};

/* A body that is made as it is sent. */
struct stream {
    /* Appends the next piece, and returns whether more may follow. */
    bool (*next)(struct stream *stream, struct buffer *piece);
    void (*close)(struct stream *stream);
    size_t size; /* 0 if it is not known */
    bool broke;  /* the end came early, and the client must not take it for the whole */
};

struct reply {
    unsigned status;
    json_t *body;          /* the caller's; a problem document from status 400 up */
    struct stream *stream; /* in place of a body; the caller closes it */
    char location[64];
    char allow[32];
    char *text;       /* in place of a body; the caller frees it */
    const char *type; /* of a body that is not JSON */
};

enum body_kind routes_body_kind(const char *method, const char *path);
bool routes_is_cancellation(const char *method, const char *path);

/* May wait for a job. */
struct reply routes_answer(struct service *service, const struct call *call);

/* The status follows from the error's code. */
struct reply routes_refuse(const struct error *error);
