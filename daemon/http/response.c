#include "http/response.h"

#include <gnutls/gnutls.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/clock.h"
#include "base/io.h"
#include "base/memory.h"
#include "metrics/metrics.h"

#define PROBLEM_TYPE "application/problem+json"

enum {
    STREAM_BLOCK_BYTES = 32 << 10,
    LINGER_SILENCE_SECONDS = 2,
    LINGER_SECONDS = 10,
};

/* A stream on its way out. */
struct outflow {
    struct stream *stream;
    struct buffer piece;
    size_t sent; /* of the piece */
    bool is_last;
};

static bool append_line(struct buffer *text, const json_t *document)
{
    AUTO_FREE char *line = json_dumps(document, JSON_COMPACT | JSON_DIGITS);
    if (!line)
        return false;
    buffer_append(text, line, strlen(line));
    buffer_append(text, "\n", 1);
    return true;
}

static ssize_t read_outflow(void *context, uint64_t position, char *block, size_t room)
{
    (void)position;
    struct outflow *outflow = context;
    struct stream *stream = outflow->stream;
    struct buffer *piece = &outflow->piece;
    size_t filled = 0;
    while (filled < room && (outflow->sent < piece->size || !outflow->is_last)) {
        if (outflow->sent == piece->size) {
            outflow->sent = piece->size = 0;
            outflow->is_last = !stream->next(stream, piece);
        }
        if (stream->broke)
            return MHD_CONTENT_READER_END_WITH_ERROR;
        size_t size = MIN(room - filled, piece->size - outflow->sent);
        memcpy(block + filled, buffer_text(piece) + outflow->sent, size);
        outflow->sent += size;
        filled += size;
    }
    return filled ? (ssize_t)filled : MHD_CONTENT_READER_END_OF_STREAM;
}

static void close_outflow(void *context)
{
    AUTO_FREE struct outflow *outflow = context;
    outflow->stream->close(outflow->stream);
    buffer_free(&outflow->piece);
}

static struct MHD_Response *stream_response(struct stream *stream)
{
    struct outflow *outflow = xcalloc(1, sizeof *outflow);
    outflow->stream = stream;
    struct MHD_Response *response =
        MHD_create_response_from_callback(stream->size ? stream->size : MHD_SIZE_UNKNOWN,
                                          STREAM_BLOCK_BYTES, read_outflow, outflow, close_outflow);
    if (!response)
        close_outflow(outflow);
    return response;
}

static struct MHD_Response *document_response(const json_t *document)
{
    AUTO_BUFFER struct buffer text = {0};
    return append_line(&text, document)
               ? MHD_create_response_from_buffer(text.size, text.data, MHD_RESPMEM_MUST_COPY)
               : NULL;
}

static const char *content_type(const struct reply *reply)
{
    return reply->type ? reply->type : reply->status >= 400 ? PROBLEM_TYPE : "application/json";
}

/* In seconds, or NULL where trying again will not help. */
static const char *retry_after(unsigned status)
{
    if (status == MHD_HTTP_SERVICE_UNAVAILABLE || status == MHD_HTTP_INSUFFICIENT_STORAGE)
        return "10";
    return status == MHD_HTTP_TOO_MANY_REQUESTS ? "1" : NULL;
}

static void add_headers(struct MHD_Response *response, const struct reply *reply)
{
    MHD_add_response_header(response, "Content-Type", content_type(reply));
    if (reply->location[0])
        MHD_add_response_header(response, "Location", reply->location);
    if (reply->allow[0])
        MHD_add_response_header(response, "Allow", reply->allow);
    if (retry_after(reply->status))
        MHD_add_response_header(response, "Retry-After", retry_after(reply->status));
    if (reply->status == MHD_HTTP_UNAUTHORIZED)
        MHD_add_response_header(response, "WWW-Authenticate", "Bearer realm=\"uopd\"");
}

enum MHD_Result response_send(struct MHD_Connection *connection, struct reply reply)
{
    AUTO_JSON json_t *body = reply.body;
    AUTO_FREE char *text = reply.text;
    struct MHD_Response *response =
        text           ? MHD_create_response_from_buffer(strlen(text), text, MHD_RESPMEM_MUST_COPY)
        : reply.stream ? stream_response(reply.stream)
                       : document_response(body);
    if (!response)
        return MHD_NO;
    add_headers(response, &reply);
    metrics_count_reply(reply.status);
    enum MHD_Result result = MHD_queue_response(connection, reply.status, response);
    MHD_destroy_response(response);
    return result;
}

int connection_socket(struct MHD_Connection *connection)
{
    return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
}

/* Nothing else uses the socket, since this is the connection's own thread. One try is enough: only
 * a client that has left earlier replies unread can lack room for these few bytes. */
enum MHD_Result response_interrupt(struct MHD_Connection *connection, struct reply reply)
{
    AUTO_JSON json_t *body = reply.body;
    AUTO_BUFFER struct buffer line = {0}, whole = {0};
    append_line(&line, body);
    buffer_printf(&whole, "HTTP/1.1 %u %s\r\nConnection: close\r\n", reply.status,
                  MHD_get_reason_phrase_for(reply.status));
    if (retry_after(reply.status))
        buffer_printf(&whole, "Retry-After: %s\r\n", retry_after(reply.status));
    buffer_printf(&whole, "Content-Type: " PROBLEM_TYPE "\r\nContent-Length: %zu\r\n\r\n%s",
                  line.size, buffer_text(&line));
    metrics_count_reply(reply.status);
    const union MHD_ConnectionInfo *tls =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_GNUTLS_SESSION);
    if (tls)
        gnutls_record_send(tls->tls_session, whole.data, whole.size);
    else
        send(connection_socket(connection), whole.data, whole.size, MSG_NOSIGNAL);
    return MHD_NO;
}

void response_linger(struct MHD_Connection *connection)
{
    int fd = connection_socket(connection);
    shutdown(fd, SHUT_WR);
    char discarded[STREAM_BLOCK_BYTES];
    int64_t deadline = clock_now_ns() + LINGER_SECONDS * NS_PER_SECOND;
    for (int64_t now; (now = clock_now_ns()) < deadline;)
        if (!io_wait(fd, POLLIN, now + LINGER_SILENCE_SECONDS * NS_PER_SECOND) ||
            recv(fd, discarded, sizeof discarded, MSG_DONTWAIT) <= 0)
            break;
}
