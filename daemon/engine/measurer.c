#include "engine/measurer.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "engine/alignments.h"
#include "engine/calibration.h"
#include "engine/call_measure.h"
#include "engine/call_program.h"
#include "engine/comparison.h"
#include "engine/compiled_module.h"
#include "engine/copy_counts.h"
#include "engine/counter_check.h"
#include "engine/counters.h"
#include "engine/execution_counts.h"
#include "engine/form_measure.h"
#include "engine/learn_job.h"
#include "engine/main_loop.h"
#include "engine/probe_job.h"
#include "engine/series.h"
#include "engine/verify_job.h"

enum {
    PROOF_PATIENCE_MS = 30,
    /* Quiet spells may be seconds apart. This is ten seconds, unless the budget is short. */
    CALIBRATING_MEASUREMENTS = 40,
};

void task_start(const struct task *task)
{
    struct outcome *outcome = task->outcome;
    const struct measurer *measurer = task->measurer;
    *outcome = (struct outcome){.origin.core = measurer->core->number,
                                .origin.identity = measurer->core->worker.identity,
                                .failure.offset = -1};
    if (task->mapping) {
        outcome->origin.mapping = xstrdup(task->mapping->name);
        memcpy(outcome->origin.mapping_hash, task->mapping->hash, sizeof task->mapping->hash);
    }
}

static bool prepare_as_asked(const struct task *task)
{
    struct outcome *outcome = task->outcome;
    task_start(task);
    if (task->request->kind == REQUEST_FORM)
        return true;
    if (task->request->call)
        return call_program_prepare(task);
    if (!compiled_module_build(&outcome->program.module, task->measurer->shared, task->request,
                               measurer_requester(task->measurer), &outcome->warnings,
                               &outcome->failure.error))
        return false;
    return program_prepare(&outcome->program, task->request, task->measurer->shared->assembler,
                           &outcome->warnings, &outcome->failure.error) &&
           (!outcome->program.native || execution_counts_of_native(task));
}

bool task_prepare_loop(struct task task, size_t number)
{
    AUTO_FREE char *region = xasprintf("%zu", number);
    struct request request = *task.request;
    request.region = region;
    task.request = &request;
    outcome_free(task.outcome);
    return prepare_as_asked(&task);
}

static void run_proof(void *context, const struct verification *snippet, struct outcome *outcome)
{
    const struct task *job = context;
    struct request request = counter_check_request(snippet);
    request.budget_ms = DEFAULT_BUDGET_MS;
    request.patience_ms = PROOF_PATIENCE_MS;
    task_measure(&(struct task){job->measurer, job->mapping, &request, outcome});
}

/* Does what must come before the first use of the core's canaries and counters. */
static void prepare_core(const struct task *task)
{
    struct measurer *measurer = task->measurer;
    const struct request *request = task->request;
    task->outcome->is_calibrated = calibration_prepare(
        measurer, task->mapping, request->patience_ms ? request->patience_ms : request->budget_ms);
    if (!request->tests_counters)
        counter_proofs_update(&measurer->proofs,
                              counters_can_count(task->mapping, measurer->core->worker.pmu_failure)
                                  ? task->mapping
                                  : NULL,
                              request->wants_uops || request->event_count, run_proof, (void *)task);
}

bool task_prepare(const struct task *task)
{
    if (!prepare_as_asked(task))
        return false;
    prepare_core(task);
    size_t numbers[MAX_ALTERNATIVES];
    unsigned count = main_loop_alternatives(&task->outcome->program, task->request, numbers);
    if (count == 0)
        return true;
    for (unsigned i = 0; i < count; i++)
        if (task_prepare_loop(*task, numbers[i]) && main_loop_suits(&task->outcome->program))
            return true;
    /* None is better. A prepared program points into itself, so the first could not be set aside.
     */
    outcome_free(task->outcome);
    return prepare_as_asked(task);
}

/* With `min`, the lower of the two ways to repeat, each in half the time. */
bool task_take_reading(const struct task *task, unsigned patience_ms, struct reading *reading)
{
    const struct request *request = task->request;
    struct failure *failure = &task->outcome->failure;
    struct run_options options = {&task->outcome->program, request, task->mapping,
                                  request->repetition == REPETITION_DUPLICATE,
                                  .patience_ms = patience_ms};
    if (options.program->call)
        return call_measure(task->measurer, &options, reading, failure);
    if (options.program->native)
        return alignments_measure(task->measurer, &options, reading, failure);
    struct series series = {task->measurer,
                            request->kind == REQUEST_FORM ? form_measure : copy_counts_measure,
                            .failure = failure};
    unsigned ways = request->repetition == REPETITION_MIN ? 2 : 1;
    for (unsigned way = 0; way < ways; way++, options.straight = true)
        series_add(&series, options, ways);
    return series_combine(&series, COMBINE_LOWEST, reading);
}

void task_finish(const struct task *task, struct reading *reading, bool succeeded)
{
    struct outcome *outcome = task->outcome;
    outcome->succeeded = succeeded;
    outcome->result = reading->result;
    reading->result = (struct result){0};
    if (succeeded && !reading->program && !outcome->program.is_native)
        execution_counts_of_snippet(task, &outcome->result);
    if (reading->program) {
        outcome->program = *reading->program;
        free(TAKE(reading->program));
    }
    notes_add_all(&outcome->warnings, &reading->warnings);
    program_place_error(&outcome->program, &outcome->failure.error);
    program_drop_module(&outcome->program);
}

void task_measure(const struct task *task)
{
    AUTO_READING struct reading reading = {0};
    task_finish(task, &reading,
                task_prepare(task) &&
                    task_take_reading(task, task->request->patience_ms, &reading));
}

bool task_measure_step(const struct task *job, struct request request, struct outcome *step)
{
    request.budget_ms = request.budget_ms ? request.budget_ms : job->request->budget_ms;
    task_measure(&(struct task){job->measurer, job->mapping, &request, step});
    if (!outcome_was_cut_short(step))
        return true;
    job->outcome->failure.error = step->failure.error;
    return false;
}

/* Each measurement first calibrates for a while, if the rates are not believed. */
bool task_await_calibration(const struct task *task)
{
    for (int i = 0; i < CALIBRATING_MEASUREMENTS; i++) {
        AUTO_OUTCOME struct outcome step = {0};
        if (!task_measure_step(task, (struct request){.assembly = "nop"}, &step))
            return false;
        if (step.is_calibrated)
            break;
    }
    return true;
}

void measurer_serve(struct measurer *measurer, const struct request *request,
                    struct outcome *outcome)
{
    AUTO_CATALOG struct catalog *catalog = library_catalog(measurer->shared->library);
    struct task task = {measurer, catalog_match(catalog, &measurer->core->worker.identity), request,
                        outcome};
    if (request_is_procedure(request)) {
        task_start(&task);
        outcome->succeeded = request->kind == REQUEST_PROBE      ? probe_job_run(&task)
                             : request->kind == REQUEST_LEARNING ? learn_job_run(&task)
                                                                 : verify_job_run(&task);
    } else {
        (request->kind == REQUEST_COMPARISON ? comparison_measure : task_measure)(&task);
    }
}
