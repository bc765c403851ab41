/* uop relay: the far end of -H ssh://. ssh.h describes what it speaks. */
#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/io.h"
#include "base/memory.h"
#include "cmd/shared_options.h"
#include "util/print.h"

/* A byte at a time, since what follows the line is the daemon's. */
static json_t *read_hello(void)
{
    char line[1024];
    size_t size = 0;
    while (size < sizeof line && io_read_all(STDIN_FILENO, &line[size], 1) == 0 &&
           line[size] != '\n')
        size++;
    return json_loadb(line, size, 0, NULL);
}

/* A socket, or a negative errno. */
static int connect_by(const char *path, int64_t deadline_ns)
{
    struct sockaddr_un address;
    int status = io_socket_address(path, &address);
    for (; status == 0; clock_sleep_ms(100)) {
        AUTO_CLOSE int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
        if (fd >= 0 && connect(fd, (struct sockaddr *)&address, sizeof address) == 0)
            return fd_take(&fd);
        if (errno == EACCES || clock_now_ns() >= deadline_ns)
            return -errno;
    }
    return status;
}

/* Returns true if it was the source that ended. */
static bool copy_stream(int from, int to)
{
    char piece[65536];
    for (ssize_t size; (size = TEMP_FAILURE_RETRY(read(from, piece, sizeof piece))) > 0;)
        if (io_write_all(to, piece, (size_t)size) < 0)
            return false;
    return true;
}

/* A process for each direction: a refusal must get out while an upload is still coming in. */
static enum exit_status relay(int daemon)
{
    signal(SIGPIPE, SIG_IGN);
    pid_t inward = fork();
    if (inward < 0) {
        log_error("cannot start a process: %s", strerror(errno));
        return EXIT_NO_DAEMON;
    }
    if (inward == 0) {
        if (copy_stream(STDIN_FILENO, daemon))
            shutdown(daemon, SHUT_RDWR);
        _exit(EXIT_DONE);
    }
    io_write_all(STDOUT_FILENO, RELAY_GREETING, strlen(RELAY_GREETING));
    copy_stream(daemon, STDOUT_FILENO);
    kill(inward, SIGKILL);
    waitpid(inward, NULL, 0);
    return EXIT_DONE;
}

static enum exit_status run_relay(struct client *client, char **operands)
{
    (void)client, (void)operands;
    AUTO_JSON json_t *hello = isatty(STDIN_FILENO) ? NULL : read_hello();
    if (!hello)
        return usage_error("'uop relay' is what 'uop -H ssh://HOST' runs on the remote host");
    /* One named here wins, so that a forced command can fix it. */
    const char *path = connection_options.host;
    if (!path)
        path = json_text(hello, "socket", DEFAULT_SOCKET);
    int64_t wait_ns = (int64_t)fmin(fmax(number_in(hello, "wait"), 0), 86400) * NS_PER_SECOND;
    AUTO_CLOSE int daemon = connect_by(path, clock_now_ns() + wait_ns);
    if (daemon >= 0)
        return relay(daemon);
    log_error("on the far side, cannot use %s (%s); %s", path, strerror(-daemon),
              daemon == -EACCES ? "ask to join the socket's group"
                                : "start uopd, or name its socket as ssh://HOST/SOCKET");
    return EXIT_NO_DAEMON;
}

const struct command relay_command = {
    .name = "relay",
    .summary = "forward requests; -H ssh:// runs this on the remote host",
    .usage =
        "Usage: uop relay [-H SOCKET]\n"
        "Connect standard input and output to the daemon's socket. 'uop -H ssh://HOST' runs this\n"
        "on HOST. Set $UOP_SSH_PROGRAM if uop is not on the PATH there.\n",
    .examples =
        "Example, in authorized_keys: restrict,command=\"uop relay -H " DEFAULT_SOCKET "\" KEY\n",
    .daemon = NO_DAEMON,
    .run = run_relay,
};
