#include "engine/run.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "arch/layout.h"
#include "base/memory.h"
#include "engine/quality.h"
#include "engine/run_failure.h"

enum {
    FIRST_LEARNING_MS = 250,
    RELEARNING_MS = 10,
};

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
    if (image.size > IMAGE_LIMIT) {
        error_set(&failure->error, "invalid_code",
                  "the code and its data are too large: they take %zu bytes, and may take "
                  "%lu; leave out other functions, or fill memory from a file",
                  image.size, IMAGE_LIMIT);
        return false;
    }
    run->command.image_size = image.size;
    int files[MAX_REGIONS];
    run->command.file_count = requested_state_list_files(run->input.requested, files);
    int status = link_run(&measurer->link, &run->command, image.data, files, while_measuring,
                          measurer, &run->work);
    if (status == -ESHUTDOWN)
        return error_set(&failure->error, "shutting_down", "the daemon stopped during the job");
    if (status == -ECANCELED)
        return error_set(&failure->error, "cancelled", "the job was cancelled");
    if (status < 0)
        return error_set(&failure->error, "internal_error", "the core's worker keeps dying");
    return run_failure_check(&run->work, &run->plan, run->command.budget_ms, run->program, failure);
}

static struct estimate last_estimate(const struct run *run)
{
    const struct work_result *work = &run->work;
    return estimate_cycles(&work->passes[work->reply.pass_count - 1].report.samples, BY_TIMER);
}

/* Watches the canaries beside a snippet of our own. */
static void learn_width(struct measurer *measurer, struct calibration mapped, unsigned budget_ms)
{
    __attribute__((cleanup(program_free))) struct program program = {0};
    arch_emit_nop(&program.snippet.bytes, 0);
    arch_choose_state(snippet_code(&program.snippet), (struct code){0}, &program.state);
    __attribute__((cleanup(run_free))) struct run run = {
        .program = &program,
        .input = program_plan_input(&program, &(struct request){0}, false),
        .plan = {.instrument.nops_per_cycle = width_floor(&measurer->width, mapped.nops_per_cycle),
                 .instrument.multiply_latency = mapped.multiply_latency,
                 .use_whole_budget = true},
        .command.budget_ms = budget_ms};
    struct failure failure;
    if (!execute(measurer, &run, &failure))
        return;
    struct estimate estimate = last_estimate(&run);
    width_learn(&measurer->width, &estimate);
}

static struct instrument calibrate(struct measurer *measurer, struct calibration mapped)
{
    if (width_in_force(&measurer->width, mapped.nops_per_cycle) == 0)
        learn_width(measurer, mapped, FIRST_LEARNING_MS);
    struct instrument instrument = {.nops_per_cycle =
                                        width_in_force(&measurer->width, mapped.nops_per_cycle),
                                    .multiply_latency = mapped.multiply_latency};
    memcpy(instrument.unit_rates, mapped.unit_rates, sizeof instrument.unit_rates);
    return instrument;
}

static void review_calibration(struct measurer *measurer, const struct run *run,
                               struct calibration mapped, struct notes *warnings)
{
    double used = run->work.passes[0].report.samples.shape.nops_per_cycle;
    if (!mapped.nops_per_cycle)
        notes_add(warnings, "calibration_learnt",
                  "no mapping gives this CPU's NOP rate, so %.1f a cycle was learnt; if an SMT "
                  "sibling has been busy all along, throughput-bound code reads up to 2x slow",
                  used);
    else if (used != mapped.nops_per_cycle)
        notes_add(warnings, "calibration_learnt",
                  "this core runs %.1f NOPs a cycle, not its mapping's %g, so that rate was used; "
                  "if this lasts, correct the mapping",
                  used, mapped.nops_per_cycle);
    /* At once, while the conditions that the job met probably still hold. */
    struct estimate estimate = last_estimate(run);
    if (width_is_doubtful(&measurer->width, mapped.nops_per_cycle, &estimate))
        learn_width(measurer, mapped, RELEARNING_MS);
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
    struct calibration mapped = mapping ? mapping->calibration : (struct calibration){0};
    __attribute__((cleanup(counters_free))) struct counters counters;
    counters_plan(&counters, options->request, mapping, measurer->worker.pmu_failure);
    __attribute__((cleanup(run_free))) struct run run = {
        .program = options->program,
        .input = program_plan_input(options->program, options->request, options->straight),
        .plan.instrument = calibrate(measurer, mapped),
        .command = {.budget_ms = options->request->budget_ms,
                    .patience_ms = options->patience_ms,
                    .events = counters.list}};
    run.input.instructions =
        options->straight ? mapped.straight_instructions : mapped.loop_instructions;
    run.input.tries_fewer_copies = options->tries_fewer_copies;
    if (options->copies)
        run.input.unroll = options->copies;
    if (!execute(measurer, &run, failure))
        return false;
    reading->faster_copies = faster_copies(&run);
    reading->result.straight = options->straight;
    quality_judge(&counters, &run.work, &reading->result, &reading->warnings);
    review_calibration(measurer, &run, mapped, &reading->warnings);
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
