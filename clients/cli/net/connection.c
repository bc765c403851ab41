#include "net/connection.h"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/io.h"
#include "base/memory.h"
#include "base/text.h"
#include "net/private_daemon.h"

enum {
    MAX_TOKEN_BYTES = 1024
};

/* The option, or else the hosts file's key, or else the variable; NULL if none is set. */
static const char *setting(const char *option, const json_t *host, const char *key,
                           const char *variable)
{
    const char *value = option ? option : json_text(host, key, getenv(variable));
    return value && *value ? value : NULL;
}

/* libcurl would say only that it could not connect. */
static bool open_socket(struct connection *connection, const char *path)
{
    int status = io_try_connect(path);
    if (status == -EACCES)
        return refuse("you may not use %s; ask to join the socket's group, or add --local", path);
    if (status < 0)
        return refuse("no daemon at %s (%s); start uopd, name its socket with -H, or add --local",
                      path, strerror(-status));
    connection->base = xstrdup("http://uopd");
    curl_easy_setopt(connection->curl, CURLOPT_UNIX_SOCKET_PATH, path);
    curl_easy_setopt(connection->curl, CURLOPT_PROXY, "");
    return connection->was_reached = true;
}

/* libcurl 7.88 calls connect() even on a socket that it is told is connected. So it gets a datagram
 * socket, for which connecting sends nothing, and the tunnel replaces that before the request. */
static curl_socket_t dial_tunnel(void *data, curlsocktype purpose, struct curl_sockaddr *address)
{
    (void)purpose;
    struct connection *connection = data;
    if (connection->tunnel.fd < 0 && !tunnel_dial(&connection->tunnel))
        return CURL_SOCKET_BAD;
    return connection->stand_in = socket(address->family, SOCK_DGRAM | SOCK_CLOEXEC, 0);
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the type is libcurl's */
static int enter_tunnel(void *data, char *far_ip, char *near_ip, int far_port, int near_port)
{
    (void)far_ip, (void)near_ip, (void)far_port, (void)near_port;
    struct connection *connection = data;
    return tunnel_hand_over(&connection->tunnel, connection->stand_in) ? CURL_PREREQFUNC_OK
                                                                       : CURL_PREREQFUNC_ABORT;
}

static bool open_tunnel(struct connection *connection, const struct connection_options *options)
{
    connection->base = xstrdup("http://127.0.0.1"); /* only the stand-in is pointed at it */
    curl_easy_setopt(connection->curl, CURLOPT_PROXY, "");
    curl_easy_setopt(connection->curl, CURLOPT_OPENSOCKETFUNCTION, dial_tunnel);
    curl_easy_setopt(connection->curl, CURLOPT_OPENSOCKETDATA, connection);
    curl_easy_setopt(connection->curl, CURLOPT_PREREQFUNCTION, enter_tunnel);
    curl_easy_setopt(connection->curl, CURLOPT_PREREQDATA, connection);
    const char *program = setting(NULL, connection->host, "ssh-program", "UOP_SSH_PROGRAM");
    if (!tunnel_prepare(&connection->tunnel, connection->address, program ? program : "uop",
                        options->patience))
        return false;
    /* Now, before any command puts Ctrl-C off, since ssh may ask for a password. */
    return tunnel_dial(&connection->tunnel) || refuse("no answer from %s", connection->address);
}

static bool is_loopback(const char *host)
{
    struct in_addr address;
    return strcasecmp(host, "localhost") == 0 || strcmp(host, "[::1]") == 0 ||
           (inet_pton(AF_INET, host, &address) == 1 &&
            ntohl(address.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET);
}

/* By libcurl's own parser, so that the host judged here is the one it will call. */
static bool judge_url(const char *address, bool *loopback)
{
    CURLU *url = curl_url();
    char *host = NULL;
    bool fine = !strpbrk(address, "?#") &&
                curl_url_set(url, CURLUPART_URL, address, CURLU_DISALLOW_USER) == CURLUE_OK &&
                curl_url_get(url, CURLUPART_HOST, &host, 0) == CURLUE_OK;
    *loopback = fine && is_loopback(host);
    curl_free(host);
    curl_url_cleanup(url);
    /* Not quoted, as it may hold a secret. */
    return fine || refuse("give a URL as https://HOST:PORT, and a token in UOP_TOKEN");
}

/* Leaves the text empty if no token is given. $UOP_TOKEN is one daemon's secret, so it is not sent
 * to several. */
static bool read_token(const struct connection_options *options, const json_t *host,
                       struct buffer *text)
{
    const char *path =
        options->token_file ? options->token_file : json_text(host, "token-file", NULL);
    const char *given =
        json_text(host, "token", options->is_one_of_several ? NULL : getenv("UOP_TOKEN"));
    const char *origin = json_object_get(host, "token") ? "the host's token" : "UOP_TOKEN";
    buffer_printf(text, "%s", !path && given ? given : "");
    AUTO_CLOSE int fd = path ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    int status = !path ? 0 : fd < 0 ? -errno : buffer_read(text, fd, MAX_TOKEN_BYTES);
    /* The path is not quoted, as it may be a token given by mistake. */
    if (status < 0)
        return refuse("cannot read %s: %s; name a file, or set UOP_TOKEN",
                      options->token_file ? "--token-file" : "the host's token-file",
                      strerror(-status));
    char *token = text_trim(text->data + text_bom_length(text->data));
    memmove(text->data, token, strlen(token) + 1);
    bool plain = !path || *text->data;
    for (const char *at = text->data; *at; at++)
        plain &= *at > ' ' && *at <= '~';
    return plain || refuse("%s must hold one token and nothing else", path ? path : origin);
}

static bool trust(CURL *curl, const char *certificate)
{
    if (!certificate)
        return true;
    if (access(certificate, R_OK) < 0)
        return refuse("cannot read %s: %s", certificate, strerror(errno));
    curl_easy_setopt(curl, CURLOPT_CAINFO, certificate);
    curl_easy_setopt(curl, CURLOPT_CAPATH, NULL);
    return true;
}

static bool open_url(struct connection *connection, const struct connection_options *options,
                     bool tls)
{
    const char *address = connection->address;
    CURL *curl = connection->curl;
    AUTO_BUFFER struct buffer token = {0};
    bool loopback;
    if (!judge_url(address, &loopback) || !read_token(options, connection->host, &token))
        return false;
    if (!tls && !loopback)
        return refuse("%s would carry the token in clear; use https:// or ssh://", address);
    connection->base = xstrndup(address, strlen(address) - text_ends_with(address, "/"));
    if (loopback)
        curl_easy_setopt(curl, CURLOPT_PROXY, "");
    if (*token.data) {
        curl_easy_setopt(curl, CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
        curl_easy_setopt(curl, CURLOPT_XOAUTH2_BEARER, token.data);
    }
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, 20L);
    /* A peer that vanishes sends no word of it. */
    curl_easy_setopt(curl, CURLOPT_TCP_KEEPALIVE, 1L);
    curl_easy_setopt(curl, CURLOPT_TCP_KEEPIDLE, 15L);
    curl_easy_setopt(curl, CURLOPT_TCP_KEEPINTVL, 5L);
    return !tls ||
           trust(curl, setting(options->ca_cert, connection->host, "ca-cert", "UOP_CA_CERT"));
}

static bool has_scheme(const char *address, const char *scheme)
{
    return strncasecmp(address, scheme, strlen(scheme)) == 0;
}

static bool open_address(struct connection *connection, const struct connection_options *options)
{
    const char *address = connection->address;
    if (has_scheme(address, "ssh://"))
        return open_tunnel(connection, options);
    if (has_scheme(address, "http://") || has_scheme(address, "https://"))
        return open_url(connection, options, has_scheme(address, "https://"));
    if (strstr(address, "://"))
        return refuse("an address is a socket's path, https://HOST:PORT or ssh://HOST");
    return open_socket(connection, address);
}

bool connection_open(struct connection *connection, const struct connection_options *options)
{
    if (!options->local)
        connection->host = hosts_look_up(hosts_given(options));
    connection->address = options->local ? private_daemon_start(options)
                                         : json_text(connection->host, "address", NULL);
    if (!connection->address)
        return false;
    connection->curl = curl_easy_init();
    if (!connection->curl)
        log_fatal("cannot start libcurl");
    if (open_address(connection, options))
        return true;
    connection_close(connection);
    return false;
}

void connection_close(struct connection *connection)
{
    curl_easy_cleanup(connection->curl);
    tunnel_close(&connection->tunnel);
    free(connection->base);
    json_decref(connection->host);
    *connection = (struct connection){0};
}
