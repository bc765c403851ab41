/* The estimator, on synthetic and recorded streams of rounds. */
#include "base/io.h"
#include "model_core.h"

static const struct weather QUIET = {.ticks_per_cycle = 0.8, .jitter = 0.002};
static const struct weather SIBLING = {
    .ticks_per_cycle = 0.8, .jitter = 0.002, .canary = 2, .once = 2, .twice = 2};

static void assert_holds(struct interval interval, double truth)
{
    if (!(interval.low <= truth && truth <= interval.high))
        fail_msg("%g to %g does not hold %g", interval.low, interval.high, truth);
}

static void assert_trusted(const struct samples *samples, double truth, double tolerance)
{
    struct estimate estimate = estimate_cycles(samples, BY_TIMER);
    assert_int_equal(estimate.doubt, DOUBT_NONE);
    assert_near(estimate.cycles.value, truth, tolerance * truth);
    assert_holds(estimate.cycles, truth);
}

static enum doubt doubt_after(int rounds, struct weather weather)
{
    struct samples samples = {.shape = MODEL_SHAPE};
    model_add(&samples, rounds, 3, weather);
    return estimate_cycles(&samples, BY_TIMER).doubt;
}

static void overhead_and_the_timers_rate_cancel(void **state)
{
    (void)state;
    struct samples samples = {.shape = MODEL_SHAPE};
    model_add(&samples, 16, 3, (struct weather){.ticks_per_cycle = 0.7});
    assert_trusted(&samples, 3, 0.0005);
    assert_near(estimate_cycles(&samples, BY_TIMER).ticks_per_cycle, 0.7, 0.001);
}

static void a_clock_that_moves_between_rounds_changes_nothing(void **state)
{
    (void)state;
    struct samples samples = {.shape = MODEL_SHAPE};
    for (int i = 0; i < 16; i++)
        model_add(&samples, 1, 3, (struct weather){.ticks_per_cycle = 0.6 + 0.05 * i});
    assert_trusted(&samples, 3, 0.001);
}

static void a_few_quiet_rounds_outweigh_thousands_beside_a_sibling(void **state)
{
    (void)state;
    struct samples samples = {.shape = MODEL_SHAPE};
    for (int i = 0; i < 16; i++) {
        model_add(&samples, 300, 3, SIBLING);
        model_add(&samples, 1, 3, QUIET);
    }
    assert_trusted(&samples, 3, 0.005);
}

static void a_steady_sibling_is_noisy_however_repeatable(void **state)
{
    (void)state;
    struct samples samples = {.shape = MODEL_SHAPE};
    model_add(&samples, 1000, 3, SIBLING);
    struct estimate estimate = estimate_cycles(&samples, BY_TIMER);
    assert_int_equal(estimate.doubt, DOUBT_DISTURBED);
    assert_near(estimate.cycles.value, 6, 0.05);
    assert_holds(estimate.cycles, 3);
}

static void a_few_rounds_are_enough_only_if_they_agree_on_a_quiet_core(void **state)
{
    (void)state;
    struct samples noisy = {.shape = MODEL_SHAPE}, uneven = noisy;
    model_add(&noisy, 6, 3, SIBLING);
    model_add(&noisy, 15, 3, QUIET);
    assert_int_equal(estimate_cycles(&noisy, BY_TIMER).doubt, DOUBT_DISTURBED);
    model_add(&noisy, 1, 3, QUIET);
    assert_int_equal(estimate_cycles(&noisy, BY_TIMER).doubt, DOUBT_NONE);
    model_add(&uneven, 7, 3, QUIET);
    model_add(&uneven, 7, 3.08, QUIET);
    assert_int_equal(estimate_cycles(&uneven, BY_TIMER).doubt, DOUBT_DISTURBED);
}

static void each_kind_of_trouble_has_its_doubt(void **state)
{
    (void)state;
    assert_int_equal(doubt_after(10, QUIET), DOUBT_NONE);
    assert_int_equal(doubt_after(9, QUIET), DOUBT_DISTURBED);
    assert_int_equal(doubt_after(99, (struct weather){.canary = 1.06}), DOUBT_DISTURBED);
    /* A slowed clock chain would make a slowed canary look fine. */
    assert_int_equal(doubt_after(99, (struct weather){.canary = 2, .add = 2}), DOUBT_DISTURBED);
    assert_int_equal(doubt_after(99, (struct weather){.multiply = 1.02}), DOUBT_DISTURBED);
    /* The longer loop falls out of a cache, or only the shorter one is slow. */
    assert_int_equal(doubt_after(99, (struct weather){.twice = 1.1}), DOUBT_NOT_LINEAR);
    assert_int_equal(doubt_after(99, (struct weather){.once = 1.2}), DOUBT_NOT_LINEAR);
}

/* NOPs keep their speed beside a sibling that is stalled. */
static void a_slowed_unit_is_noisy_however_repeatable(void **state)
{
    (void)state;
    for (enum unit unit = 0; unit < UNIT_COUNT; unit++) {
        struct samples samples = {.shape = MODEL_SHAPE};
        struct weather weather = {.units = {1, 1, 1, 1, 1}, .once = 1.25, .twice = 1.25};
        weather.units[unit] = 1.25;
        model_add(&samples, 1000, 0.5, weather);
        struct estimate estimate = estimate_cycles(&samples, BY_TIMER);
        assert_int_equal(estimate.doubt, DOUBT_DISTURBED);
        assert_int_equal(estimate.slowest_unit, unit);
        assert_near(estimate.unit_share, 0.8, 0.01);
        assert_holds(estimate.cycles, 0.501);
        model_add(&samples, 16, 0.5, (struct weather){.units = {1.03, 1.03, 1.03, 1.03, 1.03}});
        assert_trusted(&samples, 0.5, 0.005);
    }
}

static void ports_get_less_room_than_the_cache(void **state)
{
    (void)state;
    assert_int_equal(doubt_after(16, (struct weather){.units[UNIT_LOADS] = 0.5}), DOUBT_NONE);
    assert_int_equal(doubt_after(16, (struct weather){.units[UNIT_STORES] = 1.08}), DOUBT_NONE);
    assert_int_equal(doubt_after(99, (struct weather){.units[UNIT_INTEGERS] = 1.08}),
                     DOUBT_DISTURBED);
}

static void rounds_that_all_round_alike_get_a_wider_interval(void **state)
{
    (void)state;
    struct samples samples = {.shape = MODEL_SHAPE};
    struct round round = model_round(3, (struct weather){.add = 1.004, .multiply = 1.004});
    for (int i = 0; i < 16; i++)
        samples_add(&samples, &round);
    assert_holds(estimate_cycles(&samples, BY_TIMER).cycles, 3.003);
}

static void an_unusable_round_blames_no_unit(void **state)
{
    (void)state;
    struct samples samples = {.shape = MODEL_SHAPE};
    samples_add(&samples, &(struct round){0});
    assert_near(estimate_cycles(&samples, BY_TIMER).unit_share, 1, 0.001);
}

static bool seems_throttled(struct weather weather)
{
    struct round round = model_round(0.5, weather);
    return round_is_throttled(&MODEL_SHAPE, &round);
}

static void a_throttle_is_told_from_a_busy_sibling(void **state)
{
    (void)state;
    assert_true(seems_throttled((struct weather){.units[UNIT_POWER] = 1.08}));
    assert_false(seems_throttled((struct weather){.units[UNIT_POWER] = 1.03}));
    assert_false(seems_throttled((struct weather){.units[UNIT_POWER] = 2, .canary = 2}));
    assert_false(seems_throttled((struct weather){.units[UNIT_LOADS] = 2}));
}

static enum doubt chain_beside_sibling(double cycles, uint32_t length, struct weather weather)
{
    struct samples samples = {.shape = MODEL_SHAPE};
    samples.shape.serial_length = length;
    weather.canary = 2;
    model_add(&samples, 32, cycles, weather);
    return estimate_cycles(&samples, BY_TIMER).doubt;
}

static void a_simple_chain_needs_no_quiet_core_if_it_comes_out_whole(void **state)
{
    (void)state;
    assert_int_equal(chain_beside_sibling(3, 1, QUIET), DOUBT_NONE);
    assert_int_equal(chain_beside_sibling(3, 0, QUIET), DOUBT_DISTURBED);
    assert_int_equal(chain_beside_sibling(3.1, 1, QUIET), DOUBT_DISTURBED);
    assert_int_equal(chain_beside_sibling(3, 8, QUIET), DOUBT_DISTURBED); /* folded at rename */
    assert_int_equal(chain_beside_sibling(3, 1, (struct weather){.add = 1.05}), DOUBT_DISTURBED);
}

static void a_snippet_of_varying_cost_is_scattered(void **state)
{
    (void)state;
    struct samples samples = {.shape = MODEL_SHAPE};
    for (int i = 0; i < 64; i++)
        model_add(&samples, 1, i % 2 ? 3 : 3.5, QUIET);
    struct estimate estimate = estimate_cycles(&samples, BY_TIMER);
    assert_int_equal(estimate.doubt, DOUBT_SCATTERED);
    assert_holds(estimate.cycles, 3.01);
    assert_holds(estimate.cycles, 3.49);
    model_add(&samples, 64, 3, QUIET); /* the spell passes */
    assert_trusted(&samples, 3, 0.005);
}

static void interrupts_between_the_canaries_are_trimmed(void **state)
{
    (void)state;
    struct samples samples = {.shape = MODEL_SHAPE};
    model_add(&samples, 14, 3, QUIET);
    model_add(&samples, 2, 3, (struct weather){.ticks_per_cycle = 0.8, .twice = 40});
    model_add(&samples, 2, 3, (struct weather){.ticks_per_cycle = 0.8, .once = 40});
    assert_trusted(&samples, 3, 0.005);
}

static void intervals_hold_the_truth_95_times_in_100(void **state)
{
    (void)state;
    int held = 0;
    for (int run = 0; run < 1000; run++) {
        struct samples samples = {.shape = MODEL_SHAPE};
        model_add(&samples, 24, 3, (struct weather){.jitter = 0.008, .step = 26});
        struct interval cycles = estimate_cycles(&samples, BY_TIMER).cycles;
        held += cycles.low <= 3 && 3 <= cycles.high;
        assert_true(cycles.high - cycles.low < 0.2);
    }
    assert_in_range(held, 950, 1000);
}

static void a_rate_learnt_beside_a_sibling_is_dropped_with_its_samples(void **state)
{
    (void)state;
    struct samples samples = {.shape = MODEL_SHAPE};
    samples.shape.nops_per_cycle = 0.5;
    model_add(&samples, 100, 3, SIBLING);
    assert_near(samples.shape.nops_per_cycle, 2, 0.02);
    model_add(&samples, 20, 3, QUIET);
    assert_near(samples.shape.nops_per_cycle, 4, 0.04);
    assert_trusted(&samples, 3, 0.005);
}

static void counts_are_per_pass_and_never_negative(void **state)
{
    (void)state;
    struct samples samples = {.shape = MODEL_SHAPE};
    for (int i = 0; i < 16; i++) {
        struct round round = model_round(3, QUIET);
        round.counts[0] = 3 * 2400;
        round.counts[1] = -1 - i % 2;
        samples_add(&samples, &round);
    }
    struct estimate counted = estimate_cycles(&samples, 0);
    assert_int_equal(counted.doubt, DOUBT_NONE);
    assert_true(counted.cycles.value == 3);
    struct interval exact = estimate_event(&samples, 0), nothing = estimate_event(&samples, 1);
    assert_true(exact.low == 3 && exact.high == 3);
    assert_true(nothing.value == 0 && nothing.low == 0);
}

static void nonsense_gives_finite_figures(void **state)
{
    (void)state;
    for (int run = 0; run < 200; run++) {
        struct samples samples = {.shape = MODEL_SHAPE, .count = 1 + run % MAX_ROUNDS};
        for (size_t i = 0; run % 10 && i < sizeof samples.rounds; i++)
            ((uint8_t *)samples.rounds)[i] = (uint8_t)(256 * model_random());
        struct estimate estimate = estimate_cycles(&samples, run % 2 ? 0 : BY_TIMER);
        assert_int_not_equal(estimate.doubt, DOUBT_NONE);
        assert_true(isfinite(estimate.cycles.high) && estimate.ticks_per_cycle > 0);
        assert_holds(estimate.cycles, estimate.cycles.value);
    }
}

static struct estimate replay(const char *name)
{
    AUTO_FREE char *text = io_read_text("%s/tests/data/%s.rounds", getenv("UOPD_SOURCE_DIR"), name);
    assert_non_null(text);
    char *at = text;
    while (*at == '#')
        at = strchr(at, '\n') + 1;
    struct samples samples = {.shape = {.nops_per_cycle = 7.4, .multiply_latency = 3}};
    struct shape *shape = &samples.shape;
    uint32_t *sizes[] = {&shape->copies, &shape->trips, &shape->add_trips, &shape->multiply_trips,
                         &shape->canary_trips};
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        *sizes[i] = strtoul(at, &at, 10);
    while (*at) {
        uint64_t ticks[offsetof(struct round, units) / sizeof(uint64_t)];
        for (size_t i = 0; i < COUNT_OF(ticks); i++)
            ticks[i] = strtoull(at, &at, 10);
        struct round round = {0};
        samples_add(&samples, memcpy(&round, ticks, sizeof ticks));
    }
    return estimate_cycles(&samples, BY_TIMER);
}

/* In the last two, the plain median of the rounds is over 2.2. */
static void recorded_streams_are_right_or_noisy(void **state)
{
    (void)state;
    if (ADDS_PER_TRIP != 96) { // NOLINT(misc-redundant-expression): differs by architecture
        print_message("the recordings are of the x86-64 probes, whose trips are shorter\n");
        skip();
    }
    struct estimate quiet = replay("zen5-quiet"), mixed = replay("zen5-mixed");
    assert_int_equal(quiet.doubt, DOUBT_NONE);
    assert_near(quiet.cycles.value, 1.5, 0.045);
    assert_int_equal(mixed.doubt, DOUBT_NONE);
    assert_near(mixed.cycles.value, 1.5, 0.045);
    assert_int_equal(replay("zen5-busy").doubt, DOUBT_DISTURBED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(overhead_and_the_timers_rate_cancel),
        cmocka_unit_test(a_clock_that_moves_between_rounds_changes_nothing),
        cmocka_unit_test(a_few_quiet_rounds_outweigh_thousands_beside_a_sibling),
        cmocka_unit_test(a_steady_sibling_is_noisy_however_repeatable),
        cmocka_unit_test(a_few_rounds_are_enough_only_if_they_agree_on_a_quiet_core),
        cmocka_unit_test(each_kind_of_trouble_has_its_doubt),
        cmocka_unit_test(a_slowed_unit_is_noisy_however_repeatable),
        cmocka_unit_test(ports_get_less_room_than_the_cache),
        cmocka_unit_test(rounds_that_all_round_alike_get_a_wider_interval),
        cmocka_unit_test(an_unusable_round_blames_no_unit),
        cmocka_unit_test(a_throttle_is_told_from_a_busy_sibling),
        cmocka_unit_test(a_simple_chain_needs_no_quiet_core_if_it_comes_out_whole),
        cmocka_unit_test(a_snippet_of_varying_cost_is_scattered),
        cmocka_unit_test(interrupts_between_the_canaries_are_trimmed),
        cmocka_unit_test(intervals_hold_the_truth_95_times_in_100),
        cmocka_unit_test(a_rate_learnt_beside_a_sibling_is_dropped_with_its_samples),
        cmocka_unit_test(counts_are_per_pass_and_never_negative),
        cmocka_unit_test(nonsense_gives_finite_figures),
        cmocka_unit_test(recorded_streams_are_right_or_noisy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
