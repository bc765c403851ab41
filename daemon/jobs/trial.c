#include "jobs/trial.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "arch/layout.h"
#include "base/memory.h"
#include "jobs/diagnosis.h"
#include "jobs/verdict.h"

enum {
    FIRST_LEARNING_MS = 250,
    RELEARNING_MS = 10,
};

struct trial {
    const struct subject *subject;
    struct recipe recipe;
    struct plan plan;
    struct work_order order;
    struct work_result work;
};

static void trial_free(struct trial *trial)
{
    free(trial->work.passes);
}

/* While the snippet runs, the next assembler starts, unless that would disturb it. */
static void while_measuring(void *context)
{
    const struct lab *lab = ((const struct station *)context)->lab;
    if (!lab->shares_core)
        assembler_prepare(lab->assembler);
}

static bool run_trial(struct station *station, struct trial *trial, struct failure *failure)
{
    const struct timer_facts *timer = &station->lab->machine.timer;
    trial->plan.instrument.ticks_per_second = timer->ticks_per_second;
    trial->plan.instrument.timer_step = timer->step;
    trial->plan.page_size = sysconf(_SC_PAGESIZE);
    AUTO_BUFFER struct buffer image = {0};
    trial->order.memory_bytes = plan_build(&trial->plan, &image, &trial->recipe);
    if (image.size > IMAGE_LIMIT) {
        error_set(&failure->error, "invalid_code",
                  "the code and its data are too large: they take %zu bytes, and may take "
                  "%lu; leave out other functions, or fill memory from a file",
                  image.size, IMAGE_LIMIT);
        return false;
    }
    trial->order.image_size = image.size;
    int files[MAX_REGIONS];
    trial->order.file_count = wishes_list_files(trial->recipe.wishes, files);
    int status = link_run(&station->link, &trial->order, image.data, files, while_measuring,
                          station, &trial->work);
    if (status == -ESHUTDOWN)
        return error_set(&failure->error, "shutting_down", "the daemon stopped during the job");
    if (status == -ECANCELED)
        return error_set(&failure->error, "cancelled", "the job was cancelled");
    if (status < 0)
        return error_set(&failure->error, "internal_error", "the core's worker keeps dying");
    return diagnosis_check(&trial->work, &trial->plan, trial->order.budget_ms, trial->subject,
                           failure);
}

static struct estimate last_estimate(const struct trial *trial)
{
    const struct work_result *work = &trial->work;
    return estimate_cycles(&work->passes[work->reply.pass_count - 1].report.samples, BY_TIMER);
}

/* Watches the canaries beside a snippet of our own. */
static void learn_width(struct station *station, struct calibration mapped, unsigned budget_ms)
{
    __attribute__((cleanup(subject_free))) struct subject subject = {0};
    arch_emit_nop(&subject.snippet.bytes, 0);
    arch_choose_state(snippet_code(&subject.snippet), (struct code){0}, &subject.state);
    __attribute__((cleanup(trial_free))) struct trial trial = {
        .subject = &subject,
        .recipe = subject_recipe(&subject, &(struct request){0}, false),
        .plan = {.instrument.nops_per_cycle = width_floor(&station->width, mapped.nops_per_cycle),
                 .instrument.multiply_latency = mapped.multiply_latency,
                 .use_whole_budget = true},
        .order.budget_ms = budget_ms};
    struct failure failure;
    if (!run_trial(station, &trial, &failure))
        return;
    struct estimate estimate = last_estimate(&trial);
    width_learn(&station->width, &estimate);
}

static struct instrument calibrate(struct station *station, struct calibration mapped)
{
    if (width_in_force(&station->width, mapped.nops_per_cycle) == 0)
        learn_width(station, mapped, FIRST_LEARNING_MS);
    struct instrument instrument = {.nops_per_cycle =
                                        width_in_force(&station->width, mapped.nops_per_cycle),
                                    .multiply_latency = mapped.multiply_latency};
    memcpy(instrument.unit_rates, mapped.unit_rates, sizeof instrument.unit_rates);
    return instrument;
}

static void review_calibration(struct station *station, const struct trial *trial,
                               struct calibration mapped, struct notes *warnings)
{
    double used = trial->work.passes[0].report.samples.shape.nops_per_cycle;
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
    struct estimate estimate = last_estimate(trial);
    if (width_is_doubtful(&station->width, mapped.nops_per_cycle, &estimate))
        learn_width(station, mapped, RELEARNING_MS);
}

/* The snippet could have written any number there. */
static uint32_t faster_copies(const struct trial *trial)
{
    uint32_t copies = trial->work.passes[0].report.faster_copies;
    for (uint32_t i = 0; trial->plan.tries_fewer_copies && i < trial->plan.rung_count; i++)
        if (trial->plan.rungs[i].once.copies == copies)
            return copies;
    return 0;
}

bool trial_measure(struct station *station, const struct trial_order *order,
                   struct reading *reading, struct failure *failure)
{
    const struct mapping *mapping = order->mapping;
    struct calibration mapped = mapping ? mapping->calibration : (struct calibration){0};
    __attribute__((cleanup(counting_free))) struct counting counting;
    counting_plan(&counting, order->request, mapping, station->worker.pmu_failure);
    __attribute__((cleanup(trial_free))) struct trial trial = {
        .subject = order->subject,
        .recipe = subject_recipe(order->subject, order->request, order->straight),
        .plan.instrument = calibrate(station, mapped),
        .order = {.budget_ms = order->request->budget_ms,
                  .patience_ms = order->patience_ms,
                  .events = counting.list}};
    trial.recipe.instructions =
        order->straight ? mapped.straight_instructions : mapped.loop_instructions;
    trial.recipe.tries_fewer_copies = order->tries_fewer_copies;
    if (order->copies)
        trial.recipe.unroll = order->copies;
    if (!run_trial(station, &trial, failure))
        return false;
    reading->faster_copies = faster_copies(&trial);
    reading->result.straight = order->straight;
    verdict_reach(&counting, &trial.work, &reading->result, &reading->warnings);
    review_calibration(station, &trial, mapped, &reading->warnings);
    if (station->lab->shares_core)
        notes_add(&reading->warnings, "shared_core",
                  "the measuring core is shared with the daemon's own work");
    return true;
}

bool trial_count(struct station *station, const struct subject *subject,
                 const struct recipe *recipe, unsigned budget_ms, struct block_counts *counts,
                 struct failure *failure)
{
    static const struct subject none;
    __attribute__((cleanup(trial_free))) struct trial trial = {
        .subject = subject ? subject : &none, .recipe = *recipe, .order = {.budget_ms = budget_ms}};
    if (!run_trial(station, &trial, failure))
        return false;
    *counts = trial.work.passes[0].report.counts;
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
    if (reading->subject)
        subject_free(reading->subject);
    free(reading->subject);
    *reading = (struct reading){0};
}
