#include "engine/probe_job.h"

#include "base/memory.h"
#include "engine/calibration.h"

static void keep_warning(struct notes *kept, const struct notes *warnings, const char *code)
{
    const struct note *warning = notes_find(warnings, code);
    if (warning && !notes_find(kept, code))
        notes_add(kept, code, "%s", warning->detail);
}

static enum probe_timing time_snippet(void *context, const char *assembly, unsigned unroll,
                                      double *cycles)
{
    const struct task *task = context;
    struct outcome *job = task->outcome;
    AUTO_OUTCOME struct outcome step = {0};
    struct request request = {.assembly = assembly, .syntax = SYNTAX_INTEL, .unroll = unroll};
    if (!task_measure_step(task, request, &step) || !step.succeeded) {
        job->failure.error = step.failure.error;
        return TIMING_STOPPED;
    }
    keep_warning(&job->warnings, &step.warnings, "calibration_learnt");
    keep_warning(&job->warnings, &step.warnings, "uncalibrated");
    keep_warning(&job->warnings, &step.warnings, "shared_core");
    *cycles = step.result.cycles.value;
    /* A result may be noisy for the snippet's own reasons, which do not hide a step. */
    return step.result.doubt == DOUBT_DISTURBED || *cycles <= 0 ? TIMING_DISTURBED : TIMING_QUIET;
}

bool probe_job_run(const struct task *task)
{
    struct part_result *parts = task->outcome->parts = xcalloc(PART_COUNT, sizeof *parts);
    struct probe_timer timer = {time_snippet, (void *)task};
    bool sound = task_await_calibration(task);
    for (enum part part = 0; sound && part < PART_COUNT; part++)
        if (task->request->parts & 1U << part)
            sound = probe_part(&timer, part, &parts[part]);
    task->outcome->calibration = calibration_believed(task->measurer, task->mapping);
    return sound;
}
