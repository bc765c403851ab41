/* Asks several daemons at once, each from a process of its own, so that none can hold up another.
 */
#pragma once

#include "net/client.h"

struct peer {
    const char *name;
    json_t *reply; /* to the latest question; NULL if there was none */
    char *silence; /* why not; such a peer is not asked again */
    bool was_late, was_refused;
};

/* Start with {arguments}. */
struct fanout {
    const struct arguments *arguments;
    char *names; /* holds the peers' */
    struct peer *peers;
    size_t count;
};

#define AUTO_FANOUT __attribute__((cleanup(fanout_close)))

/* Like client_measure. */
typedef json_t *question(struct client *client, const json_t *request);

/* Reads the list of hosts. */
enum exit_status fanout_open(struct fanout *fanout);
/* Returns once each peer has answered, failed or run out of time. */
void fanout_ask(struct fanout *fanout, question *ask, const json_t *request);
/* Puts a peer's name before this program's messages; NULL ends that. */
void fanout_prefix_messages(const struct peer *peer);
void fanout_close(struct fanout *fanout);
