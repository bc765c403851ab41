/* HTTP, by libmicrohttpd. Each connection has a thread, so a route can simply wait for its job. */
#pragma once

#include "http/tls.h"
#include "http/users.h"
#include "service/service.h"
#include "worker/listener.h"

struct timeouts {
    uint32_t headers_seconds; /* from connecting to the end of the first request's headers */
    uint32_t stall_seconds;   /* of silence within a body that is being sent */
    uint32_t idle_seconds;    /* of silence at any other time */
};

#define DEFAULT_TIMEOUTS ((struct timeouts){20, 60, 300})

struct transport_setup {
    const struct listener *listeners;
    size_t listener_count;
    const struct tls *tls; /* for those on TCP; NULL for none */
    struct administrators administrators;
    struct timeouts timeouts;
};

struct transport;

/* Borrows the setup and its sockets, which are never shut down. */
struct transport *transport_start(struct service *service, const struct transport_setup *setup,
                                  struct error *error);

/* Close the service first, or this waits for every waiting client. */
void transport_stop(struct transport *transport);
