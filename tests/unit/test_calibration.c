/* What the daemon learns about a core and its timer. */
#include "helpers.h"
#include "host/timer.h"
#include "measure/best_rates.h"
#include "measure/learnt_rates.h"
#include "model_core.h"

#define QUIET_AT(rate) (&(struct estimate){.rates[RATE_NOPS] = (rate)})
#define DISTURBED_AT(rate) \
    (&(struct estimate){.doubt = DOUBT_DISTURBED, .rates[RATE_NOPS] = (rate)})
#define MAPPED_NOPS(rate) ((double[RATE_COUNT]){[RATE_NOPS] = (rate)})

enum {
    RUN_MS = 10,
    ENOUGH_RUNS = WATCH_MS / RUN_MS,
};

static const double NONE[RATE_COUNT];
static const double QUIET[RATE_COUNT] = {3, 2, 5, 3, 6, 6};
static const double SHARED[RATE_COUNT] = {3, 2, 3, 3, 3, 3};

static void add_runs(struct learnt_rates *learnt, const double *mapped, const double *bests,
                     int count)
{
    while (count--)
        learnt_rates_add(learnt, mapped, bests, RUN_MS);
}

static bool believes_all(const struct learnt_rates *learnt, const double *mapped,
                         const double *rates)
{
    for (int rate = 0; rate < RATE_COUNT; rate++)
        if (!learnt_rate_is_believed(learnt, mapped, rate) ||
            learnt_rate_in_force(learnt, mapped, rate) != rates[rate])
            return false;
    return true;
}

static void a_quiet_core_is_believed_after_half_a_second(void **state)
{
    (void)state;
    struct learnt_rates learnt = {.has_siblings = true};
    add_runs(&learnt, NONE, QUIET, ENOUGH_RUNS - 1);
    for (int rate = 0; rate < RATE_COUNT; rate++)
        assert_false(learnt_rate_is_believed(&learnt, NONE, rate));
    add_runs(&learnt, NONE, QUIET, 1);
    assert_true(believes_all(&learnt, NONE, QUIET));
}

static void a_mapped_width_makes_the_units_quick_to_learn(void **state)
{
    (void)state;
    struct learnt_rates learnt = {.has_siblings = true};
    add_runs(&learnt, MAPPED_NOPS(6), SHARED, ENOUGH_RUNS);
    assert_false(learnt_rate_is_believed(&learnt, MAPPED_NOPS(6), UNIT_INTEGERS));
    add_runs(&learnt, MAPPED_NOPS(6), QUIET, AGREEING_RUNS);
    assert_true(believes_all(&learnt, MAPPED_NOPS(6), QUIET));
}

static void a_steady_sibling_is_not_taken_for_a_narrow_core(void **state)
{
    (void)state;
    struct learnt_rates learnt = {.has_siblings = true}, narrow = {0};
    add_runs(&learnt, NONE, SHARED, 20 * ENOUGH_RUNS);
    assert_false(learnt_rate_is_believed(&learnt, NONE, RATE_NOPS));
    add_runs(&learnt, NONE, QUIET, AGREEING_RUNS);
    assert_true(believes_all(&learnt, NONE, QUIET));
    add_runs(&narrow, NONE, SHARED, ENOUGH_RUNS);
    assert_true(believes_all(&narrow, NONE, SHARED));
}

static void a_sibling_that_varies_gives_nothing_to_believe(void **state)
{
    (void)state;
    struct learnt_rates learnt = {0};
    for (int run = 0; run < 20 * ENOUGH_RUNS; run++) {
        add_runs(&learnt, NONE, MAPPED_NOPS(3 + 2.5 * model_random()), 1);
        assert_false(learnt_rate_is_believed(&learnt, NONE, RATE_NOPS));
    }
}

static void one_faster_run_suspends_belief_until_it_is_confirmed_or_forgotten(void **state)
{
    (void)state;
    struct learnt_rates learnt = {0};
    add_runs(&learnt, NONE, SHARED, ENOUGH_RUNS);
    assert_true(learnt_rates_are_doubted(&learnt, NONE, QUIET_AT(6)));
    assert_true(
        learnt_rates_are_doubted(&learnt, NONE, &(struct estimate){.rates = {0, 0, 5, 0, 0, 3}}));
    add_runs(&learnt, NONE, QUIET, 1);
    assert_false(learnt_rate_is_believed(&learnt, NONE, RATE_NOPS));
    struct learnt_rates fluke = learnt;
    add_runs(&fluke, NONE, SHARED, KEPT_RUNS);
    assert_true(believes_all(&fluke, NONE, SHARED));
    add_runs(&learnt, NONE, QUIET, AGREEING_RUNS - 1);
    add_runs(&learnt, NONE, SHARED, 20 * ENOUGH_RUNS);
    assert_true(believes_all(&learnt, NONE, QUIET));
    assert_false(learnt_rates_are_doubted(&learnt, NONE, DISTURBED_AT(3)));
}

static void a_rare_faster_mode_does_not_set_the_standard(void **state)
{
    (void)state;
    struct learnt_rates learnt = {0};
    for (int run = 0; run < ENOUGH_RUNS; run++)
        add_runs(&learnt, NONE, MAPPED_NOPS(run % 4 ? 7.4 : 8), 1);
    assert_near(learnt_rate_in_force(&learnt, NONE, RATE_NOPS), 7.4, 0);
    assert_true(learnt_rate_is_believed(&learnt, NONE, RATE_NOPS));
}

static void remembered_rates_are_believed_at_once(void **state)
{
    (void)state;
    struct learnt_rates learnt = {.has_siblings = true};
    for (int rate = 0; rate < RATE_COUNT; rate++) {
        learnt_rates_recall(&learnt, rate, QUIET[rate]);
        learnt_rates_recall(&learnt, rate, SHARED[rate]);
    }
    assert_true(believes_all(&learnt, NONE, QUIET));
}

static void a_sibling_casts_no_doubt_on_a_mapping(void **state)
{
    (void)state;
    struct learnt_rates learnt = {0};
    assert_false(learnt_rates_are_doubted(&learnt, MAPPED_NOPS(4), QUIET_AT(3.95)));
    assert_false(learnt_rates_are_doubted(&learnt, MAPPED_NOPS(4), DISTURBED_AT(2)));
    add_runs(&learnt, MAPPED_NOPS(4), MAPPED_NOPS(2), ENOUGH_RUNS);
    assert_near(learnt_rate_in_force(&learnt, MAPPED_NOPS(4), RATE_NOPS), 4, 0);
}

static void a_nominal_width_that_the_core_never_reaches_is_corrected(void **state)
{
    (void)state;
    struct learnt_rates learnt = {0};
    const double *mapped = MAPPED_NOPS(8);
    assert_true(learnt_rates_are_doubted(&learnt, mapped, DISTURBED_AT(7.4)));
    add_runs(&learnt, mapped, MAPPED_NOPS(7.4), AGREEING_RUNS);
    assert_near(learnt_rate_in_force(&learnt, mapped, RATE_NOPS), 7.4, 0);
    /* If that was only a light sibling, the mapping comes back. */
    assert_true(learnt_rates_are_doubted(&learnt, mapped, QUIET_AT(7.95)));
    add_runs(&learnt, mapped, MAPPED_NOPS(7.95), AGREEING_RUNS);
    assert_near(learnt_rate_in_force(&learnt, mapped, RATE_NOPS), 8, 0);
}

static void a_rate_counts_only_in_a_streak_of_rounds_with_a_clock(void **state)
{
    (void)state;
    struct best_rates rates = {0};
    for (int i = 0; i < 100; i++) {
        /* Slow chains make the canaries seem fast: now one of them, and now both. */
        struct weather weather = {.canary = i < 50 ? 2 : 1,
                                  .units[UNIT_POWER] = 1,
                                  .add = i % 5 ? 1 : 1.5,
                                  .multiply = i % 10 ? 1 : 1.5};
        struct round round = model_round(1, weather);
        struct conditions conditions = round_conditions(&MODEL_SHAPE, &round);
        best_rates_add(&rates, &conditions);
    }
    assert_near(rates.best[RATE_NOPS], 4, 0.02);
    assert_near(rates.best[UNIT_POWER], 4, 0.02);
    assert_near(rates.best[UNIT_LOADS], 0, 0);
}

/* Delays of 40 to 440 ticks, on a timer that advances by `step`, with a few interruptions. */
static double step_seen(double step, int stray)
{
    uint64_t durations[400];
    for (int i = 0; i < 400; i++)
        durations[i] =
            (uint64_t)(floor((40 + i) / step) * step) + (i % 3 ? 0 : stray) + (i % 50 ? 0 : 100000);
    return timer_step_of(durations, COUNT_OF(durations));
}

static void the_timers_step_is_found(void **state)
{
    (void)state;
    assert_near(step_seen(1, 0), 1, 0);
    assert_near(step_seen(2, 0), 2, 0);
    assert_near(step_seen(26, 0), 26, 0);
    assert_near(step_seen(22.5, 1), 22.5, 2);
    assert_near(step_seen(1000, 0), 1, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_quiet_core_is_believed_after_half_a_second),
        cmocka_unit_test(a_mapped_width_makes_the_units_quick_to_learn),
        cmocka_unit_test(a_steady_sibling_is_not_taken_for_a_narrow_core),
        cmocka_unit_test(a_sibling_that_varies_gives_nothing_to_believe),
        cmocka_unit_test(one_faster_run_suspends_belief_until_it_is_confirmed_or_forgotten),
        cmocka_unit_test(a_rare_faster_mode_does_not_set_the_standard),
        cmocka_unit_test(remembered_rates_are_believed_at_once),
        cmocka_unit_test(a_sibling_casts_no_doubt_on_a_mapping),
        cmocka_unit_test(a_nominal_width_that_the_core_never_reaches_is_corrected),
        cmocka_unit_test(a_rate_counts_only_in_a_streak_of_rounds_with_a_clock),
        cmocka_unit_test(the_timers_step_is_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
