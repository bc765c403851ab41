#include "listeners.h"

#include <errno.h>
#include <grp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <systemd/sd-daemon.h>
#include <unistd.h>

#include "base/log.h"
#include "base/memory.h"
#include "http/tls_renewal.h"
#include "worker/tcp.h"

static const char FAILED[] = "cannot_listen";

static bool read_tls(struct tls *tls, const struct settings *settings, struct error *error)
{
    if (settings->tls_certificate && settings->tls_key)
        return tls_read(tls, settings->tls_certificate, settings->tls_key, error);
    return (!settings->tls_certificate && !settings->tls_key) ||
           error_set(error, FAILED, "TLS needs both --tls-cert and --tls-key");
}

static bool open_tls_channel(struct listeners *listeners, struct error *error)
{
    int ends[2] = {-1, -1};
    int status = socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC | SOCK_NONBLOCK, 0, ends);
    listeners->tls_sender = ends[0];
    listeners->tls_receiver = ends[1];
    return status == 0 ||
           error_set(error, FAILED, "cannot make a pair of sockets: %s", strerror(errno));
}

static bool add_tcp(struct listeners *listeners, int fd, struct error *error)
{
    char *url = fd < 0 ? NULL : tcp_url(fd, listeners->tls.key.data, error);
    if (url)
        *APPEND(listeners->items, listeners->count) = (struct listener){fd, true, url};
    return url != NULL;
}

static bool add_unix(struct listeners *listeners, int fd)
{
    struct sockaddr_un address = {0};
    getsockname(fd, (struct sockaddr *)&address, &(socklen_t){sizeof address - 1});
    *APPEND(listeners->items, listeners->count) =
        (struct listener){fd, false, xstrdup(address.sun_path)};
    return address.sun_path[0];
}

static bool adopt(struct listeners *listeners, int fd, struct error *error)
{
    if (sd_is_socket_inet(fd, AF_UNSPEC, SOCK_STREAM, true, 0) > 0)
        return add_tcp(listeners, fd, error);
    /* An abstract socket has no owner or mode, so anyone could connect. */
    return (sd_is_socket_unix(fd, SOCK_STREAM, true, NULL, 0) > 0 && add_unix(listeners, fd)) ||
           error_set(error, FAILED,
                     "the service manager passed descriptor %d, which is not a listening stream "
                     "socket with a path or a port; the socket unit needs ListenStream= and "
                     "Accept=no",
                     fd);
}

static bool has_kind(const struct listeners *listeners, bool tcp)
{
    for (size_t i = 0; i < listeners->count; i++)
        if (listeners->items[i].is_tcp == tcp)
            return true;
    return false;
}

static bool bind_unix(struct listeners *listeners, const struct settings *settings,
                      struct account account, struct error *error)
{
    const struct group *named = settings->socket_group ? getgrnam(settings->socket_group) : NULL;
    if (settings->socket_group && !named)
        return error_set(error, FAILED, "--socket-group: there is no group %s",
                         settings->socket_group);
    gid_t group = named ? named->gr_gid : account.dedicated ? account.gid : getegid();
    int fd = listener_open(settings->socket_path, group, error);
    if (fd < 0)
        return false;
    listeners->own_socket = settings->socket_path;
    return add_unix(listeners, fd);
}

static void warn_of_unused_settings(const struct listeners *passed, const struct settings *settings)
{
    bool shapes_socket =
        settings->socket_group || strcmp(settings->socket_path, DEFAULT_SOCKET) != 0;
    if (shapes_socket && has_kind(passed, false))
        log_warning("socket and socket_group have no effect, since the service manager passed the "
                    "socket; change them with `systemctl edit uopd.socket`");
    if (settings->listen && has_kind(passed, true))
        log_warning("listen has no effect, since the service manager passed a TCP socket");
}

bool listeners_open(struct listeners *listeners, const struct settings *settings, int passed_count,
                    struct account account, struct error *error)
{
    if (!open_tls_channel(listeners, error) || !read_tls(&listeners->tls, settings, error))
        return false;
    for (int i = 0; i < passed_count; i++)
        if (!adopt(listeners, SD_LISTEN_FDS_START + i, error))
            return false;
    warn_of_unused_settings(listeners, settings);
    if (settings->listen && !has_kind(listeners, true) &&
        !add_tcp(listeners, tcp_listen(settings->listen, listeners->tls.key.data, error), error))
        return false;
    return has_kind(listeners, false) || bind_unix(listeners, settings, account, error);
}

void listeners_renew_tls(struct listeners *listeners, const struct settings *settings)
{
    if (!listeners->tls.key.data)
        return;
    struct tls fresh = {0};
    struct error error;
    if (!read_tls(&fresh, settings, &error) ||
        !tls_renewal_send(listeners->tls_sender, &fresh, &error)) {
        log_warning("%s; the old TLS files stay in use", error.detail);
        tls_free(&fresh);
        return;
    }
    /* For a server that is started later. */
    tls_free(&listeners->tls);
    listeners->tls = fresh;
    log_info("reloaded the TLS files");
}

void listeners_close(struct listeners *listeners)
{
    if (listeners->own_socket)
        unlink(listeners->own_socket);
    for (size_t i = 0; i < listeners->count; i++) {
        close(listeners->items[i].fd);
        free(listeners->items[i].name);
    }
    free(listeners->items);
    tls_free(&listeners->tls);
    fd_close(&listeners->tls_sender);
    fd_close(&listeners->tls_receiver);
}

bool listeners_check(const struct settings *settings, struct error *error)
{
    __attribute__((cleanup(tls_free))) struct tls tls = {0};
    return read_tls(&tls, settings, error) &&
           (!settings->listen || tcp_check(settings->listen, tls.key.data, error));
}
