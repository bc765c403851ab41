#include "worker/runner_process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "arch/layout.h"
#include "base/clock.h"
#include "base/io.h"
#include "base/memory.h"
#include "measure/plan.h"
#include "native.h"
#include "sandbox/spawn.h"

#ifndef MFD_EXEC
#define MFD_EXEC 0x10U
#endif

enum {
    /* Room for the runner itself, the image in two places, and the pages that get touched. */
    BASIC_BYTES = (8 << 20) + 2 * IMAGE_LIMIT + MAX_TOUCHED_BYTES,
    /* And for the C and C++ libraries, the stack and the heap. */
    HOSTED_BYTES = (48 << 20) + CALL_HEAP_BYTES,
    /* Far more than mapping and filling memory takes. */
    FILL_NS_PER_BYTE = 20,
    /* A runner stops by itself at the budget; this lets it finish the round it is in. */
    GRACE_MS = 50,
    STARVATION_MS = 5000,
};

extern const char bare_runner[], bare_runner_end[], hosted_runner[], hosted_runner_end[];

int runner_program_open(bool is_hosted)
{
    unsigned flags = MFD_CLOEXEC | MFD_ALLOW_SEALING;
    AUTO_CLOSE int fd = memfd_create("uopd-runner", flags | MFD_EXEC);
    if (fd < 0 && errno == EINVAL) /* before Linux 6.3, every memfd is executable */
        fd = memfd_create("uopd-runner", flags);
    if (fd < 0)
        return -errno;
    const char *start = is_hosted ? hosted_runner : bare_runner;
    const char *end = is_hosted ? hosted_runner_end : bare_runner_end;
    int status = io_write_all(fd, start, (uintptr_t)end - (uintptr_t)start);
    if (status < 0)
        return status;
    if (fcntl(fd, F_ADD_SEALS, F_SEAL_SEAL | F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_WRITE) < 0)
        return -errno;
    return fd_take(&fd);
}

static rlim_t basic_bytes(unsigned needs)
{
    return (rlim_t)BASIC_BYTES + (needs ? HOSTED_BYTES : 0);
}

static pid_t spawn_runner(struct runner *runner, int program, unsigned needs)
{
    AUTO_FREE char *argument = needs ? xasprintf("%u", needs) : NULL;
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) < 0)
        return -errno;
    AUTO_CLOSE int far_end = ends[1];
    runner->channel = ends[0];
    runner->image = memfd_create("job", MFD_CLOEXEC);
    if (runner->image < 0)
        return -errno;
    return spawn_child(
        &(struct spawn){.program_fd = program,
                        .arguments = (char *[]){"uopd-runner", argument, NULL},
                        .environment = (char *[]){NULL},
                        .fds = {[RUNNER_CHANNEL_FD] = far_end, [RUNNER_IMAGE_FD] = runner->image},
                        .fd_count = 2,
                        .memory_bytes = basic_bytes(needs) + MAX_WORK_MEMORY});
}

void runner_start(struct runner *runner, int program, unsigned needs)
{
    *runner = (struct runner){.channel = -1, .image = -1};
    pid_t id = spawn_runner(runner, program, needs);
    struct runner_greeting greeting = {0};
    runner->id = id > 0 ? id : 0;
    runner->start_errno = id > 0 ? -io_read_all(runner->channel, &greeting, sizeof greeting) : -id;
    runner->confinement_errno = greeting.setup_errno;
    if (runner->start_errno || runner->confinement_errno)
        runner_end(runner);
}

bool runner_is_waiting(const struct runner *runner)
{
    return runner->id && !io_wait(runner->channel, POLLIN, 0);
}

int runner_load(const struct runner *runner, const struct work_command *command, const void *image,
                const int *files)
{
    rlim_t bytes = basic_bytes(command->needs) + command->memory_bytes;
    struct rlimit limit;
    if (prlimit(runner->id, RLIMIT_AS, NULL, &limit) < 0 ||
        (bytes < limit.rlim_max &&
         prlimit(runner->id, RLIMIT_AS, &(struct rlimit){bytes, bytes}, NULL) < 0))
        return -errno;
    int status = io_write_all(runner->image, image, command->image_size);
    for (uint32_t i = 0; status == 0 && i < command->file_count; i++)
        status = io_send_with_fd(runner->channel, "", FILE_MESSAGE_SIZE, files[i]);
    return status;
}

static int64_t cpu_time_ns(const struct runner *runner)
{
    clockid_t clock;
    return clock_getcpuclockid(runner->id, &clock) == 0 ? clock_read_ns(clock) : 0;
}

struct allowance runner_allowance(const struct runner *runner, const struct work_command *command)
{
    int64_t allowed = (command->budget_ms + command->budget_ms / 10 + GRACE_MS) * NS_PER_MS +
                      (int64_t)command->memory_bytes * FILL_NS_PER_BYTE;
    return (struct allowance){cpu_time_ns(runner) + allowed,
                              clock_now_ns() + allowed + STARVATION_MS * NS_PER_MS};
}

void runner_pause(struct runner *runner)
{
    kill(runner->id, SIGSTOP);
    TEMP_FAILURE_RETRY(waitid(P_PID, runner->id, &(siginfo_t){0}, WSTOPPED | WEXITED | WNOWAIT));
    runner->paused_at = native_timer();
}

void runner_resume(struct runner *runner)
{
    runner->paused_ticks += native_timer() - runner->paused_at;
    if (pwrite(runner->image, &runner->paused_ticks, sizeof runner->paused_ticks,
               offsetof(struct plan, paused_ticks)) < 0)
        kill(runner->id, SIGKILL); /* the job then starts again */
    kill(runner->id, SIGCONT);
}

ssize_t runner_await(const struct runner *runner, struct allowance allowance, int64_t until_ns,
                     struct report *report)
{
    if (!io_wait(runner->channel, POLLIN, until_ns)) {
        /* Going by CPU time keeps other load on the core from turning a slow job into a timeout. */
        bool is_over =
            cpu_time_ns(runner) >= allowance.cpu_ns || clock_now_ns() >= allowance.deadline_ns;
        return is_over ? -ETIME : -EAGAIN;
    }
    ssize_t size = recv(runner->channel, report, sizeof *report, MSG_DONTWAIT);
    return size > 0 ? size : 0;
}

int runner_end(struct runner *runner)
{
    int status = runner->id ? spawn_end(runner->id) : 0;
    runner->id = 0;
    fd_close(&runner->channel);
    fd_close(&runner->image);
    return status;
}
