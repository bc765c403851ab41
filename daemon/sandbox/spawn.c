#include "sandbox/spawn.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/close_range.h>
#include <linux/seccomp.h>
#include <signal.h>
#include <stdbool.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

/* All of this runs between vfork and exec, in the parent's memory: system calls only. */

static bool place_descriptors(const struct spawn *spawn)
{
    /* Moved out of the way first, in case one sits where another belongs. */
    int moved[SPAWN_MAX_FDS];
    for (int i = 0; i < spawn->fd_count; i++)
        moved[i] = fcntl(spawn->fds[i], F_DUPFD_CLOEXEC, SPAWN_MAX_FDS);
    for (int i = 0; i < spawn->fd_count; i++)
        if (dup2(moved[i], i) < 0)
            return false;
    for (int fd = spawn->fd_count; fd <= STDERR_FILENO; fd++)
        close(fd);
    /* A second line of defence on kernels that have it: ours are all close-on-exec already. */
    syscall(SYS_close_range, spawn->fd_count, ~0U, CLOSE_RANGE_CLOEXEC);
    return true;
}

static bool lower_limit(int resource, rlim_t value)
{
    struct rlimit limit;
    if (getrlimit(resource, &limit) < 0)
        return false;
    limit.rlim_cur = limit.rlim_max = value < limit.rlim_max ? value : limit.rlim_max;
    return setrlimit(resource, &limit) == 0;
}

static bool set_limits(const struct spawn *spawn)
{
    return lower_limit(RLIMIT_CORE, 0) &&
           (!spawn->memory_bytes || lower_limit(RLIMIT_AS, spawn->memory_bytes)) &&
           (!spawn->cpu_seconds || lower_limit(RLIMIT_CPU, spawn->cpu_seconds)) &&
           (!spawn->file_bytes || lower_limit(RLIMIT_FSIZE, spawn->file_bytes));
}

/* Returns the errno of the step that failed. The filter comes last, since it forbids the rest. */
__attribute__((noinline)) static int become_child(const struct spawn *spawn, pid_t parent)
{
    int program = fcntl(spawn->program_fd, F_DUPFD_CLOEXEC, SPAWN_MAX_FDS);
    if (prctl(PR_SET_PDEATHSIG, SIGKILL, 0, 0, 0) < 0 || getppid() != parent)
        return ESRCH;
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) < 0)
        return errno;
    if (spawn->folder && fchdir(*spawn->folder) < 0)
        return errno;
    if (spawn->landlock_ruleset &&
        syscall(SYS_landlock_restrict_self, *spawn->landlock_ruleset, 0) < 0)
        return errno;
    if (!place_descriptors(spawn) || !set_limits(spawn))
        return errno;
    if (spawn->filter && syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, 0, spawn->filter) < 0)
        return errno;
    syscall(SYS_execveat, program, "", spawn->arguments, spawn->environment, AT_EMPTY_PATH);
    return errno;
}

pid_t spawn_child(const struct spawn *spawn)
{
    volatile int failure = 0;
    pid_t parent = getpid();
    /* posix_spawn cannot confine, and fork would copy the page tables for every job. */
    // NOLINTBEGIN(clang-analyzer-security.insecureAPI.vfork,clang-analyzer-unix.Vfork)
    pid_t child = vfork();
    if (child == 0) {
        failure = become_child(spawn, parent);
        _exit(127);
    }
    // NOLINTEND(clang-analyzer-security.insecureAPI.vfork,clang-analyzer-unix.Vfork)
    if (child < 0)
        return -errno;
    if (failure)
        spawn_end(child);
    return failure ? -failure : child;
}

int spawn_end(pid_t child)
{
    int status = 0;
    kill(child, SIGKILL);
    TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
    return status;
}
