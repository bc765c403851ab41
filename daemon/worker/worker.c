#include "worker/worker.h"

#include <errno.h>
#include <linux/perf_event.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/personality.h>

#include "arch/layout.h"
#include "base/buffer.h"
#include "base/clock.h"
#include "base/io.h"
#include "base/memory.h"
#include "host/core_type.h"
#include "measure/estimate.h"
#include "native.h"
#include "pmu/split_cache.h"
#include "worker/core_lock.h"
#include "worker/messages.h"
#include "worker/runner_process.h"

struct worker {
    int core, link, lock, program;
    struct core_pmu pmu;
    struct split_cache splits;
    struct runner runner;
};

struct files {
    int fds[MAX_WORK_FILES];
    uint32_t count;
};

/* A job in progress. `reports` collects what follows the reply. */
struct work {
    const struct work_command *command;
    struct work_reply reply;
    struct buffer reports;
    struct allowance allowance;
};

static bool fail(struct work *work, enum work_outcome outcome, int detail)
{
    work->reply.outcome = outcome;
    work->reply.detail = detail;
    return false;
}

static int try_group(void *context, const struct event_code *events, size_t count)
{
    return counter_group_try(((struct worker *)context)->pmu, events, count);
}

/* If the group cannot be opened after all, the pass goes on without it. */
static void open_group(const struct worker *worker, struct work *work, struct pass_events *events,
                       struct counter_group *group)
{
    struct event_code codes[GROUP_CAPACITY];
    pass_codes(events, &work->command->events, codes);
    int status = counter_group_open(group, worker->pmu, worker->runner.id, codes, events->count);
    while (status < 0 && events->count)
        work->reply.event_failures[events->events[--events->count]] = -status;
}

/* Returns whether the runner can take another pass. */
static bool run_pass(struct worker *worker, struct work *work, struct pass_events events,
                     int64_t budget_ns)
{
    struct counter_group group;
    open_group(worker, work, &events, &group);
    bool has_cycles = work->command->events.starts_with_cycles && events.count && !events.events[0];
    struct pass_command command = {budget_ns, events.count, has_cycles ? 0 : BY_TIMER};
    io_send_with_fd(worker->runner.channel, &command, sizeof command,
                    group.count ? group.fds[0] : -1);
    static struct report report;
    ssize_t size = runner_await(&worker->runner, work->allowance, worker->link, &report);
    counter_group_close(&group);
    if (size < 0)
        return fail(work, WORK_TIMED_OUT, 0);
    if (size == 0)
        return fail(work, WORK_RUNNER_DIED, runner_end(&worker->runner));
    *(struct pass_reply *)buffer_extend(&work->reports, sizeof(struct pass_reply)) =
        (struct pass_reply){events, size & -8};
    buffer_append(&work->reports, &report, size & -8);
    work->reply.pass_count++;
    return (size_t)size > EMPTY_REPORT_SIZE;
}

static void run_passes(struct worker *worker, struct work *work)
{
    const struct passes *passes =
        split_cache_get(&worker->splits, &work->command->events, try_group, worker);
    memcpy(work->reply.event_failures, passes->failures, sizeof passes->failures);
    work->allowance = runner_allowance(&worker->runner, work->command);
    uint32_t budget_ms = work->command->budget_ms, patience_ms = work->command->patience_ms;
    int64_t end = clock_now_ns() +
                  (patience_ms && patience_ms < budget_ms ? patience_ms : budget_ms) * NS_PER_MS;
    for (uint32_t i = 0; i < passes->count; i++) {
        int64_t share = (end - clock_now_ns()) / (passes->count - i);
        if (!run_pass(worker, work, passes->items[i], share > 0 ? share : 0))
            return;
    }
}

static bool pin(pid_t task, int core)
{
    cpu_set_t only;
    CPU_ZERO(&only);
    CPU_SET(core, &only);
    return sched_setaffinity(task, sizeof only, &only) == 0;
}

static bool load_runner(struct worker *worker, struct work *work, const void *image,
                        const int *files)
{
    struct runner *runner = &worker->runner;
    if (!runner_is_waiting(runner)) {
        runner_end(runner);
        runner_start(runner, worker->program);
    }
    if (runner->confinement_errno)
        return fail(work, WORK_UNCONFINED, runner->confinement_errno);
    if (runner->start_errno)
        return fail(work, WORK_NOT_STARTED, runner->start_errno);
    if (!pin(runner->id, worker->core))
        return fail(work, WORK_NOT_STARTED, errno);
    int status = runner_load(runner, work->command, image, files);
    return status == 0 || fail(work, WORK_NOT_STARTED, -status);
}

static bool send_reply(int link, const struct work *work)
{
    AUTO_BUFFER struct buffer message = {0};
    buffer_append(&message, &work->reply, sizeof work->reply);
    buffer_append(&message, work->reports.data, work->reports.size);
    return io_write_all(link, message.data, message.size) == 0;
}

static bool receive_files(int link, uint32_t count, struct files *files)
{
    for (int fd; files->count < count && (fd = io_receive_fd(link)) >= 0;)
        files->fds[files->count++] = fd;
    return files->count == count;
}

static void close_files(struct files *files)
{
    while (files->count)
        fd_close(&files->fds[--files->count]);
}

/* Returns false once the server has gone, or makes no sense. */
static bool serve_one(struct worker *worker)
{
    struct work_command command;
    if (io_read_all(worker->link, &command, sizeof command) < 0 ||
        command.image_size > IMAGE_LIMIT || command.budget_ms > MAX_BUDGET_MS ||
        command.memory_bytes > MAX_WORK_MEMORY || command.events.count > MAX_EVENTS ||
        command.file_count > MAX_WORK_FILES)
        return false;
    if (command.budget_ms == 0)
        return true;
    AUTO_FREE void *image = xrealloc(NULL, command.image_size);
    __attribute__((cleanup(close_files))) struct files files = {0};
    if (io_read_all(worker->link, image, command.image_size) < 0 ||
        !receive_files(worker->link, command.file_count, &files))
        return false;
    /* A change of cpusets undoes pinning. If the core has gone, the next worker says so, and the
     * job stays queued. */
    if (!pin(0, worker->core))
        return false;

    struct work work = {.command = &command};
    int status = core_lock_take(worker->lock, CORE_WAIT_SECONDS);
    if (status < 0)
        fail(&work, WORK_CORE_BUSY, -status);
    else if (load_runner(worker, &work, image, files.fds))
        run_passes(worker, &work);
    /* The answer goes first: ending a process and starting one take as long as measuring. */
    bool sent = send_reply(worker->link, &work);
    buffer_free(&work.reports);
    runner_end(&worker->runner);
    runner_start(&worker->runner, worker->program);
    core_lock_release(worker->lock);
    return sent;
}

static int check_pmu(const struct worker *worker)
{
    /* Older kernels cannot aim a generic event at one of several PMUs. */
    struct event_code cycles = {PERF_TYPE_HARDWARE, .config = PERF_COUNT_HW_CPU_CYCLES};
    if (worker->pmu.one_of_several)
        cycles = (struct event_code){PERF_TYPE_RAW, .config = NATIVE_CYCLES_CODE};
    /* Sysfs first: where counting is forbidden, the kernel says so even if there is no PMU. */
    if (!worker->pmu.present)
        return ENODEV;
    int failure = -counter_group_try(worker->pmu, &cycles, 1);
    /* The kernel takes milliseconds to open its first task event, so one stays open, stopped. */
    static struct counter_group keeper;
    if (!failure && counter_group_open(&keeper, worker->pmu, 0, &cycles, 1) == 0)
        ioctl(keeper.fds[0], PERF_EVENT_IOC_DISABLE, 0);
    return failure == ENOENT || failure == EOPNOTSUPP ? ENODEV : failure;
}

static bool set_up(struct worker *worker, int core, struct account account, struct error *error)
{
    if (!pin(0, core))
        return error_set(error, "internal_error",
                         "cannot run on core %d: it is absent, offline or outside this cpuset",
                         core);
    if (!credentials_drop(account, credentials_perf_capability(), error))
        return false;
    /* For the runners. Where their code lies changes how branches are predicted, and with that some
     * results by several percent; and a snippet has no secret to find there. */
    personality(ADDR_NO_RANDOMIZE);
    worker->pmu = topology_core_pmu("/sys", NATIVE_PMU_PREFIX, core);
    worker->lock = core_lock_open(core);
    if (worker->lock < 0)
        return error_set(error, "internal_error", "cannot open core %d in /sys: %s", core,
                         strerror(-worker->lock));
    worker->program = runner_program_open();
    return worker->program >= 0 ||
           error_set(error, "internal_error", "cannot hold the runner in a memfd: %s",
                     strerror(-worker->program));
}

bool worker_serve(int core, int link, struct account account, struct error *error)
{
    struct worker worker = {.core = core, .link = link};
    if (!set_up(&worker, core, account, error))
        return false;
    struct worker_greeting greeting = {.pmu_failure = check_pmu(&worker)};
    arch_identify(core, &greeting.identity);
    if (greeting.identity.core_type == CORE_TYPE_UNIFORM)
        greeting.identity.core_type = core_type_from_sysfs("/sys", core);
    runner_start(&worker.runner, worker.program);
    bool connected = io_write_all(link, &greeting, sizeof greeting) == 0;
    while (connected)
        connected = serve_one(&worker);
    runner_end(&worker.runner);
    return true;
}
