#include "worker/work.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/clock.h"
#include "base/io.h"
#include "base/memory.h"
#include "measure/estimate.h"

static bool is_sound(const struct work_command *command)
{
    return command->image_size <= MAX_WORK_IMAGE && command->budget_ms <= MAX_BUDGET_MS &&
           command->memory_bytes <= MAX_WORK_MEMORY && command->events.count <= MAX_EVENTS &&
           command->file_count <= MAX_WORK_FILES;
}

enum reception work_receive(struct work *work, int link)
{
    *work = (struct work){0};
    struct work_command *command = &work->command;
    if (io_read_all(link, command, sizeof *command) < 0 || !is_sound(command))
        return RECEIVED_NOTHING;
    if (command->budget_ms == 0)
        return RECEIVED_CANCEL;
    work->image = xrealloc(NULL, command->image_size);
    if (io_read_all(link, work->image, command->image_size) < 0)
        return RECEIVED_NOTHING;
    for (int fd; work->file_count < command->file_count && (fd = io_receive_fd(link)) >= 0;)
        work->files[work->file_count++] = fd;
    return work->file_count == command->file_count ? RECEIVED_COMMAND : RECEIVED_NOTHING;
}

void work_free(struct work *work)
{
    counter_group_close(&work->group);
    while (work->file_count)
        fd_close(&work->files[--work->file_count]);
    free(work->image);
    buffer_free(&work->reports);
    *work = (struct work){0};
}

bool work_fail(struct work *work, enum work_outcome outcome, int detail)
{
    work->reply.outcome = outcome;
    work->reply.detail = detail;
    return false;
}

static int try_group(void *context, const struct event_code *events, size_t count)
{
    return counter_group_try(((struct core_counters *)context)->pmu, events, count);
}

/* If the group cannot be opened after all, the pass goes on without it. */
static void open_group(struct work *work, struct core_pmu pmu, struct pass_events *events)
{
    struct event_code codes[GROUP_CAPACITY];
    pass_codes(events, &work->command.events, codes);
    int status = counter_group_open(&work->group, pmu, work->runner.id, codes, events->count);
    while (status < 0 && events->count)
        work->reply.event_failures[events->events[--events->count]] = -status;
}

static uint32_t patience_of(const struct work_command *command)
{
    return command->patience_ms ? MIN(command->patience_ms, command->budget_ms)
                                : command->budget_ms;
}

/* It stays within the budget. */
static uint32_t stretch_of(const struct work_command *command)
{
    return MAX(MIN(command->stretch, command->budget_ms / patience_of(command)), 1);
}

/* Returns false if none is left. */
static bool start_pass(struct work *work, struct core_pmu pmu)
{
    uint32_t left = work->passes.count - work->reply.pass_count;
    if (!left)
        return false;
    struct pass_events *events = &work->passes.items[work->reply.pass_count];
    int64_t limit_ns = MAX(work->end_ns - clock_now_ns(), 0) / left;
    open_group(work, pmu, events);
    bool has_cycles =
        work->command.events.starts_with_cycles && events->count && !events->events[0];
    struct pass_command command = {limit_ns / stretch_of(&work->command), limit_ns, events->count,
                                   has_cycles ? 0 : BY_TIMER};
    io_send_with_fd(work->runner.channel, &command, sizeof command,
                    work->group.count ? work->group.fds[0] : -1);
    return true;
}

bool work_start(struct work *work, struct runner runner, struct core_counters *counters)
{
    const struct work_command *command = &work->command;
    work->runner = runner;
    if (runner.confinement_errno)
        return work_fail(work, WORK_UNCONFINED, runner.confinement_errno);
    int status = runner.start_errno ? -runner.start_errno
                                    : runner_load(&runner, command, work->image, work->files);
    free(TAKE(work->image));
    if (status < 0)
        return work_fail(work, WORK_NOT_STARTED, -status);
    work->passes = *split_cache_get(&counters->splits, &command->events, try_group, counters);
    memcpy(work->reply.event_failures, work->passes.failures, sizeof work->passes.failures);
    work->allowance = runner_allowance(&runner, command);
    work->end_ns = clock_now_ns() + NS_PER_MS * patience_of(command) * stretch_of(command);
    return start_pass(work, counters->pmu);
}

bool work_advance(struct work *work, struct core_counters *counters, int64_t until_ns)
{
    static struct report report;
    ssize_t size = runner_await(&work->runner, work->allowance, until_ns, &report);
    if (size == -EAGAIN)
        return true;
    counter_group_close(&work->group);
    if (size < 0)
        return work_fail(work, WORK_TIMED_OUT, 0);
    if (size == 0)
        return work_fail(work, WORK_RUNNER_DIED, runner_end(&work->runner));
    *(struct pass_reply *)buffer_extend(&work->reports, sizeof(struct pass_reply)) =
        (struct pass_reply){work->passes.items[work->reply.pass_count++], size & -8};
    buffer_append(&work->reports, &report, size & -8);
    return (size_t)size > EMPTY_REPORT_SIZE && start_pass(work, counters->pmu);
}

void work_pause(struct work *work)
{
    runner_pause(&work->runner);
    work->paused_ns = clock_now_ns();
}

void work_resume(struct work *work)
{
    if (!work->paused_ns)
        return;
    int64_t pause_ns = clock_now_ns() - work->paused_ns;
    work->paused_ns = 0;
    work->end_ns += pause_ns;
    work->allowance.deadline_ns += pause_ns;
    runner_resume(&work->runner);
}

void work_send_reply(const struct work *work, int link)
{
    AUTO_BUFFER struct buffer message = {0};
    buffer_append(&message, &work->reply, sizeof work->reply);
    buffer_append(&message, work->reports.data, work->reports.size);
    io_write_all(link, message.data, message.size); /* a broken link shows when it is next read */
}
