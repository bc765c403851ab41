/* Talking to a daemon. A function that returns NULL has said why; any other result is the
 * caller's. */
#pragma once

#include "base/buffer.h"
#include "net/connection.h"
#include "options/uploads.h"

/* Start with the first three. It connects, or starts a --local daemon, at the first call. */
struct client {
    const struct connection_options *options;
    const struct uploads *uploads;    /* the files that its requests name */
    bool prints_json;                 /* replies stay as they came, and a refusal is printed too */
    void (*watch)(const json_t *job); /* optional; sees a job each time that it is polled */
    struct connection connection;
    long status; /* of the latest answer; 0 if none came */
    char curl_error[CURL_ERROR_SIZE];
};

/* A call is repeated, for up to --patience seconds, while the daemon is away or asks for that. */
struct call {
    const char *method, *path;
    const json_t *document;      /* the body, or */
    FILE *lines;                 /* a temporary file of JSON Lines, or */
    const struct upload *upload; /* a file's bytes, or none of them */
    const char *key;             /* the Idempotency-Key of a POST that makes work */
    bool only_once;              /* not to be repeated if it may have arrived */
    bool may_be_absent;          /* a 404 or a 501 is not reported */
};

/* Connects now. Returns false after saying why it could not. */
bool client_connect(struct client *client);

json_t *client_call(struct client *client, const struct call *call);
json_t *client_get(struct client *client, const char *path);
/* For an answer that is not one document. */
char *client_get_text(struct client *client, const char *path);
/* For a connected client. Returns whether any answer came, whatever its status, and says nothing.
 */
bool client_try_once(struct client *client, const struct call *call, struct buffer *answer);

/* Sends the uploads that the daemon lacks. Returns false after saying why it could not. */
bool client_send_uploads(struct client *client);

/* The caller frees both. In the path, `name` is escaped. */
char *client_new_key(void);
char *client_path(const char *before, const char *name, const char *after);

void client_close(struct client *client);

/* The resolved mapping of that name, or NULL after saying why not. */
json_t *fetch_mapping(struct client *client, const char *name);

/* Prints a reply as JSON for --json, and otherwise with `print`. Takes it over; it may be NULL. */
enum exit_status client_show(const struct client *client, json_t *reply,
                             void (*print)(const json_t *reply));
