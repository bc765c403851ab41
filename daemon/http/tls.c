#include "http/tls.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>

#include "base/memory.h"

static const char FAILED[] = "cannot_listen";

static bool read_pem(struct buffer *text, const char *path, const char *what, const char *marker,
                     struct error *error)
{
    AUTO_CLOSE int fd = open(path, O_RDONLY | O_CLOEXEC);
    int status = fd < 0 ? -errno : buffer_read(text, fd, MAX_PEM_BYTES);
    if (status < 0)
        return error_set(error, FAILED, "cannot read the TLS %s %s: %s", what, path,
                         strerror(-status));
    return strstr(buffer_text(text), marker) ||
           error_set(error, FAILED, "%s holds no TLS %s in PEM form", path, what);
}

gnutls_datum_t tls_datum(const struct buffer *text)
{
    return (gnutls_datum_t){(unsigned char *)text->data, strlen(text->data)};
}

/* Each handshake would fail the same way, later, and without saying why. */
static int try_pair(const struct tls *tls)
{
    gnutls_certificate_credentials_t credentials;
    int status = gnutls_certificate_allocate_credentials(&credentials);
    if (status < 0)
        return status;
    gnutls_datum_t certificate = tls_datum(&tls->certificate), key = tls_datum(&tls->key);
    status =
        gnutls_certificate_set_x509_key_mem(credentials, &certificate, &key, GNUTLS_X509_FMT_PEM);
    gnutls_certificate_free_credentials(credentials);
    return status;
}

bool tls_read(struct tls *tls, const char *certificate_path, const char *key_path,
              struct error *error)
{
    if (!read_pem(&tls->certificate, certificate_path, "certificate", "CERTIFICATE-----", error) ||
        !read_pem(&tls->key, key_path, "key", "PRIVATE KEY-----", error))
        return false;
    int status = try_pair(tls);
    if (status < 0 && strstr(tls->key.data, "ENCRYPTED"))
        return error_set(error, FAILED,
                         "the TLS key %s has a passphrase; `openssl pkey` writes one without",
                         key_path);
    return status >= 0 ||
           error_set(error, FAILED, "cannot use the TLS certificate %s with the key %s: %s",
                     certificate_path, key_path, gnutls_strerror(status));
}

void tls_free(struct tls *tls)
{
    buffer_free(&tls->certificate);
    buffer_free(&tls->key);
}
