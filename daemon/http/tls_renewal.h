/* Takes a new certificate and key from the supervisor, which alone may read them, to the server's
 * next handshakes. */
#pragma once

#include <gnutls/abstract.h>

#include "http/tls.h"

/* In the supervisor. `channel` is one end of a pair of sockets that never block. */
bool tls_renewal_send(int channel, const struct tls *tls, struct error *error);

/* The rest are for the server. GnuTLS gives its callback no context, so a process has one pair. */

/* Serves a copy of this pair from now on, or with NULL, none. */
void tls_renewal_serve(const struct tls *tls);
/* Serves the last pair that waits at the other end, if there is one. */
void tls_renewal_receive(int channel);

gnutls_certificate_retrieve_function3 tls_renewal_supply;
