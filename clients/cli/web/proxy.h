/* The HTTP server of `uop web`: it serves the page, and passes the page's calls to the daemon. They
 * take turns on the client's one connection, so that ssh logs in only once. */
#pragma once

#include <microhttpd.h>

#include "net/client.h"
#include "web/login.h"

struct proxy {
    struct client *client;
    struct login login;
};

/* Takes the listening socket over, and borrows the proxy. The caller drives the server with
 * MHD_run, whenever its epoll descriptor can be read. NULL if it cannot start. */
struct MHD_Daemon *proxy_start(struct proxy *proxy, int listener);
