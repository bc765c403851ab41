/* From a request's events, through a scripted PMU, to its figures. */
#include <errno.h>
#include <linux/perf_event.h>

#include "engine/quality.h"
#include "engine/run_failure.h"
#include "model_core.h"
#include "pmu/event_table.h"

/* A raw event counts its own code for each pass through the snippet, but for these. */
enum {
    CYCLES = 3,
    DEAD = 0x70,
    ABSENT = 0x71,
    OTHER_CORE_TYPE = 0x72, /* opens, and is never scheduled */
    FIRST_COUNTER_ONLY = 0x80,
};

/* It counts no blocks, so its reports hold samples. */
static const struct plan PLAN;

struct bench {
    size_t counters; /* general ones; cycles have their own */
    int pmu_failure;
    bool loses_second_pass;
    struct verification *verify; /* one snippet, or NULL */
    unsigned proof_runs;
    struct counter_proofs proofs;
    struct event events[16];
    struct counter resources[16];
    struct mapping mapping;
    struct work_result work;
    struct outcome outcome;
};

static int try_on_pmu(void *context, const struct event_code *events, size_t count)
{
    size_t general = 0, tied = 0;
    for (size_t i = 0; i < count; i++) {
        if (events[i].config == ABSENT || events[i].config == OTHER_CORE_TYPE)
            return events[i].config == ABSENT ? -ENOENT : -EBUSY;
        general += events[i].type == PERF_TYPE_RAW && events[i].config != CYCLES;
        tied += events[i].config >= FIRST_COUNTER_ONLY;
    }
    return tied > 1 ? -EINVAL : general > ((struct bench *)context)->counters ? -EBUSY : 0;
}

static void script_pass(struct pass_result *pass, const struct wanted_events *list)
{
    struct samples *samples = &pass->report.samples;
    pass->report.kind = REPORT_SAMPLES;
    samples->shape = MODEL_SHAPE;
    samples->shape.event_count = pass->events.count;
    for (int i = 0; i < 16; i++) {
        struct round round = model_round(CYCLES, (struct weather){0});
        for (uint32_t j = 0; j < pass->events.count; j++) {
            uint64_t code = list->events[pass->events.events[j]].config;
            round.counts[j] =
                code == DEAD ? 0 : (int64_t)code * MODEL_SHAPE.copies * MODEL_SHAPE.trips;
        }
        samples_add(samples, &round);
    }
    pass->report_size = offsetof(struct report, samples) + samples_size(samples);
}

static struct counter raw_counter(struct event *event, uint64_t code)
{
    *event = (struct event){.encoded = true, .code = {PERF_TYPE_RAW, .config = code}};
    return (struct counter){xasprintf("r%x", (unsigned)code), event, 1};
}

static void count_once(struct bench *bench, const struct counter_proofs *proofs,
                       struct outcome *outcome)
{
    __attribute__((cleanup(counters_free))) struct counters counters;
    counters_plan(&counters, &(struct request){.wants_uops = true}, &bench->mapping, proofs,
                  CORE_TYPE_UNIFORM, bench->pmu_failure);
    struct passes passes;
    passes_split(&passes, &counters.list, try_on_pmu, bench);

    struct work_result *work = &bench->work;
    work->reply.pass_count = passes.count;
    memcpy(work->reply.event_failures, passes.failures, sizeof passes.failures);
    free(work->passes);
    work->passes = xcalloc(passes.count, sizeof *work->passes);
    for (uint32_t i = 0; i < passes.count; i++) {
        work->passes[i].events = passes.items[i];
        work->passes[i].report.counters_lost = bench->loses_second_pass && i == 1;
        script_pass(&work->passes[i], &counters.list);
    }
    assert_true(run_failure_check(work, &PLAN, 1, NULL, &outcome->failure));
    quality_judge(&counters, work, &outcome->result, &outcome->warnings);
    outcome->succeeded = true;
}

static void run_proof(void *context, const struct verification *snippet, struct outcome *outcome)
{
    struct bench *bench = context;
    assert_ptr_equal(snippet, bench->verify);
    bench->proof_runs++;
    count_once(bench, NULL, outcome);
}

#define VERIFY(...)                                                             \
    (&(struct verification){"test", "nop", (struct expectation[]){__VA_ARGS__}, \
                            COUNT_OF(((struct expectation[]){__VA_ARGS__}))})

/* The codes are of cycles, uops, and then resources, which are named for them. 0 ends the list. */
static const struct result *run(struct bench *bench, const uint64_t *codes)
{
    size_t count = 0;
    for (; codes[count]; count++)
        bench->resources[count] = raw_counter(&bench->events[count], codes[count]);
    bench->mapping = (struct mapping){.cycles = bench->resources[0],
                                      .uops = bench->resources[1],
                                      .resources = {bench->resources + 2, count - 2}};
    bench->mapping.verifications = bench->verify;
    bench->mapping.verification_count = bench->verify != NULL;
    counter_proofs_update(&bench->proofs, &bench->mapping, true, run_proof, bench);
    count_once(bench, &bench->proofs, &bench->outcome);
    return &bench->outcome.result;
}

#define RUN(bench, ...) run(&(bench), (uint64_t[]){__VA_ARGS__, 0})
#define AUTO_BENCH __attribute__((cleanup(bench_free)))

static void bench_free(struct bench *bench)
{
    for (size_t i = 0; i < COUNT_OF(bench->resources); i++)
        free(bench->resources[i].name);
    counter_proofs_free(&bench->proofs);
    free(bench->work.passes);
    outcome_free(&bench->outcome);
}

/* -1 for a figure that is null. */
static double value_of(const struct result *result, const char *name)
{
    for (size_t i = 0; i < result->figure_count; i++)
        if (strcmp(result->figures[i].name, name) == 0)
            return result->figures[i].measured ? result->figures[i].interval.value : -1;
    fail_msg("there is no figure %s", name);
    return -1;
}

static const char *note_on(const struct notes *notes, const char *name)
{
    for (size_t i = 0; i < notes->count; i++)
        if (strcmp(notes->items[i].name, name) == 0)
            return notes->items[i].detail;
    return "";
}

static void assert_null_because(const struct result *result, const char *name, const char *words)
{
    assert_near(value_of(result, name), -1, 0);
    assert_contains(note_on(&result->unavailable, name), words);
}

static void ten_events_on_four_counters_agree_in_either_order(void **state)
{
    (void)state;
    AUTO_BENCH struct bench up = {.counters = 4};
    AUTO_BENCH struct bench down = {.counters = 4};
    const struct result *a = RUN(up, CYCLES, 9, 16, 17, 18, 19, 20, 21, 22, 23, 24);
    const struct result *b = RUN(down, CYCLES, 9, 24, 23, 22, 21, 20, 19, 18, 17, 16);
    assert_true(a->passes == 3 && b->passes == 3 && a->doubt == DOUBT_NONE && a->cycles_counted);
    for (unsigned code = 16; code <= 24; code++) {
        AUTO_FREE char *name = xasprintf("r%x", code);
        assert_near(value_of(a, name), code, 0);
        assert_near(value_of(b, name), code, 0);
    }
    for (uint32_t i = 0; i < a->passes; i++) /* cycles lead every pass */
        assert_int_equal(up.work.passes[i].events.events[0], 0);
}

static void a_counter_that_the_watchdog_holds_makes_groups_smaller(void **state)
{
    (void)state;
    AUTO_BENCH struct bench all = {.counters = 4};
    AUTO_BENCH struct bench fewer = {.counters = 3};
    assert_int_equal(RUN(all, CYCLES, 9, 16, 17, 18)->passes, 1);
    const struct result *result = RUN(fewer, CYCLES, 9, 16, 17, 18);
    assert_int_equal(result->passes, 2);
    assert_near(value_of(result, "r12"), 18, 0);
}

static void events_tied_to_one_counter_get_a_pass_each(void **state)
{
    (void)state;
    AUTO_BENCH struct bench bench = {.counters = 2};
    const struct result *result = RUN(bench, CYCLES, 9, 0x80, 0x81, 0x82);
    assert_int_equal(result->passes, 3);
    assert_near(value_of(result, "r82"), 0x82, 0);
}

static void what_was_not_counted_is_null_and_never_zero(void **state)
{
    (void)state;
    AUTO_BENCH struct bench bench = {.counters = 4};
    const struct result *result = RUN(bench, CYCLES, DEAD, ABSENT, OTHER_CORE_TYPE, 16);
    assert_null_because(result, "uops", "counted nothing");
    assert_null_because(result, "r71", "no such event");
    assert_null_because(result, "r72", "never scheduled");
    assert_near(value_of(result, "r10"), 16, 0);
}

static void a_group_that_loses_its_counters_reports_nothing(void **state)
{
    (void)state;
    AUTO_BENCH struct bench bench = {.counters = 2, .loses_second_pass = true};
    const struct result *result = RUN(bench, CYCLES, 9, 16, 17);
    assert_near(value_of(result, "r10"), 16, 0);
    assert_null_because(result, "r11", "lost its counter");
}

static void no_pmu_and_no_permission_are_told_apart(void **state)
{
    (void)state;
    AUTO_BENCH struct bench absent = {.pmu_failure = ENODEV};
    AUTO_BENCH struct bench denied = {.pmu_failure = EACCES};
    assert_null_because(RUN(absent, CYCLES, 9, 16), "r10", "no PMU");
    const struct result *result = RUN(denied, CYCLES, 9, 16);
    assert_null_because(result, "uops", "permission");
    assert_false(result->cycles_counted);
    assert_near(result->cycles.value, CYCLES, 0.01);
}

static void a_wrong_cycle_counter_is_named(void **state)
{
    (void)state;
    AUTO_BENCH struct bench dead = {.counters = 4};
    AUTO_BENCH struct bench other = {.counters = 4};
    assert_near(RUN(dead, DEAD, 9, 16)->cycles.value, CYCLES, 0.01);
    assert_contains(note_on(&dead.outcome.warnings, "cycle_counter_failed"), "counted nothing");
    assert_near(RUN(other, 5, 9, 16)->cycles.value, 5, 0);
    assert_contains(note_on(&other.outcome.warnings, "counter_disagrees"), "3.00");
}

static void a_counter_that_fails_its_snippet_is_null(void **state)
{
    (void)state;
    AUTO_BENCH struct bench bench = {
        .counters = 8,
        .verify = VERIFY({"r10", 15, 17}, {"r11", 1, 2}, {"r70", 1, 2}, {"uops", 1, 2})};
    const struct result *result = RUN(bench, CYCLES, 9, 16, 17, DEAD);
    assert_near(value_of(result, "r10"), 16, 0);
    assert_null_because(result, "r11", "does not count what it claims: counted 17.00 for `nop`");
    assert_null_because(result, "r70", "counted 0.00 for `nop`, expected 1 to 2");
    assert_null_because(result, "uops", "does not count what it claims");
    assert_int_equal(bench.proof_runs, 3);
}

static void a_resource_reads_zero_only_if_it_has_shown_that_it_counts(void **state)
{
    (void)state;
    AUTO_BENCH struct bench bench = {.counters = 4, .verify = VERIFY({"r70", 0, 0.05})};
    assert_null_because(RUN(bench, CYCLES, 9, DEAD), "r70", "no `verify` entry");
    bench.proofs.snippets[0].checks[0].count = 0.04;
    __attribute__((cleanup(outcome_free))) struct outcome outcome = {0};
    count_once(&bench, &bench.proofs, &outcome);
    assert_near(value_of(&outcome.result, "r70"), 0, 0);
}

static void proofs_last_until_the_mapping_changes(void **state)
{
    (void)state;
    AUTO_BENCH struct bench bench = {.counters = 4, .verify = VERIFY({"r10", 15, 17})};
    RUN(bench, CYCLES, 9, 16);
    counter_proofs_update(&bench.proofs, &bench.mapping, true, run_proof, &bench);
    bench.mapping.hash[0] = 'a';
    counter_proofs_update(&bench.proofs, &bench.mapping, false, run_proof, &bench);
    assert_int_equal(bench.proof_runs, 1);
    counter_proofs_update(&bench.proofs, &bench.mapping, true, run_proof, &bench);
    assert_int_equal(bench.proof_runs, 2);
}

static void a_cycle_counter_that_fails_its_snippet_gives_way_to_the_timer(void **state)
{
    (void)state;
    AUTO_BENCH struct bench bench = {.counters = 4, .verify = VERIFY({"cycles", 1, 10})};
    const struct result *result = RUN(bench, 5, 9, 16);
    assert_true(!result->cycles_counted && result->doubt == DOUBT_NONE);
    assert_near(result->cycles.value, CYCLES, 0.01);
    assert_contains(note_on(&bench.outcome.warnings, "cycle_counter_failed"),
                    "the timer gives 3.00");
}

static enum doubt doubt_of_counter_off_by(double share)
{
    AUTO_BENCH struct bench bench = {.counters = 4};
    RUN(bench, CYCLES, 9);
    struct samples *samples = &bench.work.passes[0].report.samples;
    for (uint32_t i = 0; i < samples->count; i++)
        samples->rounds[i].counts[0] =
            llround((double)samples->rounds[i].counts[0] * (1 + share)) + i % 2;
    __attribute__((cleanup(counters_free))) struct counters counters;
    counters_plan(&counters, &(struct request){0}, &bench.mapping, NULL, CORE_TYPE_UNIFORM, 0);
    __attribute__((cleanup(outcome_free))) struct outcome outcome = {0};
    quality_judge(&counters, &bench.work, &outcome.result, &outcome.warnings);
    assert_near(outcome.result.timed_cycles.value, CYCLES, 0.01);
    assert_true(outcome.result.cycles.low < 0.998 * outcome.result.cycles.value);
    return outcome.result.doubt;
}

static void counter_and_timer_must_agree_within_three_percent(void **state)
{
    (void)state;
    assert_int_equal(doubt_of_counter_off_by(0.025), DOUBT_NONE);
    assert_int_equal(doubt_of_counter_off_by(-0.025), DOUBT_NONE);
    assert_int_equal(doubt_of_counter_off_by(0.035), DOUBT_CONTRADICTED);
    assert_int_equal(doubt_of_counter_off_by(-0.035), DOUBT_CONTRADICTED);
}

static void slack_in_the_canaries_is_not_counted(void **state)
{
    (void)state;
    enum {
        SAMPLE = 7200,
        SLACK = 300,
        STEP = 2
    };
    struct round round = model_round(CYCLES, (struct weather){.ticks_per_cycle = 0.5});
    round.counts[0] = SAMPLE + SLACK;
    round_discount_excess(&MODEL_SHAPE, &round, 0, SLACK * 0.5, STEP);
    assert_near((double)round.counts[0], SAMPLE, 2);
    round.counts[0] = SAMPLE;
    round_discount_excess(&MODEL_SHAPE, &round, 0, 2 * STEP, STEP);
    assert_int_equal(round.counts[0], SAMPLE);
    round_discount_excess(&MODEL_SHAPE, &round, 1, -SLACK, STEP);
    assert_int_equal(round.counts[1], 0);
}

static void a_forged_report_is_refused(void **state)
{
    (void)state;
    AUTO_BENCH struct bench bench = {.counters = 4};
    RUN(bench, CYCLES, 9, 16);
    struct pass_result *pass = bench.work.passes, sound = *pass;
    struct samples *samples = &pass->report.samples;
    uint32_t *fields[] = {&pass->report.kind, &samples->count, &samples->shape.copies,
                          &samples->shape.add_trips, &samples->shape.event_count};
    for (size_t i = 0; i <= COUNT_OF(fields); i++) {
        *pass = sound;
        if (i < COUNT_OF(fields))
            *fields[i] = 0;
        else
            samples->shape.nops_per_cycle = NAN;
        assert_false(run_failure_check(&bench.work, &PLAN, 1, NULL, &bench.outcome.failure));
        assert_string_equal(bench.outcome.failure.error.code, "fault");
    }
}

static void the_worker_refuses_what_counts_more_than_the_runner(void **state)
{
    (void)state;
    const struct event_code refused[] = {
        {PERF_TYPE_TRACEPOINT, .config = 1},
        {PERF_TYPE_BREAKPOINT, .config = 0},
        {PERF_TYPE_MAX + 3, .config = 2},                  /* a dynamic PMU, such as RAPL */
        {PERF_TYPE_HARDWARE, .config = (uint64_t)9 << 32}, /* one named in the high bits */
        {PERF_TYPE_RAW, .config = 0x3c | 1 << 21},         /* AnyThread */
        {PERF_TYPE_RAW, .config = 0x3c | 1 << 17},         /* kernel mode */
    };
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        assert_int_equal(counter_group_try((struct core_pmu){0}, &refused[i], 1), -ERANGE);
}

static void a_table_that_libpfm_chose_is_not_used_on_a_hybrid_core(void **state)
{
    (void)state;
    const struct event_table table = {"big", TABLE_CORE, .detected = true};
    struct event event = {
        .encoded = true, {PERF_TYPE_RAW, .config = 9}, &table, .is_guessed = true};
    const struct mapping mapping = {.cycles = {"cycles", &event, 1}};
    for (enum core_type type = CORE_TYPE_UNIFORM; type <= CORE_TYPE_LOW_POWER; type++) {
        __attribute__((cleanup(counters_free))) struct counters counters;
        counters_plan(&counters, &(struct request){0}, &mapping, NULL, type, 0);
        assert_int_equal(counters.list.count, type == CORE_TYPE_UNIFORM);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ten_events_on_four_counters_agree_in_either_order),
        cmocka_unit_test(a_counter_that_the_watchdog_holds_makes_groups_smaller),
        cmocka_unit_test(events_tied_to_one_counter_get_a_pass_each),
        cmocka_unit_test(what_was_not_counted_is_null_and_never_zero),
        cmocka_unit_test(a_group_that_loses_its_counters_reports_nothing),
        cmocka_unit_test(no_pmu_and_no_permission_are_told_apart),
        cmocka_unit_test(a_wrong_cycle_counter_is_named),
        cmocka_unit_test(a_counter_that_fails_its_snippet_is_null),
        cmocka_unit_test(a_resource_reads_zero_only_if_it_has_shown_that_it_counts),
        cmocka_unit_test(proofs_last_until_the_mapping_changes),
        cmocka_unit_test(a_cycle_counter_that_fails_its_snippet_gives_way_to_the_timer),
        cmocka_unit_test(counter_and_timer_must_agree_within_three_percent),
        cmocka_unit_test(slack_in_the_canaries_is_not_counted),
        cmocka_unit_test(a_table_that_libpfm_chose_is_not_used_on_a_hybrid_core),
        cmocka_unit_test(a_forged_report_is_refused),
        cmocka_unit_test(the_worker_refuses_what_counts_more_than_the_runner),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
