/* The server's certificate and key. */
#pragma once

#include <gnutls/gnutls.h>

#include "base/buffer.h"
#include "base/error.h"

#define TLS_PRIORITIES "NORMAL:-VERS-TLS1.0:-VERS-TLS1.1"

enum {
    MAX_PEM_BYTES = 1 << 20
};

/* PEM text. Start with {0}. */
struct tls {
    struct buffer certificate, key;
};

/* Reads both files, and checks that they belong together. Free the result either way. */
bool tls_read(struct tls *tls, const char *certificate_path, const char *key_path,
              struct error *error);
void tls_free(struct tls *tls);

/* One of the two, as GnuTLS takes it. */
gnutls_datum_t tls_datum(const struct buffer *text);
