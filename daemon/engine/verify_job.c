#include "engine/verify_job.h"

#include <string.h>

#include "base/memory.h"
#include "engine/counter_check.h"

static bool is_checked(const struct outcome *job, const char *counter)
{
    for (size_t i = 0; i < job->check_count; i++)
        if (strcmp(job->checks[i].counter, counter) == 0)
            return true;
    return false;
}

static bool run_snippet(const struct task *task, const struct verification *snippet)
{
    struct outcome *job = task->outcome;
    AUTO_OUTCOME struct outcome step = {0};
    if (!task_measure_step(task, counter_check_request(snippet), &step))
        return false;
    for (size_t i = 0; i < snippet->expectation_count; i++)
        *APPEND(job->checks, job->check_count) = counter_check_make(
            snippet, &snippet->expectations[i], &step, !task->measurer->core->worker.pmu_failure);
    return true;
}

/* Any code takes cycles, instructions and uops, so one more snippet covers those left out. */
static bool run_any_code(const struct task *task)
{
    static const struct expectation bounds[] = {
        {"cycles", 0.01, 100}, {"instructions", 0.95, 1.05}, {"uops", 0.4, 2.1}};
    const struct mapping *mapping = task->mapping;
    const struct counter *mapped[] = {&mapping->cycles, &mapping->instructions, &mapping->uops};
    struct expectation wanted[COUNT_OF(bounds)];
    struct verification snippet = {"any code", "nop", wanted, 0};
    for (size_t i = 0; i < COUNT_OF(bounds); i++)
        if (mapped[i]->event_count && !is_checked(task->outcome, bounds[i].counter))
            wanted[snippet.expectation_count++] = bounds[i];
    return !snippet.expectation_count || run_snippet(task, &snippet);
}

bool verify_job_run(const struct task *task)
{
    const struct mapping *mapping = task->mapping;
    struct outcome *job = task->outcome;
    if (!mapping)
        return error_set(&job->failure.error, "no_mapping",
                         "no mapping matches this core; `uop mapping new` writes a starting file");
    for (size_t i = 0; i < mapping->verification_count; i++)
        if (!run_snippet(task, &mapping->verifications[i]))
            return false;
    if (!run_any_code(task))
        return false;
    for (size_t i = 0; i < mapping->resources.count; i++)
        if (!is_checked(job, mapping->resources.items[i].name))
            *APPEND(job->checks, job->check_count) = (struct counter_check){
                xstrdup(mapping->resources.items[i].name), NULL, COUNTER_UNCHECKED,
                .detail = xstrdup("no `verify` entry expects anything of it")};
    return true;
}
