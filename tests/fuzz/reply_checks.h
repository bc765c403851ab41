/* What holds for any report from a runner, whose memory the snippet can write. */
#pragma once

#include <math.h>
#include <signal.h>

#include "arch/layout.h"
#include "checks.h"
#include "engine/quality.h"
#include "engine/run_failure.h"
#include "views/outcome_view.h"

/* A quiet core at one tick a cycle. Few random bytes would pass for a report. */
static inline struct report plausible_report(void)
{
    enum {
        TRIPS = 100
    };
    struct report report = {.kind = REPORT_SAMPLES, .signal = SIGSEGV};
    report.program_counter = IMAGE_ADDRESS;
    struct samples *samples = &report.samples;
    samples->shape = (struct shape){16,
                                    TRIPS,
                                    TRIPS,
                                    TRIPS,
                                    TRIPS,
                                    .event_count = 1,
                                    .nops_per_cycle = 4,
                                    .multiply_latency = 3};
    samples->rounds_run = samples->count = 24;
    uint64_t canary = TRIPS * NOPS_PER_TRIP / 4;
    for (uint32_t i = 0; i < samples->count; i++)
        samples->rounds[i] = (struct round){.base = ADDS_PER_TRIP,
                                            .add = TRIPS * ADDS_PER_TRIP,
                                            .multiply = 3 * TRIPS * MULTIPLIES_PER_TRIP,
                                            .canaries = {canary, canary, canary, canary},
                                            .once = 16 * TRIPS,
                                            .twice = 32 * TRIPS,
                                            .counts = {16 * TRIPS}};
    return report;
}

static inline void require_figure(struct interval interval)
{
    REQUIRE(isfinite(interval.low) && isfinite(interval.value) && isfinite(interval.high));
    REQUIRE(interval.low >= 0 && interval.value >= 0 && interval.high >= 0);
}

static inline void check_verdict(const struct work_result *work, struct outcome *outcome)
{
    struct counters counters;
    counters_plan(&counters, &(struct request){0}, NULL, NULL, CORE_TYPE_UNIFORM, 0);
    quality_judge(&counters, work, &outcome->result, &outcome->warnings);
    require_figure(outcome->result.cycles);
    REQUIRE(isfinite(outcome->result.ticks_per_cycle) && outcome->result.ticks_per_cycle > 0);
    counters_free(&counters);
}

static inline void prepare_nops(struct program *program, struct plan *plan)
{
    for (int i = 0; i < 4; i++)
        arch_emit_nop(&program->snippet.bytes, 0);
    arch_choose_state(snippet_code(&program->snippet), (struct code){0}, &program->state);
    AUTO_BUFFER struct buffer image = {0};
    struct plan_input input = program_plan_input(program, &(struct request){.unroll = 16}, false);
    *plan = (struct plan){.page_size = 4096};
    plan_build(plan, &image, &input);
}

/* Flips the bits of a plausible report that are set in `flips`. Returns whether it gave a result.
 */
static inline bool check_report(const uint8_t *flips, size_t size)
{
    struct pass_result pass = {.events.count = 1, .report = plausible_report()};
    for (size_t i = 0; i < size && i < sizeof pass.report; i++)
        ((uint8_t *)&pass.report)[i] ^= flips[i];
    size_t claimed = offsetof(struct report, samples) + samples_size(&pass.report.samples);
    pass.report_size = claimed < sizeof pass.report ? claimed : sizeof pass.report;
    struct work_result work = {{.outcome = WORK_REPORTED, .pass_count = 1}, &pass};

    struct outcome outcome = {.failure.offset = -1};
    struct plan plan;
    prepare_nops(&outcome.program, &plan);
    bool succeeded = run_failure_check(&work, &plan, 1, &outcome.program, &outcome.failure);
    if (succeeded)
        check_verdict(&work, &outcome);
    else
        require_explained(&outcome.failure.error);
    outcome.succeeded = succeeded;
    require_json(outcome_view(&outcome, &(struct request){0},
                              &(struct machine){.timer.ticks_per_second = 3e9}));
    outcome_free(&outcome);
    return succeeded;
}
