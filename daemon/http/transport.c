#include "http/transport.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "http/connection_limits.h"
#include "http/page.h"
#include "http/response.h"
#include "http/tls_renewal.h"

enum {
    /* How long the last replies get to leave when the daemon stops. */
    FAREWELL_MS = 200,
    /* Ample for the most deeply nested JSON that jansson accepts. */
    STACK_BYTES = 1 << 20,
};

struct transport {
    struct service *service;
    const struct transport_setup *setup;
    struct connection_limits *limits;
    struct MHD_Daemon **daemons; /* one a listener */
    size_t daemon_count;
    atomic_int open_exchanges;
};

struct exchange {
    const char *method, *path;
    struct caller caller;
    struct body body;
    bool wants_page;    /* which needs no caller, and takes no body */
    bool refused_early; /* the client may still be sending */
};

static const char *header(struct MHD_Connection *connection, const char *name)
{
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

static struct client *client_of(struct MHD_Connection *connection)
{
    return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
}

static enum MHD_Result add_parameter(void *query, enum MHD_ValueKind kind, const char *name,
                                     const char *value)
{
    (void)kind;
    struct notes *notes = query;
    /* Not by notes_add, which would change a label that holds a tab or a line end. */
    *APPEND(notes->items, notes->count) = (struct note){xstrdup(name), xstrdup(value ? value : "")};
    return MHD_YES;
}

static enum MHD_Result answer(struct transport *transport, struct MHD_Connection *connection,
                              struct exchange *exchange)
{
    __attribute__((cleanup(notes_free))) struct notes query = {0};
    MHD_get_connection_values(connection, MHD_GET_ARGUMENT_KIND, add_parameter, &query);
    const char *type = header(connection, "Content-Type");
    const struct token *token = &exchange->caller.token;
    struct call call = {.method = exchange->method,
                        .path = exchange->path,
                        .user = &exchange->caller.user,
                        .token = token->id[0] ? token : NULL,
                        .content_type = type ? type : "",
                        .idempotency_key = header(connection, "Idempotency-Key"),
                        .query = &query,
                        .body = &exchange->body,
                        .abandoned = client_abandoned(client_of(connection))};
    return response_send(connection, routes_answer(transport->service, &call));
}

/* For each request, so that a revoked token ends a connection that is already open. */
static bool admit(struct transport *transport, struct MHD_Connection *connection,
                  struct exchange *exchange, struct error *error)
{
    struct caller *caller = &exchange->caller;
    const struct administrators *administrators = &transport->setup->administrators;
    struct client *client = client_of(connection);
    /* The socket needs no token, so if it were forwarded to a port, any site could post to it. */
    if (client_is_local(client) && header(connection, "Origin"))
        return error_set(error, "forbidden", "a browser may not call the socket; use `uop web`");
    bool known =
        client_is_local(client)
            ? caller_from_socket(caller, administrators, connection_socket(connection), error)
            : caller_from_header(caller, administrators, transport->service->store,
                                 header(connection, "Authorization"), error);
    /* Cancelling is how a user at the limit gets connections back. */
    return known &&
           (connection_limits_identify(transport->limits, client, caller->user.name, error) ||
            routes_is_cancellation(exchange->method, exchange->path));
}

static bool is_open_to_all(const struct exchange *exchange)
{
    return strcmp(exchange->path, "/healthz") == 0 &&
           (strcmp(exchange->method, "GET") == 0 || strcmp(exchange->method, "HEAD") == 0);
}

/* An answer at this point closes the connection, with the body unread. */
static enum MHD_Result on_headers(struct transport *transport, struct MHD_Connection *connection,
                                  struct exchange *exchange)
{
    struct error error;
    exchange->wants_page = page_is_wanted(exchange->method, exchange->path);
    if (exchange->wants_page)
        return MHD_YES;
    if (!admit(transport, connection, exchange, &error)) {
        if (is_open_to_all(exchange))
            return answer(transport, connection, exchange);
        exchange->refused_early = true;
        return response_send(connection, routes_refuse(&error));
    }
    const char *declared = header(connection, "Content-Length");
    uint64_t length;
    exchange->refused_early =
        !body_start(&exchange->body, transport->service->store,
                    routes_body_kind(exchange->method, exchange->path),
                    declared && text_to_number(declared, &length) ? length : 0, &error);
    return exchange->refused_early ? response_send(connection, routes_refuse(&error)) : MHD_YES;
}

static enum MHD_Result on_piece(struct MHD_Connection *connection, struct exchange *exchange,
                                const char *piece, size_t size)
{
    struct error error;
    exchange->refused_early = !body_add(&exchange->body, piece, size, &error);
    return exchange->refused_early ? response_interrupt(connection, routes_refuse(&error))
                                   : MHD_YES;
}

/* Turning the timeout off first starts it afresh, however long a route took. */
static void allow_silence(struct MHD_Connection *connection, unsigned seconds)
{
    MHD_set_connection_option(connection, MHD_CONNECTION_OPTION_TIMEOUT, 0U);
    MHD_set_connection_option(connection, MHD_CONNECTION_OPTION_TIMEOUT, seconds);
}

static enum MHD_Result on_request(void *context, struct MHD_Connection *connection,
                                  const char *path, const char *method, const char *version,
                                  const char *piece, size_t *piece_size, void **state)
{
    (void)version;
    struct transport *transport = context;
    struct exchange *exchange = *state;
    if (!exchange) {
        *state = exchange = xcalloc(1, sizeof *exchange);
        *exchange = (struct exchange){.method = method, .path = path};
        transport->open_exchanges++;
        allow_silence(connection, transport->setup->timeouts.stall_seconds);
        return on_headers(transport, connection, exchange);
    }
    size_t size = *piece_size;
    *piece_size = 0;
    if (exchange->wants_page)
        return size ? MHD_NO : page_send(connection, exchange->path);
    if (size)
        return on_piece(connection, exchange, piece, size);
    enum MHD_Result result = answer(transport, connection, exchange);
    /* A client may be slow to read for good reason, as when its output goes to a pager. */
    allow_silence(connection, transport->setup->timeouts.idle_seconds);
    return result;
}

static void on_completion(void *context, struct MHD_Connection *connection, void **state,
                          enum MHD_RequestTerminationCode reason)
{
    (void)reason;
    AUTO_FREE struct exchange *exchange = TAKE(*state);
    if (!exchange)
        return;
    body_free(&exchange->body);
    ((struct transport *)context)->open_exchanges--;
    if (exchange->refused_early)
        response_linger(connection);
}

static void on_connection(void *limits, struct MHD_Connection *connection, void **client,
                          enum MHD_ConnectionNotificationCode event)
{
    if (event == MHD_CONNECTION_NOTIFY_STARTED)
        *client = connection_limits_add(limits, connection_socket(connection));
    else if (*client)
        connection_limits_remove(limits, TAKE(*client));
}

static struct MHD_Daemon *start_daemon(struct transport *transport, const struct listener *listener)
{
    const struct tls *tls = listener->is_tcp ? transport->setup->tls : NULL;
    struct MHD_OptionItem options[] = {
        {MHD_OPTION_LISTEN_SOCKET, listener->fd, NULL},
        {MHD_OPTION_CONNECTION_LIMIT, connection_limits_capacity(transport->limits), NULL},
        {MHD_OPTION_CONNECTION_TIMEOUT, transport->setup->timeouts.idle_seconds, NULL},
        {MHD_OPTION_THREAD_STACK_SIZE, STACK_BYTES, NULL},
        {tls ? MHD_OPTION_HTTPS_PRIORITIES : MHD_OPTION_END, 0, TLS_PRIORITIES},
        {MHD_OPTION_HTTPS_CERT_CALLBACK2, 0, (void *)tls_renewal_supply},
        {MHD_OPTION_END, 0, NULL},
    };
    unsigned flags = MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC |
                     (tls ? MHD_USE_TLS : 0);
    return MHD_start_daemon(flags, 0, NULL, NULL, on_request, transport, MHD_OPTION_ARRAY, options,
                            MHD_OPTION_NOTIFY_COMPLETED, on_completion, transport,
                            MHD_OPTION_NOTIFY_CONNECTION, on_connection, transport->limits,
                            MHD_OPTION_END);
}

struct transport *transport_start(struct service *service, const struct transport_setup *setup,
                                  struct error *error)
{
    struct transport *transport = xcalloc(1, sizeof *transport);
    transport->service = service;
    transport->setup = setup;
    tls_renewal_serve(setup->tls);
    transport->limits = connection_limits_new(service->queue, service->quotas.connections,
                                              setup->timeouts.headers_seconds);
    for (size_t i = 0; i < setup->listener_count; i++) {
        struct MHD_Daemon *daemon = start_daemon(transport, &setup->listeners[i]);
        if (!daemon) {
            error_set(error, "internal_error", "libmicrohttpd cannot serve %s",
                      setup->listeners[i].name);
            transport_stop(transport);
            return NULL;
        }
        // NOLINTNEXTLINE(bugprone-sizeof-expression): an array of pointers
        *APPEND(transport->daemons, transport->daemon_count) = daemon;
    }
    return transport;
}

void transport_stop(struct transport *transport)
{
    /* Stopping without this would shut the socket down for every process that holds it. */
    for (size_t i = 0; i < transport->daemon_count; i++)
        MHD_quiesce_daemon(transport->daemons[i]);
    for (int waited = 0; transport->open_exchanges && waited < FAREWELL_MS; waited++)
        clock_sleep_ms(1);
    for (size_t i = 0; i < transport->daemon_count; i++)
        MHD_stop_daemon(transport->daemons[i]);
    connection_limits_free(transport->limits);
    tls_renewal_serve(NULL);
    free(transport->daemons);
    free(transport);
}
