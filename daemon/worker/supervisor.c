#include "worker/supervisor.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <sysexits.h>
#include <systemd/sd-daemon.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/io.h"
#include "base/log.h"
#include "base/memory.h"
#include "sandbox/spawn.h"
#include "worker/worker.h"

enum {
    EXIT_CANNOT_START = EX_CONFIG,
    RESTART_PAUSE_MS = 100,
    SERVER_STOP_SECONDS = 5,
    WORKER_CONTROL_FD = 3,
};

struct slot {
    int core;
    int handoff;  /* our end */
    pid_t worker; /* 0 for none */
};

struct supervisor {
    const struct supervision *plan;
    pid_t server; /* 0 for none */
    int signals;
    int readiness; /* an eventfd, since the server may not signal us */
    struct slot *slots;
    size_t slot_count;
    int64_t *item_cells; /* MAX_LINKS for each slot; only the server reads them */
};

static sigset_t handled_signals(void)
{
    static const int handled[] = {SIGTERM, SIGINT, SIGHUP, SIGCHLD};
    sigset_t signals;
    sigemptyset(&signals);
    for (size_t i = 0; i < COUNT_OF(handled); i++)
        sigaddset(&signals, handled[i]);
    return signals;
}

void supervisor_block_signals(void)
{
    sigset_t signals = handled_signals();
    sigprocmask(SIG_SETMASK, &signals, NULL);
    signal(SIGCHLD, SIG_DFL); /* if it was inherited as ignored, no child could be waited for */
    signal(SIGPIPE, SIG_IGN);
}

static bool report_failure(const char *action)
{
    log_error("cannot %s: %s", action, strerror(errno));
    return false;
}

static _Noreturn void end_child(bool started, const struct error *error)
{
    if (!started)
        log_error("%s", error->detail);
    exit(started ? EXIT_SUCCESS : EXIT_CANNOT_START);
}

/* Forks a child that dies with us. Dropping privilege clears that, and sets it again. */
static pid_t fork_child(const char *name)
{
    pid_t parent = getpid(), child = fork();
    if (child != 0)
        return child;
    prctl(PR_SET_NAME, name, 0, 0, 0);
    if (prctl(PR_SET_PDEATHSIG, SIGKILL, 0, 0, 0) < 0 || getppid() != parent)
        _exit(EXIT_FAILURE);
    return 0;
}

/* One housekeeping core can start runners for about one measuring core. */
static cpu_set_t spawning_cores(const struct placement *placement)
{
    bool has_room = !placement->shared &&
                    CPU_COUNT(&placement->housekeeping) >= CPU_COUNT(&placement->measuring);
    return has_room ? placement->housekeeping : (cpu_set_t){0};
}

static bool start_worker(const struct supervisor *supervisor, struct slot *slot)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) < 0)
        return report_failure("connect a worker");
    AUTO_CLOSE int server_end = ends[0], worker_end = ends[1];
    pid_t worker = fork_child("uopd-worker");
    if (worker == 0) {
        if (worker_end != WORKER_CONTROL_FD)
            dup3(worker_end, WORKER_CONTROL_FD, O_CLOEXEC);
        closefrom(WORKER_CONTROL_FD + 1);
        struct error error;
        struct worker_setup setup = {slot->core, WORKER_CONTROL_FD,
                                     spawning_cores(&supervisor->plan->placement),
                                     supervisor->plan->account};
        end_child(worker_serve(&setup, &error), &error);
    }
    if (worker < 0)
        return report_failure("start a worker");
    slot->worker = worker;
    /* This fails only if the server has died, and then everything starts again. */
    io_send_with_fd(slot->handoff, "", 1, server_end);
    return true;
}

static _Noreturn void become_server(const struct supervisor *supervisor,
                                    const struct core_handoff *handoffs)
{
    const struct supervision *plan = supervisor->plan;
    for (size_t i = 0; i < supervisor->slot_count; i++)
        close(supervisor->slots[i].handoff);
    close(supervisor->signals);
    struct error error;
    end_child(credentials_drop(plan->account, NO_CAPABILITY, &error) &&
                  plan->serve(plan->context, handoffs, supervisor->slot_count,
                              supervisor->readiness, &error),
              &error);
}

static bool start_all(struct supervisor *supervisor)
{
    AUTO_FREE struct core_handoff *handoffs = xcalloc(supervisor->slot_count, sizeof *handoffs);
    for (size_t i = 0; i < supervisor->slot_count; i++) {
        int ends[2];
        if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) < 0)
            return report_failure("connect the server");
        supervisor->slots[i].handoff = ends[0];
        handoffs[i] = (struct core_handoff){supervisor->slots[i].core, ends[1],
                                            &supervisor->item_cells[i * MAX_LINKS]};
    }
    pid_t server = fork_child("uopd-server");
    if (server == 0)
        become_server(supervisor, handoffs);
    if (server < 0)
        return report_failure("start the server");
    supervisor->server = server;
    for (size_t i = 0; i < supervisor->slot_count; i++)
        close(handoffs[i].socket);
    for (size_t i = 0; i < supervisor->slot_count; i++)
        if (!start_worker(supervisor, &supervisor->slots[i]))
            return false;
    return true;
}

static void stop_workers(struct supervisor *supervisor)
{
    for (size_t i = 0; i < supervisor->slot_count; i++) {
        struct slot *slot = &supervisor->slots[i];
        fd_close(&slot->handoff);
        if (slot->worker)
            spawn_end(slot->worker);
        slot->worker = 0;
    }
}

static void log_death(const char *who, int status)
{
    if (WIFSIGNALED(status))
        log_warning("%s was killed: %s", who, strsignal(WTERMSIG(status)));
    else
        log_warning("%s ended with status %d", who, WEXITSTATUS(status));
}

/* Returns false if the daemon cannot go on. Other children are orphaned runners and assemblers. */
static bool replace(struct supervisor *supervisor, pid_t child, int status)
{
    struct slot *slot = NULL;
    for (size_t i = 0; i < supervisor->slot_count; i++)
        if (supervisor->slots[i].worker == child)
            slot = &supervisor->slots[i];
    if (slot)
        slot->worker = 0;
    else if (child == supervisor->server)
        supervisor->server = 0;
    else
        return true;
    if (WIFEXITED(status) && WEXITSTATUS(status) == EXIT_CANNOT_START)
        return false;
    log_death(slot ? "a worker" : "the server", status);
    clock_sleep_ms(RESTART_PAUSE_MS);
    if (slot)
        return start_worker(supervisor, slot);
    stop_workers(supervisor);
    return start_all(supervisor);
}

static bool open_events(struct supervisor *supervisor)
{
    sigset_t signals = handled_signals();
    supervisor->signals = signalfd(-1, &signals, SFD_CLOEXEC | SFD_NONBLOCK);
    supervisor->readiness = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    return (supervisor->signals >= 0 && supervisor->readiness >= 0) ||
           report_failure("wait for signals");
}

/* Meanwhile passes the server's readiness on to the service manager, which hears only us. */
static struct signalfd_siginfo await_signal(const struct supervisor *supervisor)
{
    struct pollfd events[] = {{supervisor->signals, POLLIN, 0}, {supervisor->readiness, POLLIN, 0}};
    struct signalfd_siginfo received;
    while (read(supervisor->signals, &received, sizeof received) != sizeof received) {
        poll(events, COUNT_OF(events), -1);
        if (eventfd_read(supervisor->readiness, &(eventfd_t){0}) == 0)
            sd_notify(false, "READY=1");
    }
    return received;
}

static void start_reload(const struct supervisor *supervisor, uid_t sender)
{
    log_info("reloading the mappings, on SIGHUP from uid %u", sender);
    sd_notifyf(false, "RELOADING=1\nMONOTONIC_USEC=%lld", (long long)clock_now_ns() / 1000);
    supervisor->plan->on_reload(supervisor->plan->context);
    kill(supervisor->server, SIGHUP);
}

static bool watch_children(struct supervisor *supervisor)
{
    for (;;) {
        struct signalfd_siginfo received = await_signal(supervisor);
        if (received.ssi_signo == SIGTERM || received.ssi_signo == SIGINT)
            return true;
        if (received.ssi_signo == SIGHUP)
            start_reload(supervisor, received.ssi_uid);
        int status;
        /* One at a time, so that a child that keeps dying cannot keep SIGTERM waiting. */
        pid_t child = waitpid(-1, &status, WNOHANG);
        if (child > 0 && !replace(supervisor, child, status))
            return false;
        if (child > 0)
            raise(SIGCHLD);
    }
}

/* Lets the server answer the clients that wait. Returns whether it ended well. */
static bool stop_server(pid_t server)
{
    kill(server, SIGTERM);
    int64_t deadline = clock_now_ns() + SERVER_STOP_SECONDS * NS_PER_SECOND;
    siginfo_t ended = {0};
    while (waitid(P_PID, server, &ended, WEXITED | WNOHANG | WNOWAIT) == 0 && !ended.si_pid &&
           clock_now_ns() < deadline)
        clock_sleep_ms(1);
    int status = spawn_end(server);
    if (status)
        log_death("the server", status);
    return status == 0;
}

bool supervisor_run(const struct supervision *supervision)
{
    const struct placement *placement = &supervision->placement;
    struct supervisor supervisor = {.plan = supervision};
    supervisor.item_cells =
        mmap(NULL, (CPU_SETSIZE * MAX_LINKS + SPARE_ITEM_CELLS) * sizeof *supervisor.item_cells,
             PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (supervisor.item_cells == MAP_FAILED)
        return report_failure("map memory");
    for (int core = 0; core < CPU_SETSIZE; core++)
        if (CPU_ISSET(core, &placement->measuring))
            *APPEND(supervisor.slots, supervisor.slot_count) = (struct slot){core, -1, 0};
    /* Everything but the workers inherits this. */
    sched_setaffinity(0, sizeof placement->housekeeping, &placement->housekeeping);
    prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0);

    bool well = open_events(&supervisor) && start_all(&supervisor) && watch_children(&supervisor);
    sd_notify(false, "STOPPING=1");
    stop_workers(&supervisor);
    if (supervisor.server && !stop_server(supervisor.server))
        well = false;
    /* The children's children die with them, and are ours to collect. */
    int64_t deadline = clock_now_ns() + NS_PER_SECOND;
    for (pid_t child; (child = waitpid(-1, NULL, WNOHANG)) >= 0 && clock_now_ns() < deadline;)
        if (child == 0)
            clock_sleep_ms(1);
    fd_close(&supervisor.signals);
    fd_close(&supervisor.readiness);
    free(supervisor.slots);
    return well;
}
