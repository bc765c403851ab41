#include "engine/run.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "arch/layout.h"
#include "base/memory.h"
#include "engine/calibration.h"
#include "engine/call_program.h"
#include "engine/quality.h"
#include "engine/run_failure.h"

struct run {
    const struct program *program;
    struct plan_input input;
    struct plan plan;
    struct work_command command;
    struct work_result work;
};

static void run_free(struct run *run)
{
    free(run->work.passes);
}

/* While the snippet runs, the next assembler starts, unless that would disturb it. */
static void while_measuring(void *context)
{
    const struct shared_context *shared = ((const struct measurer *)context)->shared;
    if (!shared->shares_core)
        assembler_prepare(shared->assembler);
}

static bool execute(struct measurer *measurer, struct run *run, struct failure *failure)
{
    const struct timer_facts *timer = &measurer->shared->machine.timer;
    run->plan.instrument.ticks_per_second = timer->ticks_per_second;
    run->plan.instrument.timer_step = timer->step;
    run->plan.page_size = sysconf(_SC_PAGESIZE);
    AUTO_BUFFER struct buffer image = {0};
    run->command.memory_bytes = plan_build(&run->plan, &image, &run->input);
    if (run->plan.image_size > IMAGE_LIMIT) {
        error_set(&failure->error, "invalid_code",
                  "the code and its data are too large: they take %zu bytes, and may take "
                  "%lu; leave out other functions, or fill memory from a file",
                  (size_t)run->plan.image_size, IMAGE_LIMIT);
        return false;
    }
    run->command.image_size = image.size;
    if (run->program->call)
        run->command.needs = run->program->call->needs |
                             (run->input.call_mode == CALL_INSPECT ? NEEDS_PROFILING : 0);
    run->command.user = measurer->user;
    run->command.is_item = measurer->is_item;
    int files[MAX_REGIONS];
    run->command.file_count = requested_state_list_files(run->input.requested, files);
    int status = link_run(&measurer->link, &run->command, image.data, files, while_measuring,
                          measurer, &run->work);
    if (status == -ESHUTDOWN)
        return error_set(&failure->error, "shutting_down", "the daemon stopped during the job");
    if (status == -ECANCELED)
        return error_set(&failure->error, "cancelled", "the job was cancelled");
    if (status == -EPIPE)
        return error_set(&failure->error, "internal_error", "the core's worker keeps dying");
    if (status < 0)
        return error_set(&failure->error, "internal_error", "cannot reach the core's worker: %s",
                         strerror(-status));
    return run_failure_check(&run->work, &run->plan, run->command.budget_ms, run->program, failure);
}

static struct instrument instrument_of(const struct calibration *calibration)
{
    struct instrument instrument = {.multiply_latency = calibration->multiply_latency};
    memcpy(instrument.rates, calibration->rates, sizeof instrument.rates);
    return instrument;
}

bool run_calibration(struct measurer *measurer, const struct calibration *assumed, unsigned run_ms,
                     double bests[RATE_COUNT], double *multiply_latency)
{
    __attribute__((cleanup(program_free))) struct program program = {0};
    arch_emit_nop(&program.snippet.bytes, 0);
    arch_choose_state(snippet_code(&program.snippet), (struct code){0}, &program.state);
    __attribute__((cleanup(run_free))) struct run run = {
        .program = &program,
        .input = program_plan_input(&program, &(struct request){0}, false),
        .plan = {instrument_of(assumed), .calibrates = true},
        .command = {DEFAULT_BUDGET_MS, .patience_ms = run_ms}};
    struct failure failure;
    if (!execute(measurer, &run, &failure))
        return false;
    const struct report *report = &run.work.passes[0].report;
    for (int rate = 0; rate < RATE_COUNT; rate++)
        bests[rate] = fmin(report->best_rates[rate], WIDEST_CORE);
    *multiply_latency = report->samples.shape.multiply_latency;
    return true;
}

/* The snippet could have written any number there. */
static uint32_t faster_copies(const struct run *run)
{
    uint32_t copies = run->work.passes[0].report.faster_copies;
    for (uint32_t i = 0; run->plan.tries_fewer_copies && i < run->plan.rung_count; i++)
        if (run->plan.rungs[i].once.copies == copies)
            return copies;
    return 0;
}

bool run_measure(struct measurer *measurer, const struct run_options *options,
                 struct reading *reading, struct failure *failure)
{
    const struct mapping *mapping = options->mapping;
    struct calibration calibration = calibration_in_force(measurer, mapping);
    __attribute__((cleanup(counters_free))) struct counters counters;
    counters_plan(&counters, options->request, mapping,
                  options->request->tests_counters ? NULL : &measurer->proofs,
                  measurer->core->worker.identity.core_type, measurer->core->worker.pmu_failure);
    __attribute__((cleanup(run_free))) struct run run = {
        .program = options->program,
        .input = program_plan_input(options->program, options->request, options->straight),
        .plan.instrument = instrument_of(&calibration),
        .command = {.budget_ms = options->request->budget_ms,
                    .patience_ms = options->patience_ms,
                    .stretch = measurer->stretch,
                    .events = counters.list}};
    run.input.instructions =
        options->straight ? calibration.straight_instructions : calibration.loop_instructions;
    if (options->loop_instructions)
        run.input.instructions = options->loop_instructions;
    run.input.tries_fewer_copies = options->tries_fewer_copies;
    if (options->program->call)
        call_program_fill_plan_input(options->program->call, options->call_mode, options->placement,
                                     &run.input);
    if (options->copies)
        run.input.unroll = options->copies;
    if (!execute(measurer, &run, failure))
        return false;
    reading->faster_copies = faster_copies(&run);
    reading->result.straight = options->straight;
    quality_judge(&counters, &run.work, &reading->result, &reading->warnings);
    calibration_review(measurer, mapping,
                       &run.work.passes[run.work.reply.pass_count - 1].report.samples, reading);
    if (measurer->shared->shares_core)
        notes_add(&reading->warnings, "shared_core",
                  "the measuring core is shared with the daemon's own work");
    return true;
}

bool run_count_blocks(struct measurer *measurer, const struct program *program,
                      const struct plan_input *input, unsigned budget_ms,
                      struct block_counts *counts, struct failure *failure)
{
    static const struct program none;
    __attribute__((cleanup(run_free))) struct run run = {
        .program = program ? program : &none, .input = *input, .command = {.budget_ms = budget_ms}};
    if (!execute(measurer, &run, failure))
        return false;
    *counts = run.work.passes[0].report.counts;
    return true;
}

bool run_inspect_call(struct measurer *measurer, const struct program *program,
                      const struct request *request, struct call_inspection *inspection,
                      struct failure *failure)
{
    __attribute__((cleanup(run_free))) struct run run = {
        .program = program,
        .input = program_plan_input(program, request, false),
        .command = {.budget_ms = request->budget_ms}};
    call_program_fill_plan_input(program->call, CALL_INSPECT, PLACED_AT_GUARD, &run.input);
    if (!execute(measurer, &run, failure))
        return false;
    *inspection = run.work.passes[0].report.inspection;
    return true;
}

void reading_exchange(struct reading *a, struct reading *b)
{
    struct reading held = *a;
    *a = *b;
    *b = held;
}

void reading_free(struct reading *reading)
{
    result_free(&reading->result);
    notes_free(&reading->warnings);
    if (reading->program)
        program_free(reading->program);
    free(reading->program);
    *reading = (struct reading){0};
}
