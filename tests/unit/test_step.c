/* The step finder of `uop probe`, on modelled and recorded curves. */
#include "base/io.h"
#include "learn/step.h"
#include "model_core.h"

struct queue_model {
    unsigned first_stall; /* the fewest fillers that cost the whole step; 0 for no step */
    unsigned ramp;        /* fillers over which it rises */
    double rise, cycles_a_filler;
    double jitter;
    unsigned halved_readings; /* so many come first, from beside a sibling */
    unsigned lucky_fillers;   /* their first reading shows no stall */
};

static double model_cycles(const struct queue_model *model, unsigned fillers, bool halved)
{
    double first_stall = model->first_stall / (halved ? 2.0 : 1.0);
    double share = fmin(1, fmax(0, 1 - (first_stall - fillers) / (model->ramp + 1)));
    double cycles = 330 + model->cycles_a_filler * fillers + model->rise * share;
    return cycles * (1 + model->jitter * (model_random() - model_random()));
}

static bool trace(struct queue_model model, struct step *step)
{
    struct curve curve = {0};
    unsigned readings = 0;
    for (unsigned fillers; (fillers = curve_next(&curve)); readings++) {
        double cycles = model_cycles(&model, fillers, readings < model.halved_readings);
        if (fillers == model.lucky_fillers) {
            cycles -= model.rise;
            model.lucky_fillers = 0;
        }
        curve_add(&curve, fillers, cycles);
        assert_true(readings < MAX_CURVE_POINTS * CONFIRMING_READINGS);
    }
    return curve_step(&curve, step);
}

static unsigned top_of(struct queue_model model)
{
    struct step step;
    assert_true(trace(model, &step));
    return step.top;
}

static void a_sharp_step_is_found_exactly_wherever_it_is(void **state)
{
    (void)state;
    for (unsigned stall = 12; stall <= 250; stall++)
        assert_int_equal(top_of((struct queue_model){stall, 0, 220, 0.5, .jitter = 0.005}), stall);
    /* As Skylake's stores, which leave at one a cycle. */
    assert_int_equal(top_of((struct queue_model){57, 0, 230, 1, .jitter = 0.01}), 57);
}

static void a_ramp_is_followed_to_its_top(void **state)
{
    (void)state;
    for (unsigned stall = 40; stall <= 900; stall += 3)
        assert_near(top_of((struct queue_model){stall, 12, 230, 0.15, .jitter = 0.01}), stall, 1);
    assert_near(top_of((struct queue_model){223, 12, 230, 0.25, .jitter = 0.01}), 223, 1);
}

static void a_sibling_that_leaves_does_not_halve_the_answer(void **state)
{
    (void)state;
    for (unsigned readings = 1; readings < 35; readings++)
        assert_int_equal(top_of((struct queue_model){73, 0, 250, 0.5, .halved_readings = readings}),
                         73);
}

static void one_fast_reading_does_not_move_the_step(void **state)
{
    (void)state;
    assert_int_equal(top_of((struct queue_model){73, 0, 250, 0.5, .lucky_fillers = 95}), 73);
    assert_int_equal(top_of((struct queue_model){73, 0, 250, 0.5, .lucky_fillers = 405}), 73);
}

static void no_step_is_made_of_a_slope_a_bump_or_noise(void **state)
{
    (void)state;
    struct step step;
    assert_false(trace((struct queue_model){0}, &step));
    assert_false(trace((struct queue_model){.cycles_a_filler = 2}, &step));
    assert_false(trace((struct queue_model){200, 0, 30, .cycles_a_filler = 0.25}, &step));
    assert_false(trace((struct queue_model){300, 120, 250, .cycles_a_filler = 0.25}, &step));
    assert_false(trace((struct queue_model){2000, 0, 250, .cycles_a_filler = 0.25}, &step));
    for (int run = 0; run < 200; run++)
        assert_false(trace((struct queue_model){.cycles_a_filler = 0.25, .jitter = 0.1}, &step));
    assert_false(curve_step(&(struct curve){0}, &step));
}

static bool replay(const char *name, unsigned repeats, struct step *step)
{
    AUTO_FREE char *text = io_read_text("%s/tests/data/%s.curve", getenv("UOPD_SOURCE_DIR"), name);
    assert_non_null(text);
    struct curve curve = {0};
    for (char *at = strchr(text, '\n'); *at;) {
        unsigned fillers = strtoul(at, &at, 10);
        double cycles = strtod(at, &at);
        for (unsigned i = 0; i < repeats; i++)
            curve_add(&curve, fillers, cycles);
    }
    return curve_step(&curve, step);
}

static void recorded_curves_give_the_published_sizes(void **state)
{
    (void)state;
    struct step step;
    assert_true(replay("zen5-store-queue", CONFIRMING_READINGS, &step));
    assert_int_equal(step.foot, 104);
    assert_int_equal(step.top, 105);
    assert_true(replay("zen5-reorder-buffer", CONFIRMING_READINGS, &step));
    assert_near(step.top, 448, 0.02 * 448);
    assert_false(replay("zen5-store-queue", 1, &step));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sharp_step_is_found_exactly_wherever_it_is),
        cmocka_unit_test(a_ramp_is_followed_to_its_top),
        cmocka_unit_test(a_sibling_that_leaves_does_not_halve_the_answer),
        cmocka_unit_test(one_fast_reading_does_not_move_the_step),
        cmocka_unit_test(no_step_is_made_of_a_slope_a_bump_or_noise),
        cmocka_unit_test(recorded_curves_give_the_published_sizes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
