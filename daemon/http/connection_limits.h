/* The open connections, and whom each counts against. One is anonymous until a request names a user
 * who has room for it. Anonymous ones are bounded in number and in time, on the Unix socket and on
 * TCP apart, and the excess is taken from the peer that has the most. One whose client has hung up
 * becomes anonymous again when its place is needed. */
#pragma once

#include "queue/queue.h"

enum {
    MAX_USER_CONNECTIONS = 4096
};

struct connection_limits;
struct client;

/* Raises the process's limit on descriptors, and sizes itself to fit. Borrows the queue. */
struct connection_limits *connection_limits_new(struct queue *queue, unsigned most_per_user,
                                                unsigned anonymous_seconds);
/* Every client must have left. */
void connection_limits_free(struct connection_limits *limits);

/* More connections than one listener can ever have. */
unsigned connection_limits_capacity(const struct connection_limits *limits);

/* The socket is borrowed until the client leaves, and may be shut down meanwhile. */
struct client *connection_limits_add(struct connection_limits *limits, int fd);
void connection_limits_remove(struct connection_limits *limits, struct client *client);

bool client_is_local(const struct client *client);
/* For queue_wait. */
const atomic_bool *client_abandoned(const struct client *client);

/* Counts the connection against a user, or fails with "too_many_connections". */
bool connection_limits_identify(struct connection_limits *limits, struct client *client,
                                const char *user, struct error *error);
