#include "web/proxy.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "base/text.h"
#include "http/page.h"

enum {
    MAX_BODY_BYTES = 4 << 20, /* as the daemon's */
    MAX_UPLOAD_BYTES = 256 << 20,
    IDLE_SECONDS = 120,
};

struct http_request {
    struct MHD_Connection *connection;
    const char *method, *path;
    struct buffer body;
    bool overflowed;
};

static const char *header(const struct http_request *request, const char *name)
{
    return MHD_lookup_connection_value(request->connection, MHD_HEADER_KIND, name);
}

static enum MHD_Result send_text(const struct http_request *request, unsigned status,
                                 const char *text)
{
    return page_send_guarded(
        request->connection, status,
        status >= 400 ? "application/problem+json" : "application/json",
        MHD_create_response_from_buffer(strlen(text), (void *)text, MHD_RESPMEM_MUST_COPY));
}

/* Takes the document over. */
static enum MHD_Result send_document(const struct http_request *request, unsigned status,
                                     json_t *document)
{
    AUTO_FREE char *text = json_dumps(document, JSON_COMPACT);
    json_decref(document);
    return text ? send_text(request, status, text) : MHD_NO;
}

static enum MHD_Result send_problem(const struct http_request *request, unsigned status,
                                    const char *code, const char *detail)
{
    return send_document(request, status,
                         json_pack("{ss ss si ss ss}", "type", "about:blank", "title",
                                   MHD_get_reason_phrase_for(status), "status", status, "code",
                                   code, "detail", detail));
}

/* Any other name is a site's own, which it has pointed at this machine. The port may be that of a
 * tunnel. */
static bool is_addressed_to_loopback(const struct http_request *request)
{
    const char *host = header(request, "Host");
    AUTO_FREE char *name = xstrndup(host ? host : "", host ? strcspn(host, ":") : 0);
    return strcmp(name, "127.0.0.1") == 0 || strcasecmp(name, "localhost") == 0;
}

static bool is_from_another_site(const struct http_request *request)
{
    const char *origin = header(request, "Origin");
    AUTO_FREE char *own = xasprintf("http://%s", header(request, "Host"));
    return origin && strcasecmp(origin, own) != 0;
}

/* Only what the page needs, so that a session cannot make a token that outlasts it. */
static bool may_be_forwarded(const struct http_request *request)
{
    static const char *const calls[] = {
        "GET /v1/batches",       "GET /v1/batches/*",    "GET /v1/batches/*/results",
        "GET /v1/host",          "GET /v1/instructions", "GET /v1/jobs",
        "GET /v1/jobs/*",        "GET /v1/mappings",     "GET /v1/models",
        "GET /v1/models/*",      "POST /v1/batches",     "POST /v1/batches/*/cancel",
        "POST /v1/comparisons",  "POST /v1/files",       "POST /v1/jobs/*/cancel",
        "POST /v1/measurements", "POST /v1/predictions",
    };
    AUTO_FREE char *call = xasprintf("%s %s", request->method, request->path);
    for (size_t i = 0; i < COUNT_OF(calls); i++)
        if (fnmatch(calls[i], call, FNM_PATHNAME | FNM_PERIOD) == 0)
            return true;
    return false;
}

static void append_escaped(struct buffer *target, const char *before, const char *text)
{
    AUTO_FREE char *escaped = client_path(before, text, "");
    buffer_printf(target, "%s", escaped);
}

static enum MHD_Result append_parameter(void *target, enum MHD_ValueKind kind, const char *name,
                                        const char *value)
{
    (void)kind;
    append_escaped(target, strchr(buffer_text(target), '?') ? "&" : "?", name);
    append_escaped(target, "=", value ? value : "");
    return MHD_YES;
}

/* Escaped afresh, so that the daemon reads the very path that was judged here. */
static void build_target(const struct http_request *request, struct buffer *target)
{
    AUTO_FREE char *path = xstrdup(request->path);
    for (char *rest = path + 1, *part; (part = strsep(&rest, "/"));)
        append_escaped(target, "/", part);
    MHD_get_connection_values(request->connection, MHD_GET_ARGUMENT_KIND, append_parameter, target);
}

static bool is_upload(const struct http_request *request)
{
    return strcmp(request->path, "/v1/files") == 0;
}

static enum MHD_Result forward(struct client *client, const struct http_request *request)
{
    if (request->overflowed)
        return send_problem(
            request, MHD_HTTP_CONTENT_TOO_LARGE, "too_large",
            "a request may be up to 4 MiB long, and a file through uop web 256 MiB");
    struct upload upload = {.bytes = buffer_text(&request->body), .size = request->body.size};
    json_error_t error;
    AUTO_JSON json_t *document = is_upload(request)
                                     ? NULL
                                     : json_loadb(upload.bytes, upload.size,
                                                  JSON_REJECT_DUPLICATES | JSON_ALLOW_NUL, &error);
    if (!document && upload.size && !is_upload(request)) {
        text_make_printable(error.text);
        return send_problem(request, MHD_HTTP_BAD_REQUEST, "invalid_json", error.text);
    }
    AUTO_BUFFER struct buffer target = {0}, answer = {0};
    build_target(request, &target);
    struct call call = {.method = request->method,
                        .path = target.data,
                        .document = document,
                        .upload = is_upload(request) ? &upload : NULL,
                        .key = header(request, "Idempotency-Key")};
    if (!client_try_once(client, &call, &answer))
        return send_problem(request, MHD_HTTP_BAD_GATEWAY, "daemon_gone",
                            "uop web is running, and cannot reach the daemon");
    if (client->status == MHD_HTTP_UNAUTHORIZED)
        return send_problem(
            request, MHD_HTTP_BAD_GATEWAY, "daemon_gone",
            "the daemon no longer takes uop web's token; start it again with a new one");
    return send_text(request, (unsigned)client->status, buffer_text(&answer));
}

static bool is_session_call(const struct http_request *request, const char *method)
{
    return strcmp(request->method, method) == 0 && strcmp(request->path, "/session") == 0;
}

/* An answer at this point closes the connection, so no stranger's body is read. */
static enum MHD_Result on_headers(struct proxy *proxy, const struct http_request *request)
{
    const char *authorization = header(request, "Authorization");
    if (!is_addressed_to_loopback(request) || is_from_another_site(request))
        return send_problem(request, MHD_HTTP_FORBIDDEN, "forbidden",
                            "uop web answers only its own page, at 127.0.0.1 or localhost");
    if (page_is_wanted(request->method, request->path))
        return MHD_YES;
    if (is_session_call(request, "POST") && login_redeem(&proxy->login, authorization))
        return send_document(request, MHD_HTTP_OK, json_pack("{ss}", "token", proxy->login.token));
    if (!login_admits(&proxy->login, authorization))
        return send_problem(request, MHD_HTTP_UNAUTHORIZED, "link_needed",
                            "a link works once; press Enter where uop web runs, for a new one");
    if (is_session_call(request, "DELETE")) {
        login_end(&proxy->login);
        return send_text(request, MHD_HTTP_OK, "{}");
    }
    if (!may_be_forwarded(request))
        return send_problem(request, MHD_HTTP_NOT_FOUND, "not_found",
                            "uop web passes on only the calls that its page makes");
    return MHD_YES;
}

static enum MHD_Result on_request(void *context, struct MHD_Connection *connection,
                                  const char *path, const char *method, const char *version,
                                  const char *piece, size_t *piece_size, void **state)
{
    (void)version;
    struct proxy *proxy = context;
    struct http_request *request = *state;
    if (!request) {
        *state = request = xcalloc(1, sizeof *request);
        *request = (struct http_request){.connection = connection, .method = method, .path = path};
        return on_headers(proxy, request);
    }
    if (page_is_wanted(method, path))
        return *piece_size ? MHD_NO : page_send(connection, path);
    if (!*piece_size)
        return forward(proxy->client, request);
    request->overflowed |=
        request->body.size + *piece_size > (is_upload(request) ? MAX_UPLOAD_BYTES : MAX_BODY_BYTES);
    if (!request->overflowed)
        buffer_append(&request->body, piece, *piece_size);
    *piece_size = 0;
    return MHD_YES;
}

static void on_completion(void *context, struct MHD_Connection *connection, void **state,
                          enum MHD_RequestTerminationCode reason)
{
    (void)context, (void)connection, (void)reason;
    AUTO_FREE struct http_request *request = TAKE(*state);
    if (request)
        buffer_free(&request->body);
}

struct MHD_Daemon *proxy_start(struct proxy *proxy, int listener)
{
    return MHD_start_daemon(MHD_USE_EPOLL, 0, NULL, NULL, on_request, proxy,
                            MHD_OPTION_LISTEN_SOCKET, listener, MHD_OPTION_CONNECTION_TIMEOUT,
                            IDLE_SECONDS, MHD_OPTION_NOTIFY_COMPLETED, on_completion, NULL,
                            MHD_OPTION_END);
}
