#include "worker/worker.h"

#include <errno.h>
#include <linux/perf_event.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/personality.h>

#include "base/clock.h"
#include "base/io.h"
#include "base/memory.h"
#include "host/core_type.h"
#include "native.h"
#include "worker/core_lock.h"
#include "worker/core_share.h"
#include "worker/runner_supply.h"
#include "worker/work.h"

/* A thread of the server. */
struct client {
    struct claim claim; /* first, so that a claim leads to its client */
    int link;
    bool has_work, has_runner;
    struct work work;
};

struct worker {
    int core, control, lock;
    struct core_counters counters;
    struct runner_supply supply;
    struct core_share share;
    struct client *clients[MAX_LINKS];
    size_t client_count;
    struct client *running; /* which holds the core's lock */
};

static void release_core(struct worker *worker)
{
    core_lock_release(worker->lock);
    worker->running = NULL;
}

/* The reply goes first, since ending a process takes a while. */
static void finish(struct worker *worker, struct client *client)
{
    core_share_remove(&worker->share, &client->claim, clock_now_ns());
    client->work.reply.core_ns = client->claim.used_ns;
    work_send_reply(&client->work, client->link);
    if (client->has_runner) {
        runner_end(&client->work.runner);
        runner_supply_prepare(&worker->supply);
    }
    work_free(&client->work);
    client->has_work = client->has_runner = false;
    if (worker->running == client)
        release_core(worker);
}

/* Returns false once the link has closed, or makes no sense. */
static bool receive(struct worker *worker, struct client *client)
{
    /* Whatever follows a command ends it. */
    if (client->has_work) {
        work_fail(&client->work, WORK_TIMED_OUT, 0);
        finish(worker, client);
    }
    enum reception reception = work_receive(&client->work, client->link);
    if (reception != RECEIVED_COMMAND) {
        work_free(&client->work);
        return reception == RECEIVED_CANCEL;
    }
    const struct work_command *command = &client->work.command;
    client->has_work = true;
    client->claim = (struct claim){command->is_item ? RUN_OF_ITEM : RUN_OF_JOB,
                                   .memory_bytes = command->memory_bytes};
    core_share_add(&worker->share, &client->claim, command->user, clock_now_ns());
    return true;
}

static bool add_client(struct worker *worker)
{
    int link = worker->client_count < MAX_LINKS ? io_receive_fd(worker->control) : -1;
    if (link < 0)
        return false;
    struct client *client = worker->clients[worker->client_count++] = xcalloc(1, sizeof *client);
    client->link = link;
    return true;
}

static void remove_client(struct worker *worker, size_t index)
{
    struct client *client = worker->clients[index];
    if (client->has_work)
        finish(worker, client);
    fd_close(&client->link);
    free(client);
    worker->clients[index] = worker->clients[--worker->client_count];
}

/* Returns false once the server has gone. */
static bool listen_to_server(struct worker *worker, int timeout_ms)
{
    size_t count = worker->client_count;
    struct pollfd sockets[MAX_LINKS + 1];
    for (size_t i = 0; i <= count; i++)
        sockets[i] =
            (struct pollfd){i < count ? worker->clients[i]->link : worker->control, POLLIN, 0};
    poll(sockets, count + 1, timeout_ms);
    for (size_t i = count; i-- > 0;)
        if (sockets[i].revents && !receive(worker, worker->clients[i]))
            remove_client(worker, i);
    return !sockets[count].revents || add_client(worker);
}

static size_t count_work(const struct worker *worker)
{
    size_t count = 0;
    for (size_t i = 0; i < worker->client_count; i++)
        count += worker->clients[i]->has_work;
    return count;
}

/* A hosted runner depends on the command, so none is kept ready. */
static struct runner take_runner(struct worker *worker, unsigned needs)
{
    if (!needs)
        return runner_supply_take(&worker->supply, count_work(worker));
    struct runner runner = {.channel = -1, .image = -1};
    AUTO_CLOSE int program = runner_program_open(true);
    if (program < 0)
        runner.start_errno = -program;
    else
        runner_start(&runner, program, needs);
    return runner;
}

/* Returns whether the work goes on. */
static bool give_core(struct worker *worker, struct client *client)
{
    if (worker->running) {
        work_pause(&worker->running->work);
        release_core(worker);
    }
    int status = core_lock_take(worker->lock, CORE_WAIT_SECONDS);
    core_share_restart(&worker->share, clock_now_ns());
    if (status < 0)
        return work_fail(&client->work, WORK_CORE_BUSY, -status);
    worker->running = client;
    if (client->has_runner) {
        work_resume(&client->work);
        return true;
    }
    client->has_runner = true;
    return work_start(&client->work, take_runner(worker, client->work.command.needs),
                      &worker->counters);
}

/* Nothing else happens on the core during a slice, so the server's messages wait for its end. */
static void run_slice(struct worker *worker, struct client *client)
{
    if ((worker->running != client && !give_core(worker, client)) ||
        !work_advance(&client->work, &worker->counters, clock_now_ns() + SLICE_MS * NS_PER_MS))
        finish(worker, client);
}

static void serve(struct worker *worker)
{
    const struct core_share *share = &worker->share;
    /* A change of cpusets undoes pinning. If the core has gone, the next worker says so, and the
     * jobs stay queued. */
    for (int timeout_ms = -1;
         listen_to_server(worker, timeout_ms) && pin_to_core(0, worker->core);) {
        struct claim *claim = core_share_choose(&worker->share, clock_now_ns());
        timeout_ms = claim ? 0 : share->is_idling ? clock_ms_until(share->idle_until_ns) : -1;
        if (claim)
            run_slice(worker, (struct client *)claim);
    }
}

static int check_pmu(struct core_pmu pmu)
{
    /* Older kernels cannot aim a generic event at one of several PMUs. */
    struct event_code cycles = {PERF_TYPE_HARDWARE, .config = PERF_COUNT_HW_CPU_CYCLES};
    if (pmu.one_of_several)
        cycles = (struct event_code){PERF_TYPE_RAW, .config = NATIVE_CYCLES_CODE};
    /* Sysfs first: where counting is forbidden, the kernel says so even if there is no PMU. */
    if (!pmu.present)
        return ENODEV;
    int failure = -counter_group_try(pmu, &cycles, 1);
    /* The kernel takes milliseconds to open its first task event, so one stays open, stopped. */
    static struct counter_group keeper;
    if (!failure && counter_group_open(&keeper, pmu, 0, &cycles, 1) == 0)
        ioctl(keeper.fds[0], PERF_EVENT_IOC_DISABLE, 0);
    return failure == ENOENT || failure == EOPNOTSUPP ? ENODEV : failure;
}

static bool set_up(struct worker *worker, const struct worker_setup *setup, struct error *error)
{
    int core = setup->core;
    if (!pin_to_core(0, core))
        return error_set(error, "internal_error",
                         "cannot run on core %d: it is absent, offline or outside this cpuset",
                         core);
    if (!credentials_drop(setup->account, credentials_perf_capability(), error))
        return false;
    /* For the runners. Where their code lies changes how branches are predicted, and with that some
     * results by several percent; and a snippet has no secret to find there. */
    personality(ADDR_NO_RANDOMIZE);
    worker->counters.pmu = topology_core_pmu("/sys", NATIVE_PMU_PREFIX, core);
    worker->lock = core_lock_open(core);
    if (worker->lock < 0)
        return error_set(error, "internal_error", "cannot open core %d in /sys: %s", core,
                         strerror(-worker->lock));
    int program = runner_program_open(false);
    if (program < 0)
        return error_set(error, "internal_error", "cannot hold the runner in a memfd: %s",
                         strerror(-program));
    core_share_init(&worker->share);
    runner_supply_open(&worker->supply, program, core, &setup->spawning);
    return true;
}

bool worker_serve(const struct worker_setup *setup, struct error *error)
{
    struct worker worker = {.core = setup->core, .control = setup->control};
    if (!set_up(&worker, setup, error))
        return false;
    struct worker_greeting greeting = {.pmu_failure = check_pmu(worker.counters.pmu)};
    arch_identify(worker.core, &greeting.identity);
    if (greeting.identity.core_type == CORE_TYPE_UNIFORM)
        greeting.identity.core_type = core_type_from_sysfs("/sys", worker.core);
    if (io_write_all(worker.control, &greeting, sizeof greeting) == 0)
        serve(&worker);
    /* Without a reply, so that the next worker gets their commands. */
    for (size_t i = 0; i < worker.client_count; i++)
        fd_close(&worker.clients[i]->link);
    while (worker.client_count)
        remove_client(&worker, 0);
    runner_supply_close(&worker.supply);
    return true;
}
