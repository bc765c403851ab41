#include "net/ssh.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/io.h"
#include "base/json.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/text.h"
#include "util/words.h"

enum {
    MAX_CHATTER_BYTES = 64 << 10, /* that a login script may print before the greeting */
    STATUS_NOT_FOUND = 127,       /* a shell's */
};

/* ssh hands names to a shell for ProxyCommand, so they hold nothing that a shell would read. */
static bool is_plain(const char *word, const char *marks)
{
    return is_word(word, marks) && *word != '-';
}

static bool split_authority(struct tunnel *tunnel, char *rest)
{
    char *at = strrchr(rest, '@');
    if (at) {
        *at = '\0';
        tunnel->user = rest;
        rest = at + 1;
    }
    if (*rest == '[') {
        rest++;
        tunnel->host = strsep(&rest, "]");
        if (!rest || *strsep(&rest, ":"))
            return false;
    } else {
        tunnel->host = strsep(&rest, ":");
    }
    tunnel->port = rest;
    uint64_t port = 22;
    return is_plain(tunnel->host, "._-:") && (!tunnel->user || is_plain(tunnel->user, "._-@")) &&
           (!rest || text_to_number(rest, &port)) && port > 0 && port <= UINT16_MAX;
}

bool tunnel_prepare(struct tunnel *tunnel, const char *address, const char *program, int patience)
{
    const char *authority = address + strlen("ssh://"), *path = strchrnul(authority, '/');
    *tunnel = (struct tunnel){.text = xstrndup(authority, (size_t)(path - authority)),
                              .socket = strlen(path) > 1 ? path : NULL,
                              .program = program,
                              .patience = patience,
                              .fd = -1};
    if (!split_authority(tunnel, tunnel->text))
        log_error("give an ssh address as ssh://[USER@]HOST[:PORT][/SOCKET], with names of "
                  "letters, digits, dots and hyphens");
    else if (!is_plain(tunnel->program, "._-+/~"))
        log_error(
            "ssh-program or UOP_SSH_PROGRAM must be a path of letters, digits and . _ - + / ~");
    else
        return true;
    return false;
}

static _Noreturn void become_ssh(const struct tunnel *tunnel, int fd)
{
    const char *words[20] = {"ssh",
                             "-Tax",
                             "-oClearAllForwardings=yes",
                             "-oRemoteCommand=none",
                             "-oServerAliveInterval=15",
                             "-oConnectTimeout=20"};
    const char **next = words;
    while (*next)
        next++;
    if (tunnel->user)
        *next++ = xasprintf("-l%s", tunnel->user);
    if (tunnel->port)
        *next++ = xasprintf("-p%s", tunnel->port);
    memcpy(next, (const char *[]){"--", tunnel->host, tunnel->program, "relay"}, 4 * sizeof *next);
    /* It keeps the terminal, to ask for a password, but must outlast Ctrl-C to carry a cancel. */
    signal(SIGINT, SIG_IGN);
    if (prctl(PR_SET_PDEATHSIG, SIGTERM, 0, 0, 0) == 0 && dup2(fd, STDIN_FILENO) >= 0 &&
        dup2(fd, STDOUT_FILENO) >= 0)
        execvp("ssh", (char **)words);
    log_error("cannot run ssh: %s (Debian: openssh-client)", strerror(errno));
    _exit(EXIT_FAILURE);
}

/* Returns ssh's exit status. */
static int hang_up(struct tunnel *tunnel, int signal)
{
    int status = 0;
    if (tunnel->ssh > 0) {
        kill(tunnel->ssh, signal);
        TEMP_FAILURE_RETRY(waitpid(tunnel->ssh, &status, 0));
    }
    tunnel->ssh = 0;
    return WEXITSTATUS(status);
}

/* While a daemon restarts it is the relay that waits, so that we log in only once. */
static bool greet(const struct tunnel *tunnel, int fd)
{
    AUTO_JSON json_t *hello = json_pack("{ss? si}", "socket", tunnel->socket, "wait",
                                        tunnel->has_worked ? tunnel->patience : 0);
    AUTO_FREE char *text = json_dumps(hello, JSON_COMPACT);
    AUTO_FREE char *line = xasprintf("%s\n", text ? text : "");
    send(fd, line, strlen(line), MSG_NOSIGNAL);
    AUTO_BUFFER struct buffer heard = {0};
    for (char byte; !text_ends_with(buffer_text(&heard), RELAY_GREETING);) {
        if (heard.size > MAX_CHATTER_BYTES || io_read_all(fd, &byte, 1) < 0)
            return false;
        buffer_append(&heard, byte ? &byte : " ", 1);
    }
    return true;
}

bool tunnel_dial(struct tunnel *tunnel)
{
    fd_close(&tunnel->fd);
    hang_up(tunnel, SIGTERM);
    int pair[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, pair) < 0)
        log_fatal("cannot make a socket: %s", strerror(errno));
    AUTO_CLOSE int ours = pair[0];
    tunnel->ssh = fork();
    if (tunnel->ssh == 0)
        become_ssh(tunnel, pair[1]);
    close(pair[1]);
    if (greet(tunnel, ours)) {
        tunnel->fd = fd_take(&ours);
        return tunnel->has_worked = true;
    }
    fd_close(&ours);
    if (hang_up(tunnel, 0) == STATUS_NOT_FOUND)
        log_error("%s cannot find %s; set UOP_SSH_PROGRAM to uop's path there", tunnel->host,
                  tunnel->program);
    return false;
}

bool tunnel_hand_over(struct tunnel *tunnel, int target)
{
    AUTO_CLOSE int fd = fd_take(&tunnel->fd);
    return fd < 0 || (fcntl(fd, F_SETFL, O_NONBLOCK) == 0 && dup3(fd, target, O_CLOEXEC) >= 0);
}

void tunnel_close(struct tunnel *tunnel)
{
    if (tunnel->text)
        fd_close(&tunnel->fd);
    hang_up(tunnel, SIGTERM);
    free(tunnel->text);
}
