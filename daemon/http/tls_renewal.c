#include "http/tls_renewal.h"

#include <errno.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/io.h"
#include "base/memory.h"
#include "base/thread.h"

enum {
    MOST_CHAINED = 32
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct tls served;

/* Both texts go in one file, each with its NUL, so that they cannot be parted. */
bool tls_renewal_send(int channel, const struct tls *tls, struct error *error)
{
    AUTO_CLOSE int file = memfd_create("tls", MFD_CLOEXEC);
    int status = file < 0
                     ? -errno
                     : io_write_all(file, tls->certificate.data, strlen(tls->certificate.data) + 1);
    if (status == 0)
        status = io_write_all(file, tls->key.data, strlen(tls->key.data) + 1);
    if (status == 0)
        status = lseek(file, 0, SEEK_SET) < 0 ? -errno : io_send_with_fd(channel, "", 1, file);
    return status == 0 ||
           error_set(error, "internal_error", "cannot pass the TLS files to the server: %s",
                     strerror(-status));
}

static void replace(const char *certificate, const char *key)
{
    HOLD(&lock);
    tls_free(&served);
    if (!certificate)
        return;
    buffer_printf(&served.certificate, "%s", certificate);
    buffer_printf(&served.key, "%s", key);
}

void tls_renewal_serve(const struct tls *tls)
{
    replace(tls ? tls->certificate.data : NULL, tls ? tls->key.data : NULL);
}

void tls_renewal_receive(int channel)
{
    for (int file; (file = io_receive_fd(channel)) >= 0; close(file)) {
        AUTO_BUFFER struct buffer both = {0};
        if (buffer_read(&both, file, 2 * (size_t)MAX_PEM_BYTES + 2) == 0)
            replace(both.data, both.data + strlen(both.data) + 1);
    }
}

static int import(gnutls_pcert_st *chain, unsigned *length, gnutls_privkey_t key)
{
    HOLD(&lock);
    gnutls_datum_t certificate_text = tls_datum(&served.certificate),
                   key_text = tls_datum(&served.key);
    int status = gnutls_privkey_import_x509_raw(key, &key_text, GNUTLS_X509_FMT_PEM, NULL, 0);
    return status < 0
               ? status
               : gnutls_pcert_list_import_x509_raw(chain, length, &certificate_text,
                                                   GNUTLS_X509_FMT_PEM, GNUTLS_X509_CRT_LIST_SORT);
}

/* Each session gets its own copy, which GnuTLS frees, so a renewal disturbs none. */
int tls_renewal_supply(gnutls_session_t session, const struct gnutls_cert_retr_st *wishes,
                       gnutls_pcert_st **chain, unsigned *length, gnutls_ocsp_data_st **ocsp,
                       unsigned *ocsp_length, gnutls_privkey_t *key, unsigned *flags)
{
    (void)session, (void)wishes;
    *ocsp = NULL;
    *ocsp_length = 0;
    *flags = GNUTLS_CERT_RETR_DEINIT_ALL;
    *length = MOST_CHAINED;
    *key = NULL;
    *chain = gnutls_calloc(MOST_CHAINED, sizeof **chain);
    if (*chain && gnutls_privkey_init(key) >= 0 && import(*chain, length, *key) >= 0)
        return 0;
    gnutls_privkey_deinit(*key);
    gnutls_free(*chain);
    return -1;
}
