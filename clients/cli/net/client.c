#include "net/client.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"
#include "net/private_daemon.h"
#include "options/field_flags.h"
#include "util/interruption.h"
#include "util/print.h"
#include "util/tempfile.h"

bool client_connect(struct client *client)
{
    return client->connection.curl || connection_open(&client->connection, client->options);
}

static size_t collect(char *bytes, size_t size, size_t count, void *buffer)
{
    buffer_append(buffer, bytes, size * count);
    return size * count;
}

static struct curl_slist *add_header(struct curl_slist *headers, const char *name,
                                     const char *value)
{
    AUTO_FREE char *header = xasprintf("%s: %s", name, value);
    return curl_slist_append(headers, header);
}

static void set_body(CURL *curl, const struct call *call)
{
    curl_easy_setopt(curl, CURLOPT_POSTFIELDS, NULL);
    if (call->lines) {
        fseeko(call->lines, 0, SEEK_END);
        curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE_LARGE, (curl_off_t)ftello(call->lines));
        tempfile_rewind(call->lines);
        curl_easy_setopt(curl, CURLOPT_READDATA, call->lines);
    } else if (call->upload) {
        curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE_LARGE, (curl_off_t)call->upload->size);
        curl_easy_setopt(curl, CURLOPT_POSTFIELDS, call->upload->bytes);
    } else if (strcmp(call->method, "POST") == 0) {
        AUTO_FREE char *text = call->document ? json_dumps(call->document, JSON_COMPACT) : NULL;
        curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE_LARGE, (curl_off_t)-1);
        curl_easy_setopt(curl, CURLOPT_COPYPOSTFIELDS, text ? text : "");
    } else {
        curl_easy_setopt(curl, CURLOPT_HTTPGET, 1L);
    }
}

/* Without TLS, a port that hangs up may be any server's, such as one that wants TLS. */
static bool has_met_daemon(const struct connection *connection)
{
    curl_off_t handshake_us = 0;
    curl_easy_getinfo(connection->curl, CURLINFO_APPCONNECT_TIME_T, &handshake_us);
    return handshake_us > 0 || connection->tunnel.has_worked;
}

static CURLcode exchange(struct client *client, const struct call *call, struct buffer *answer)
{
    CURL *curl = client->connection.curl;
    AUTO_FREE char *url = xasprintf("%s%s", client->connection.base, call->path);
    struct curl_slist *headers = add_header(NULL, "Content-Type",
                                            call->lines    ? "application/x-ndjson"
                                            : call->upload ? "application/octet-stream"
                                                           : "application/json");
    if (call->key)
        headers = add_header(headers, "Idempotency-Key", call->key);
    buffer_free(answer);
    set_body(curl, call);
    curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, call->method);
    curl_easy_setopt(curl, CURLOPT_URL, url);
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, collect);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, answer);
    curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, client->curl_error);
    CURLcode code = curl_easy_perform(curl);
    curl_slist_free_all(headers);
    client->status = 0;
    if (code == CURLE_OK)
        curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &client->status);
    client->connection.was_reached |= code == CURLE_OK || has_met_daemon(&client->connection);
    return code;
}

static bool asks_for_retry(long status)
{
    return status == 429 || status == 503 || status == 507;
}

/* Of the latest answer, in seconds; 0 if it named none. */
static curl_off_t retry_after(const struct client *client)
{
    curl_off_t seconds = 0;
    curl_easy_getinfo(client->connection.curl, CURLINFO_RETRY_AFTER, &seconds);
    return MIN(MAX(seconds, 0), INT32_MAX);
}

static void explain_refusal(const struct client *client, long status, const struct buffer *answer)
{
    AUTO_JSON json_t *problem = json_loadb(buffer_text(answer), answer->size, 0, NULL);
    if (!json_object_get(problem, "detail")) {
        log_error("%s answered with status %ld, and not as uopd does", client->connection.address,
                  status);
        return;
    }
    if (client->prints_json)
        print_json(problem);
    flags_in_reply(problem);
    log_error("refused: %s", json_text(problem, "detail", ""));
    curl_off_t seconds = retry_after(client);
    if (status == 401 &&
        (client->options->is_one_of_several || json_object_get(client->connection.host, "token") ||
         json_object_get(client->connection.host, "token-file")))
        log_info("give this host a valid token in the hosts file");
    else if (status == 401)
        log_info("give the token in UOP_TOKEN, or with --token-file");
    else if (asks_for_retry(status) && seconds)
        log_info("try again in %lld s, or wait longer with --patience", (long long)seconds);
}

static bool may_be_wrong_scheme(const struct connection *connection, CURLcode code)
{
    return !connection->was_reached &&
           (code == CURLE_SSL_CONNECT_ERROR || code == CURLE_GOT_NOTHING ||
            code == CURLE_RECV_ERROR || code == CURLE_UNSUPPORTED_PROTOCOL);
}

static void explain_no_answer(const struct client *client, CURLcode code)
{
    const struct connection *connection = &client->connection;
    const char *cause = *client->curl_error ? client->curl_error : curl_easy_strerror(code);
    if (code == CURLE_PEER_FAILED_VERIFICATION)
        log_error("cannot trust %s: %s; use the host name that its certificate has, and if that "
                  "is self-signed, give it with --ca-cert",
                  connection->address, cause);
    else if (code == CURLE_COULDNT_CONNECT && connection->tunnel.host) /* ssh has said why */
        log_error("no answer from %s", connection->address);
    else if (may_be_wrong_scheme(connection, code))
        log_error("no answer from %s: %s; a daemon with a certificate takes https://, and one "
                  "without takes http://",
                  connection->address, cause);
    else
        log_error("no answer from %s: %s", connection->address, cause);
}

static bool is_lost_connection(const struct client *client, const struct call *call, CURLcode code)
{
    if (!client->connection.was_reached)
        return false;
    if (code == CURLE_COULDNT_CONNECT || code == CURLE_SSL_CONNECT_ERROR)
        return true;
    return !call->only_once && (code == CURLE_GOT_NOTHING || code == CURLE_RECV_ERROR ||
                                code == CURLE_SEND_ERROR || code == CURLE_PARTIAL_FILE ||
                                code == CURLE_SEND_FAIL_REWIND || code == CURLE_OPERATION_TIMEDOUT);
}

/* How long to wait before the next try; 0 where another would fare no better. */
static int64_t choose_pause_ns(const struct client *client, const struct call *call, CURLcode code,
                               int tries)
{
    int64_t backoff_ns = (50 * NS_PER_MS) << MIN(tries, 5);
    if (code != CURLE_OK)
        return is_lost_connection(client, call, code) ? backoff_ns : 0;
    if (!asks_for_retry(client->status))
        return 0;
    return MAX(retry_after(client) * NS_PER_SECOND, backoff_ns);
}

static void announce_wait(const struct client *client, const struct buffer *answer)
{
    AUTO_JSON json_t *problem = json_loadb(buffer_text(answer), answer->size, 0, NULL);
    if (client->status)
        log_warning("%s; trying again for up to %d s",
                    json_text(problem, "detail", "the daemon is busy"), client->options->patience);
    else
        log_warning("lost %s; trying again for up to %d s", client->connection.address,
                    client->options->patience);
}

/* After Ctrl-C there is only time for a private daemon to come back. */
static int64_t patience_ns(const struct client *client)
{
    int seconds = client->options->patience;
    return (interruption_signal() ? MIN(seconds, client->options->local ? 5 : 0) : seconds) *
           NS_PER_SECOND;
}

static CURLcode exchange_with_retries(struct client *client, const struct call *call,
                                      struct buffer *answer)
{
    int64_t first_failure_ns = 0;
    for (int tries = 0;; tries++) {
        CURLcode code = exchange(client, call, answer);
        int64_t pause_ns = choose_pause_ns(client, call, code, tries), now_ns = clock_now_ns();
        first_failure_ns = tries ? first_failure_ns : now_ns;
        if (!pause_ns || now_ns + pause_ns - first_failure_ns > patience_ns(client))
            return code;
        if (!tries)
            announce_wait(client, answer);
        if (client->options->local)
            private_daemon_revive(client->options);
        struct timespec pause = clock_timespec(pause_ns);
        nanosleep(&pause, NULL);
    }
}

bool client_try_once(struct client *client, const struct call *call, struct buffer *answer)
{
    bool answered = exchange(client, call, answer) == CURLE_OK;
    if (!answered && client->options->local)
        private_daemon_revive(client->options);
    return answered;
}

static char *call_for_text(struct client *client, const struct call *call)
{
    client->status = 0;
    if (!client_connect(client))
        return NULL;
    AUTO_BUFFER struct buffer answer = {0};
    CURLcode code = exchange_with_retries(client, call, &answer);
    if (code != CURLE_OK)
        explain_no_answer(client, code);
    else if (client->status < 300)
        return xstrdup(client->status == 204 ? "{}" : buffer_text(&answer));
    else if ((client->status != 404 && client->status != 501) || !call->may_be_absent)
        explain_refusal(client, client->status, &answer);
    return NULL;
}

static json_t *read_document(const struct client *client, const char *text)
{
    AUTO_JSON json_t *document = text ? json_loads(text, 0, NULL) : NULL;
    if (!client->prints_json)
        flags_in_reply(document);
    if (json_is_object(document))
        return TAKE(document);
    if (text)
        log_error("%s answered, but not as uopd does", client->connection.address);
    return NULL;
}

char *client_get_text(struct client *client, const char *path)
{
    return call_for_text(client, &(struct call){.method = "GET", .path = path});
}

json_t *client_call(struct client *client, const struct call *call)
{
    AUTO_FREE char *text = call_for_text(client, call);
    return read_document(client, text);
}

json_t *client_get(struct client *client, const char *path)
{
    return client_call(client, &(struct call){.method = "GET", .path = path});
}

char *client_new_key(void)
{
    unsigned long long random[2];
    if (getentropy(random, sizeof random) < 0)
        log_fatal("cannot get random numbers: %s", strerror(errno));
    return xasprintf("%016llx%016llx", random[0], random[1]);
}

char *client_path(const char *before, const char *name, const char *after)
{
    char *escaped = curl_easy_escape(NULL, name, 0);
    char *path = xasprintf("%s%s%s", before, escaped ? escaped : "", after);
    curl_free(escaped);
    return path;
}

static bool send_unless_stored(struct client *client, const struct upload *upload)
{
    AUTO_FREE char *path = client_path("/v1/files/", upload->hash, "");
    AUTO_JSON json_t *stored =
        client_call(client, &(struct call){.method = "GET", .path = path, .may_be_absent = true});
    if (client->status != 404)
        return stored;
    stored = client_call(client,
                         &(struct call){.method = "POST", .path = "/v1/files", .upload = upload});
    if (!stored || strcmp(json_text(stored, "file", ""), upload->hash) == 0)
        return stored;
    return refuse("%s changed while it was being sent", upload->path);
}

bool client_send_uploads(struct client *client)
{
    const struct uploads *uploads = client->uploads;
    for (size_t i = 0; i < uploads->count; i++)
        if (!send_unless_stored(client, &uploads->items[i]))
            return false;
    return true;
}

void client_close(struct client *client)
{
    connection_close(&client->connection);
}

json_t *fetch_mapping(struct client *client, const char *name)
{
    AUTO_FREE char *path = client_path("/v1/mappings/", name, "");
    return client_get(client, path);
}

enum exit_status client_show(const struct client *client, json_t *reply,
                             void (*print)(const json_t *reply))
{
    if (!reply)
        return EXIT_NO_DAEMON;
    (client->prints_json ? print_json : print)(reply);
    json_decref(reply);
    return EXIT_DONE;
}
