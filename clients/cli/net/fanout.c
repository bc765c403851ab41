#include "net/fanout.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/io.h"
#include "base/memory.h"
#include "base/text.h"
#include "util/interruption.h"
#include "util/lines.h"
#include "util/tempfile.h"

enum {
    MAX_PEERS = 64,
    USUAL_SECONDS = 15,
    SLOW_BYTES_PER_SECOND = 1000000, /* of an upload */
    QUIET_SECONDS = 3,               /* before a person is told whom we wait for */
    SIGNAL_CHECK_MS = 100,
    CHILD_REFUSED = 10, /* an exit status */
};

/* One peer's process. */
struct child {
    pid_t pid;
    int life; /* hangs up when the process ends */
    FILE *reply, *messages;
};

static enum exit_status add_peer(struct fanout *fanout, const char *name)
{
    for (size_t i = 0; i < fanout->count; i++)
        if ((strchr(name, '/') ? strcmp : strcasecmp)(fanout->peers[i].name, name) == 0)
            return EXIT_DONE;
    if (fanout->count == MAX_PEERS)
        return usage_error("give up to %d hosts", MAX_PEERS);
    /* It would head a column, and may hold a secret. */
    if (strncasecmp(name, "http", strlen("http")) == 0 && strstr(name, "://") &&
        strpbrk(name, "@?#"))
        return usage_error("give a URL as https://HOST:PORT, and its token in the hosts file");
    AUTO_JSON json_t *host = hosts_look_up(name);
    if (!host)
        return EXIT_USAGE;
    *APPEND(fanout->peers, fanout->count) = (struct peer){.name = name};
    return EXIT_DONE;
}

enum exit_status fanout_open(struct fanout *fanout)
{
    if (fanout->client->options->token_file)
        return usage_error("a token is for one daemon; give each host's in the hosts file");
    char *rest = fanout->names = xstrdup(hosts_given(fanout->client->options));
    for (char *name; (name = strsep(&rest, ","));) {
        name = text_trim(name);
        enum exit_status status = *name ? add_peer(fanout, name) : EXIT_DONE;
        if (status != EXIT_DONE)
            return status;
    }
    return fanout->count ? EXIT_DONE : usage_error("name the hosts, as in: -H skx,zen4");
}

static _Noreturn void run_child(const struct child *child, struct client client,
                                request_sender *send, const json_t *request)
{
    /* Only the parent hears the terminal, and it passes any signal on as SIGTERM. */
    interruption_stop_deferring();
    signal(SIGINT, SIG_IGN);
    signal(SIGHUP, SIG_IGN);
    signal(SIGTERM, SIG_DFL);
    if (prctl(PR_SET_PDEATHSIG, SIGKILL, 0, 0, 0) < 0 ||
        dup2(fileno(child->messages), STDERR_FILENO) < 0)
        _exit(EXIT_FAILURE);
    json_t *reply = send(&client, request);
    if (reply)
        json_dumpf(reply, child->reply, JSON_COMPACT);
    fflush(child->reply);
    bool was_refused = !reply && client.status >= 400;
    client_close(&client);
    _exit(was_refused ? CHILD_REFUSED : EXIT_SUCCESS);
}

static struct child start_child(const struct fanout *fanout, const struct peer *peer,
                                request_sender *send, const json_t *request)
{
    struct connection_options options = *fanout->client->options;
    options.host = peer->name;
    options.is_one_of_several = true;
    struct child child = {.reply = tempfile_open(), .messages = tempfile_open()};
    int life[2];
    if (pipe2(life, O_CLOEXEC) < 0 || (child.pid = fork()) < 0)
        log_fatal("cannot start a process: %s", strerror(errno));
    if (child.pid == 0)
        run_child(&child, (struct client){&options, .uploads = fanout->client->uploads}, send,
                  request);
    close(life[1]);
    child.life = life[0];
    return child;
}

/* What the process and its ssh said, as one line. The caller frees it. */
static char *read_messages(FILE *file)
{
    static const char *const prefixes[] = {"uop: ", "error: ", "warning: "};
    AUTO_BUFFER struct buffer said = {0};
    struct lines lines = {.file = file};
    tempfile_rewind(file);
    for (char *line; (line = lines_next(&lines));) {
        for (size_t i = 0; i < COUNT_OF(prefixes); i++)
            line += text_starts_with(line, prefixes[i]) ? strlen(prefixes[i]) : 0;
        if (*line)
            buffer_printf(&said, "%s%s", said.size ? "; " : "", line);
    }
    lines_free(&lines);
    char *text = xstrdup(buffer_text(&said));
    text_make_printable(text);
    return text;
}

static void collect_child(struct child *child, struct peer *peer, bool has_ended, int seconds)
{
    int status = 0;
    if (!has_ended)
        kill(child->pid, SIGKILL);
    TEMP_FAILURE_RETRY(waitpid(child->pid, &status, 0));
    peer->was_refused = WIFEXITED(status) && WEXITSTATUS(status) == CHILD_REFUSED;
    tempfile_rewind(child->reply);
    peer->reply = json_loadf(child->reply, 0, NULL);
    AUTO_FREE char *said = read_messages(child->messages);
    peer->was_late = !peer->reply && !has_ended;
    if (peer->was_late)
        peer->error = xasprintf("%s%sno answer within %d s; wait longer with --timeout", said,
                                *said ? "; " : "", seconds);
    else if (!peer->reply)
        peer->error = xstrdup(*said ? said : "no answer");
    else if (*said)
        log_info("%s: %s", peer->name, said);
    close(child->life);
    file_close(&child->reply);
    file_close(&child->messages);
}

/* A comparison may take two budgets. */
static int allowed_seconds(const struct fanout *fanout)
{
    if (fanout->client->options->timeout)
        return fanout->client->options->timeout;
    return USUAL_SECONDS + (int)(2 * fanout->budget_ms / 1000) +
           (int)(uploads_size(fanout->client->uploads) / SLOW_BYTES_PER_SECOND);
}

/* Returns whether it ended, before the deadline and before any signal. */
static bool await_end(const struct child *child, int64_t deadline_ns)
{
    while (!io_wait(child->life, POLLIN,
                    MIN(deadline_ns, clock_now_ns() + SIGNAL_CHECK_MS * NS_PER_MS)))
        if (interruption_signal() || clock_now_ns() >= deadline_ns)
            return false;
    return true;
}

static bool await_child(const struct child *child, const char *name, int64_t start_ns, int seconds)
{
    if (await_end(child, start_ns + MIN(seconds, QUIET_SECONDS) * NS_PER_SECOND))
        return true;
    int64_t deadline_ns = start_ns + seconds * NS_PER_SECOND;
    if (isatty(STDERR_FILENO) && clock_now_ns() < deadline_ns && !interruption_signal())
        log_info("waiting up to %d s for %s", seconds, name);
    return await_end(child, deadline_ns);
}

/* Each cancels its job before it ends. */
static void interrupt_children(const struct child *children, const struct peer *peers, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (children[i].pid)
            kill(children[i].pid, SIGTERM);
    for (size_t i = 0; i < count; i++) {
        if (!children[i].pid)
            continue;
        TEMP_FAILURE_RETRY(waitpid(children[i].pid, NULL, 0));
        AUTO_FREE char *said = read_messages(children[i].messages);
        if (*said)
            log_info("%s: %s", peers[i].name, said);
    }
}

void fanout_send(struct fanout *fanout, request_sender *send, const json_t *request)
{
    AUTO_FREE struct child *children = xcalloc(fanout->count, sizeof *children);
    int64_t start_ns = clock_now_ns();
    int seconds = allowed_seconds(fanout);
    interruption_defer_briefly();
    for (size_t i = 0; i < fanout->count; i++) {
        json_decref(TAKE(fanout->peers[i].reply));
        if (!fanout->peers[i].error)
            children[i] = start_child(fanout, &fanout->peers[i], send, request);
    }
    for (size_t i = 0; i < fanout->count; i++) {
        struct peer *peer = &fanout->peers[i];
        if (!children[i].pid)
            continue;
        bool has_ended = await_child(&children[i], peer->name, start_ns, seconds);
        if (interruption_signal()) {
            interrupt_children(&children[i], peer, fanout->count - i);
            break;
        }
        collect_child(&children[i], peer, has_ended, seconds);
    }
    interruption_stop_deferring();
}

void fanout_prefix_messages(const struct peer *peer)
{
    static char prefix[256];
    snprintf(prefix, sizeof prefix, "uop%s%s", peer ? ": " : "", peer ? peer->name : "");
    text_make_printable(prefix);
    program_invocation_short_name = prefix;
}

void fanout_close(struct fanout *fanout)
{
    for (size_t i = 0; i < fanout->count; i++) {
        json_decref(fanout->peers[i].reply);
        free(fanout->peers[i].error);
    }
    free(fanout->peers);
    free(fanout->names);
}
