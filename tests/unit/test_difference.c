/* Which figures of a measurement are flagged against its prediction, and what is said of them. */
#include "helpers.h"
#include "views/difference_view.h"

#define LIMIT "likely limit is a port."
#define FIGURES(...)                                                                           \
    {                                                                                          \
        (struct named_figure[]){__VA_ARGS__}, COUNT_OF(((struct named_figure[]){__VA_ARGS__})) \
    }

static struct named_figure exact(enum figure_group group, char *name, double value)
{
    return (struct named_figure){group, name, {value, value, value}, false};
}

static struct named_figure cycles(double value)
{
    return exact(GROUP_CYCLES, "cycles", value);
}

static json_t *judge(bool is_trusted, struct named_figure measured, struct named_figure predicted)
{
    return difference_view(&(struct difference_input){
        {&measured, 1}, {&predicted, 1}, is_trusted, false, "The " LIMIT});
}

static bool is_flagged(const json_t *measurement, size_t place)
{
    const json_t *difference = json_array_get(json_object_get(measurement, "differences"), place);
    assert_non_null(difference);
    return json_is_true(json_object_get(difference, "flagged"));
}

static const json_t *explained(const json_t *measurement)
{
    return json_object_get(json_object_get(measurement, "explanation"), "explained");
}

static const char *sentence(const json_t *measurement)
{
    return json_text(json_object_get(measurement, "explanation"), "sentence", "");
}

static void cycles_are_flagged_only_past_the_interval_and_the_tolerance(void **state)
{
    (void)state;
    static const struct {
        double value, low, high, predicted;
        bool flagged;
    } cases[] = {
        {10, 9.5, 12, 10, false},        {10, 9.5, 12, 12.99, false},
        {10, 9.5, 12, 13.01, true},      {10, 9.5, 12, 8.51, false},
        {10, 9.5, 12, 8.49, true},       {0.25, 0.25, 0.25, 0.21, false},
        {0.25, 0.25, 0.25, 0.167, true}, {0.25, 0.2, 0.3, 0.167, false},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct named_figure measured = cycles(0);
        measured.interval = (struct interval){cases[i].value, cases[i].low, cases[i].high};
        AUTO_JSON json_t *result = judge(true, measured, cycles(cases[i].predicted));
        assert_int_equal(is_flagged(result, 0), cases[i].flagged);
        assert_ptr_equal(explained(result), json_boolean(!cases[i].flagged));
    }
}

static void only_the_port_that_differs_is_flagged(void **state)
{
    (void)state;
    AUTO_JSON json_t *measurement = difference_view(&(struct difference_input){
        FIGURES(cycles(3), exact(GROUP_UOPS, "uops", 2), exact(GROUP_RESOURCE, "P0", 0.14),
                exact(GROUP_RESOURCE, "P1", 1), exact(GROUP_RESOURCE, "Unmodelled", 1)),
        FIGURES(cycles(3), exact(GROUP_UOPS, "uops", 2), exact(GROUP_RESOURCE, "P0", 0),
                exact(GROUP_RESOURCE, "P1", 0.5), exact(GROUP_RESOURCE, "Uncounted", 1),
                exact(GROUP_RESOURCE, "Unmodelled", NAN)),
        true, false, "The " LIMIT});
    assert_int_equal(json_array_size(json_object_get(measurement, "differences")), 4);
    for (size_t i = 0; i < 4; i++)
        assert_int_equal(is_flagged(measurement, i), i == 3);
    assert_string_equal(sentence(measurement), "The " LIMIT);
}

static void a_model_that_misses_is_said_to(void **state)
{
    (void)state;
    AUTO_JSON json_t *result = judge(true, cycles(6), cycles(13));
    assert_string_equal(sentence(result),
                        "The model does not explain the measurement: the code is faster, at 6.00 "
                        "cycles against 13.00. In the model, the " LIMIT);
}

static void slow_code_that_loads_and_stores_gets_a_hint(void **state)
{
    (void)state;
    for (int aliasing = 0; aliasing < 2; aliasing++) {
        AUTO_JSON json_t *result = difference_view(&(struct difference_input){
            FIGURES(cycles(6)), FIGURES(cycles(1)), true, !aliasing, "The " LIMIT});
        assert_contains(sentence(result), "the code is slower");
        assert_int_equal(strstr(sentence(result), "predict with `aliasing`") != NULL, !aliasing);
    }
}

static void noise_and_absent_cycles_are_no_verdict_on_the_model(void **state)
{
    (void)state;
    AUTO_JSON json_t *noisy = judge(false, cycles(6), cycles(13));
    assert_true(json_is_null(explained(noisy)));
    assert_contains(sentence(noisy), "noisy");
    AUTO_JSON json_t *absent = judge(true, exact(GROUP_UOPS, "uops", 1), cycles(13));
    assert_true(json_is_null(explained(absent)));
}

static void an_upper_bound_shows_only_that_the_other_side_is_too_high(void **state)
{
    (void)state;
    static const struct {
        bool measured_is_bound, predicted_is_bound;
        unsigned char predicted;
        bool flagged;
    } cases[] = {{true, false, 2, false}, {true, false, 9, true}, {false, true, 2, true},
                 {false, true, 9, false}, {true, true, 2, false}, {true, true, 9, false}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct named_figure measured = cycles(5), predicted = cycles(cases[i].predicted);
        measured.is_bound = cases[i].measured_is_bound;
        predicted.is_bound = cases[i].predicted_is_bound;
        AUTO_JSON json_t *result = judge(true, measured, predicted);
        assert_int_equal(is_flagged(result, 0), cases[i].flagged);
        assert_ptr_equal(explained(result), cases[i].flagged ? json_false() : json_null());
    }
}

static void latencies_are_matched_by_their_operands(void **state)
{
    (void)state;
    AUTO_JSON json_t *result = difference_view(
        &(struct difference_input){FIGURES(exact(GROUP_LATENCY, "latency op2 -> op1", 3)),
                                   FIGURES(exact(GROUP_LATENCY, "latency op2 -> op1", 3),
                                           exact(GROUP_LATENCY, "latency op1 -> op1", 9)),
                                   true, false, "The " LIMIT});
    assert_false(is_flagged(result, 0));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cycles_are_flagged_only_past_the_interval_and_the_tolerance),
        cmocka_unit_test(only_the_port_that_differs_is_flagged),
        cmocka_unit_test(an_upper_bound_shows_only_that_the_other_side_is_too_high),
        cmocka_unit_test(latencies_are_matched_by_their_operands),
        cmocka_unit_test(a_model_that_misses_is_said_to),
        cmocka_unit_test(slow_code_that_loads_and_stores_gets_a_hint),
        cmocka_unit_test(noise_and_absent_cycles_are_no_verdict_on_the_model),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
