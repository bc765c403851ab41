/* Asks several daemons at once, each from a process of its own, so that none can hold up another.
 */
#pragma once

#include "net/client.h"

struct peer {
    const char *name;
    json_t *reply; /* to the latest request; NULL if there was none */
    char *error;   /* why not; such a peer is not asked again */
    bool was_late, was_refused;
};

/* Start with {client, budget_ms}. */
struct fanout {
    const struct client *client; /* not connected; each peer gets one like it */
    double budget_ms;            /* of a request, if it has one */
    char *names;                 /* holds the peers' */
    struct peer *peers;
    size_t count;
};

#define AUTO_FANOUT __attribute__((cleanup(fanout_close)))

/* Like client_measure. */
typedef json_t *request_sender(struct client *client, const json_t *request);

/* Reads the list of hosts. */
enum exit_status fanout_open(struct fanout *fanout);
/* Returns once each peer has answered, failed or run out of time. Ctrl-C cancels their jobs. */
void fanout_send(struct fanout *fanout, request_sender *send, const json_t *request);
/* Puts a peer's name before this program's messages; NULL ends that. */
void fanout_prefix_messages(const struct peer *peer);
void fanout_close(struct fanout *fanout);
