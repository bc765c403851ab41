/* The way to a daemon: a Unix socket, a private daemon, TCP with or without TLS, or ssh. */
#pragma once

#include <curl/curl.h>

#include "net/ssh.h"
#include "options/hosts.h"

/* Start with {0}. It must not move once it is open. */
struct connection {
    CURL *curl;          /* set up to reach the daemon; NULL until then */
    const char *address; /* for messages */
    json_t *host;        /* its settings; see hosts_look_up */
    char *base;          /* what goes before a path */
    bool was_reached;    /* from then on, a daemon that is away is waited for */
    struct tunnel tunnel;
    int stand_in; /* libcurl's descriptor for the tunnel */
};

/* Returns false after saying why not. Close it either way. */
bool connection_open(struct connection *connection, const struct connection_options *options);
void connection_close(struct connection *connection);
