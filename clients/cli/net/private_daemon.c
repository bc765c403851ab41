#include "net/private_daemon.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/io.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/text.h"

/* Global, because a signal handler cleans up too. */
static struct {
    pid_t id;
    char *folder, *state, *socket;
    volatile sig_atomic_t is_kept;
} private_daemon;

/* Without readdir, which a signal handler may not call. */
static void remove_files(int parent, const char *folder)
{
    AUTO_CLOSE int files = openat(parent, folder, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    struct dirent64 entries[8];
    for (ssize_t size; (size = getdents64(files, entries, sizeof entries)) > 0;)
        for (char *at = (char *)entries; at < (char *)entries + size;
             at += ((struct dirent64 *)at)->d_reclen)
            unlinkat(files, ((struct dirent64 *)at)->d_name, 0);
    unlinkat(parent, folder, AT_REMOVEDIR);
}

static void stop(void)
{
    if (private_daemon.id > 0) {
        kill(private_daemon.id, SIGTERM);
        TEMP_FAILURE_RETRY(waitpid(private_daemon.id, NULL, 0));
        private_daemon.id = 0;
    }
    unlink(private_daemon.socket);
    if (private_daemon.is_kept)
        return;
    int state = open(private_daemon.state, O_PATH | O_DIRECTORY | O_CLOEXEC);
    remove_files(state, "files");
    close(state);
    remove_files(AT_FDCWD, private_daemon.state);
    rmdir(private_daemon.folder);
}

static void stop_and_die(int signal)
{
    stop();
    raise(signal); /* the handler has been reset */
}

static void stop_at_any_end(void)
{
    static const int endings[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};
    struct sigaction action = {.sa_handler = stop_and_die, .sa_flags = SA_RESETHAND}, inherited;
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (sigaction(endings[i], NULL, &inherited) == 0 && inherited.sa_handler != SIG_IGN)
            sigaction(endings[i], &action, NULL);
}

void private_daemon_exec(const struct connection_options *options, const char *const *more)
{
    const char **words = NULL;
    size_t count = 0;
    /* The machine's settings are for its shared daemon: its port, its cores, its limits. */
    *APPEND(words, count) = "uopd";
    *APPEND(words, count) = "--config=/dev/null";
    for (size_t i = 0; i < options->daemon_option_count; i++)
        *APPEND(words, count) = options->daemon_options[i];
    for (; *more; more++)
        *APPEND(words, count) = *more;
    *APPEND(words, count) = NULL;
    char *neighbour = io_beside_program("uopd");
    execv(neighbour && access(neighbour, F_OK) == 0 ? neighbour : INSTALLED_DAEMON, (char **)words);
    log_error("cannot run uopd, from beside uop or as %s: %s", INSTALLED_DAEMON, strerror(errno));
    _exit(EXIT_NO_DAEMON);
}

static void use_folder(char *folder)
{
    private_daemon.folder = folder;
    private_daemon.state = xasprintf("%s/state", folder);
    private_daemon.socket = xasprintf("%s/uopd.sock", folder);
}

const char *private_daemon_folder(void)
{
    return private_daemon.folder;
}

void private_daemon_keep_folder(bool keep)
{
    private_daemon.is_kept = keep;
}

/* Anyone may have taken the name since, so it must still be ours alone. */
void private_daemon_prefer_folder(const char *folder)
{
    struct stat status;
    if (!folder || private_daemon.folder || !text_starts_with(basename(folder), "uop-") ||
        lstat(folder, &status) < 0 || status.st_uid != geteuid() ||
        (status.st_mode & (S_IFMT | S_IRWXG | S_IROTH | S_IWOTH)) != S_IFDIR)
        return;
    use_folder(xstrdup(folder));
    private_daemon.is_kept = true;
    /* The daemon of a client that was killed takes a moment to follow it. */
    for (int i = 0; i < 1000 && io_try_connect(private_daemon.socket) == 0; i++)
        clock_sleep_ms(10);
    atexit(stop);
}

static bool make_folder(void)
{
    const char *parent = getenv("TMPDIR");
    /* A socket's whole path must fit 107 bytes. */
    if (!parent || parent[0] != '/' || strlen(parent) > 80)
        parent = "/tmp";
    AUTO_FREE char *folder = xasprintf("%s/uop-XXXXXX", parent);
    if (!mkdtemp(folder)) {
        log_error("cannot make a folder in %s: %s", parent, strerror(errno));
        return false;
    }
    use_folder(TAKE(folder));
    atexit(stop);
    return true;
}

static pid_t launch(const struct connection_options *options)
{
    pid_t parent = getpid(), child = fork();
    if (child != 0)
        return child;
    /* Out of the terminal's process group, so that only we decide when it stops. */
    setsid();
    if (prctl(PR_SET_PDEATHSIG, SIGTERM, 0, 0, 0) < 0 || getppid() != parent)
        _exit(EXIT_FAILURE);
    /* They were meant for us, if a service manager started us. */
    unsetenv("NOTIFY_SOCKET");
    unsetenv("LISTEN_FDS");
    private_daemon_exec(options, (const char *[]){"--quiet", "--socket", private_daemon.socket,
                                                  "--state-dir", private_daemon.state, NULL});
}

const char *private_daemon_start(const struct connection_options *options)
{
    if (!private_daemon.folder && !make_folder())
        return NULL;
    private_daemon.id = launch(options);
    stop_at_any_end();
    while (private_daemon.id > 0 && waitpid(private_daemon.id, NULL, WNOHANG) == 0) {
        if (io_try_connect(private_daemon.socket) == 0)
            return private_daemon.socket;
        clock_sleep_ms(1);
    }
    private_daemon.id = 0;
    log_error("the private daemon did not start");
    return NULL;
}

void private_daemon_revive(const struct connection_options *options)
{
    if (private_daemon.id <= 0 || waitpid(private_daemon.id, NULL, WNOHANG) != 0)
        private_daemon.id = launch(options);
}
