/* The estimator on code whose time varies: with its place in the cache, or by itself. */
#include "measure/pool.h"
#include "model_core.h"

static const struct weather QUIET = {.jitter = 0.002};

static struct samples with_placements(int fast, int slow)
{
    struct samples samples = {.shape = MODEL_SHAPE};
    samples.shape.has_placements = true;
    model_add(&samples, slow, 1.13, QUIET);
    model_add(&samples, fast, 0.67, QUIET);
    return samples;
}

static void the_typical_placement_gives_the_figure_and_others_are_modes(void **state)
{
    (void)state;
    struct samples samples = with_placements(20, 12);
    struct estimate estimate = estimate_cycles(&samples, BY_TIMER);
    assert_int_equal(estimate.doubt, DOUBT_NONE);
    assert_near(estimate.cycles.value, 0.67, 0.005);
    struct mode modes[MAX_MODES];
    assert_int_equal(estimate_modes(&samples, estimate.cycles.value, modes), 2);
    assert_near(modes[0].share, 20.0 / 32, 0.001);
    assert_near(modes[1].cycles, 1.13, 0.01);
    assert_string_equal(modes[1].cause, "cache_placement");
}

static void a_placement_is_typical_only_with_enough_rounds(void **state)
{
    (void)state;
    struct samples samples = with_placements(14, 10);
    assert_int_equal(estimate_cycles(&samples, BY_TIMER).doubt, DOUBT_SCATTERED);
}

static void interrupted_rounds_are_no_mode(void **state)
{
    (void)state;
    struct samples samples = with_placements(20, 0);
    model_add(&samples, 4, 0.67, (struct weather){.twice = 1.3});
    struct mode modes[MAX_MODES];
    double typical = estimate_cycles(&samples, BY_TIMER).cycles.value;
    assert_near(typical, 0.67, 0.005);
    assert_int_equal(estimate_modes(&samples, typical, modes), 0);
}

/* As a runner does, on code that takes 7 cycles in three rounds of ten, and otherwise 2. */
static struct estimate pool_until_trusted(double interrupted_share)
{
    struct samples samples = {.shape = MODEL_SHAPE};
    struct pool pool = {0};
    for (int i = 0; i < 100000; i++) {
        struct weather weather = {.twice = model_random() < interrupted_share ? 300 : 1};
        struct round round = model_round(model_random() < 0.3 ? 7 : 2, weather);
        if (!pool_add(&pool, samples.shape.pooled_rounds, &round))
            continue;
        samples_add(&samples, &round);
        if (samples.count < 2 * ENOUGH_CLEAN_ROUNDS)
            continue;
        if (estimate_cycles(&samples, BY_TIMER).doubt == DOUBT_NONE &&
            samples.shape.pooled_rounds > 1)
            break;
        pool_double(&pool, &samples);
    }
    return estimate_cycles(&samples, BY_TIMER);
}

static void pooled_rounds_give_the_mean_without_interruptions(void **state)
{
    (void)state;
    for (int percent = 0; percent <= 5; percent += 5) {
        struct estimate estimate = pool_until_trusted(percent / 100.0);
        assert_int_equal(estimate.doubt, DOUBT_NONE);
        assert_near(estimate.cycles.value, 3.5, 0.15);
    }
}

static void doubling_a_pool_drops_disturbed_rounds(void **state)
{
    (void)state;
    struct samples samples = {.shape = MODEL_SHAPE};
    struct pool pool = {0};
    for (int i = 0; i < 16; i++) {
        model_add(&samples, 1, 2, QUIET);
        model_add(&samples, 1, 6, (struct weather){.canary = 2});
        model_add(&samples, 1, 4, QUIET);
    }
    pool_double(&pool, &samples);
    assert_int_equal(samples.count, 16);
    assert_int_equal(samples.shape.pooled_rounds, 2);
    assert_near(estimate_cycles(&samples, BY_TIMER).cycles.value, 3, 0.02);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_typical_placement_gives_the_figure_and_others_are_modes),
        cmocka_unit_test(a_placement_is_typical_only_with_enough_rounds),
        cmocka_unit_test(interrupted_rounds_are_no_mode),
        cmocka_unit_test(pooled_rounds_give_the_mean_without_interruptions),
        cmocka_unit_test(doubling_a_pool_drops_disturbed_rounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
