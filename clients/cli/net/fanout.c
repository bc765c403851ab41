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
#include "options/hosts.h"
#include "util/lines.h"
#include "util/print.h"
#include "util/tempfile.h"

enum {
    MAX_PEERS = 64,
    USUAL_SECONDS = 15,
    SLOW_BYTES_PER_SECOND = 1000000, /* of an upload */
    QUIET_SECONDS = 3,               /* before a person is told whom we wait for */
    ENVOY_REFUSED = 10,              /* an exit status */
};

/* One peer's process. */
struct envoy {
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
    if (fanout->arguments->token_file)
        return usage_error("a token is for one daemon; give each host's in the hosts file");
    char *rest = fanout->names = xstrdup(hosts_given(fanout->arguments));
    for (char *name; (name = strsep(&rest, ","));) {
        name = text_trim(name);
        enum exit_status status = *name ? add_peer(fanout, name) : EXIT_DONE;
        if (status != EXIT_DONE)
            return status;
    }
    return fanout->count ? EXIT_DONE : usage_error("name the hosts, as in: -H skx,zen4");
}

static _Noreturn void become_envoy(const struct envoy *envoy, const struct arguments *arguments,
                                   question *ask, const json_t *request)
{
    if (prctl(PR_SET_PDEATHSIG, SIGKILL, 0, 0, 0) < 0 ||
        dup2(fileno(envoy->messages), STDERR_FILENO) < 0)
        _exit(EXIT_FAILURE);
    struct client client = {.arguments = arguments};
    json_t *reply = ask(&client, request);
    if (reply)
        json_dumpf(reply, envoy->reply, JSON_COMPACT);
    fflush(envoy->reply);
    bool was_refused = !reply && client.status >= 400;
    client_close(&client);
    _exit(was_refused ? ENVOY_REFUSED : EXIT_SUCCESS);
}

static struct envoy send_envoy(const struct fanout *fanout, const struct peer *peer, question *ask,
                               const json_t *request)
{
    struct arguments arguments = *fanout->arguments;
    arguments.host = peer->name;
    arguments.json = false;
    arguments.is_one_of_several = true;
    struct envoy envoy = {.reply = tempfile_open(), .messages = tempfile_open()};
    int life[2];
    if (pipe2(life, O_CLOEXEC) < 0 || (envoy.pid = fork()) < 0)
        log_fatal("cannot start a process: %s", strerror(errno));
    if (envoy.pid == 0)
        become_envoy(&envoy, &arguments, ask, request);
    close(life[1]);
    envoy.life = life[0];
    return envoy;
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
    buffer_free(&lines.text);
    char *text = xstrdup(buffer_text(&said));
    text_make_printable(text);
    return text;
}

static void recall_envoy(struct envoy *envoy, struct peer *peer, bool has_ended, int seconds)
{
    int status = 0;
    if (!has_ended)
        kill(envoy->pid, SIGKILL);
    TEMP_FAILURE_RETRY(waitpid(envoy->pid, &status, 0));
    peer->was_refused = WIFEXITED(status) && WEXITSTATUS(status) == ENVOY_REFUSED;
    tempfile_rewind(envoy->reply);
    peer->reply = json_loadf(envoy->reply, 0, NULL);
    AUTO_FREE char *said = read_messages(envoy->messages);
    peer->was_late = !peer->reply && !has_ended;
    if (peer->was_late)
        peer->silence = xasprintf("%s%sno answer within %d s; wait longer with --timeout", said,
                                  *said ? "; " : "", seconds);
    else if (!peer->reply)
        peer->silence = xstrdup(*said ? said : "no answer");
    else if (*said)
        log_info("%s: %s", peer->name, said);
    close(envoy->life);
    file_close(&envoy->reply);
    file_close(&envoy->messages);
}

/* A comparison may take two budgets. */
static int allowed_seconds(const struct arguments *arguments)
{
    if (arguments->timeout)
        return arguments->timeout;
    return USUAL_SECONDS + (int)(2 * number_in(arguments->fields, "budget_ms") / 1000) +
           (int)(uploads_size(&arguments->uploads) / SLOW_BYTES_PER_SECOND);
}

static bool await_envoy(const struct envoy *envoy, const char *name, int64_t start_ns, int seconds)
{
    if (io_wait(envoy->life, POLLIN, start_ns + MIN(seconds, QUIET_SECONDS) * NS_PER_SECOND))
        return true;
    int64_t deadline_ns = start_ns + seconds * NS_PER_SECOND;
    if (isatty(STDERR_FILENO) && clock_now_ns() < deadline_ns)
        log_info("waiting up to %d s for %s", seconds, name);
    return io_wait(envoy->life, POLLIN, deadline_ns);
}

void fanout_ask(struct fanout *fanout, question *ask, const json_t *request)
{
    AUTO_FREE struct envoy *envoys = xcalloc(fanout->count, sizeof *envoys);
    int64_t start_ns = clock_now_ns();
    int seconds = allowed_seconds(fanout->arguments);
    for (size_t i = 0; i < fanout->count; i++) {
        json_decref(TAKE(fanout->peers[i].reply));
        if (!fanout->peers[i].silence)
            envoys[i] = send_envoy(fanout, &fanout->peers[i], ask, request);
    }
    for (size_t i = 0; i < fanout->count; i++) {
        struct peer *peer = &fanout->peers[i];
        if (envoys[i].pid)
            recall_envoy(&envoys[i], peer, await_envoy(&envoys[i], peer->name, start_ns, seconds),
                         seconds);
    }
}

void fanout_prefix_messages(const struct peer *peer)
{
    static char speaker[256];
    snprintf(speaker, sizeof speaker, "uop%s%s", peer ? ": " : "", peer ? peer->name : "");
    text_make_printable(speaker);
    program_invocation_short_name = speaker;
}

void fanout_close(struct fanout *fanout)
{
    for (size_t i = 0; i < fanout->count; i++) {
        json_decref(fanout->peers[i].reply);
        free(fanout->peers[i].silence);
    }
    free(fanout->peers);
    free(fanout->names);
}
