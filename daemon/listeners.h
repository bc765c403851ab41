/* Every way in to the daemon, opened while it is still privileged. */
#pragma once

#include "sandbox/credentials.h"
#include "settings.h"

/* Start with {0}. */
struct listeners {
    struct listener *items;
    size_t count;
    struct tls tls;               /* empty where there is none */
    int tls_sender, tls_receiver; /* the supervisor's end and the server's, for tls_renewal.h */
    const char *own_socket;       /* the path that we bound, if we did */
};

/* Takes the sockets that the service manager passed, and binds from the settings each kind, Unix
 * or TCP, of which it passed none. Close the listeners either way. */
bool listeners_open(struct listeners *listeners, const struct settings *settings, int passed_count,
                    struct account account, struct error *error);
/* Reads the TLS files again, if there are any, and sends them to the server. After a failure, which
 * it logs, the old ones stay in use. */
void listeners_renew_tls(struct listeners *listeners, const struct settings *settings);
/* Leaves the service manager's sockets as they are. */
void listeners_close(struct listeners *listeners);

/* What can be known of listeners_open without binding anything. */
bool listeners_check(const struct settings *settings, struct error *error);
