/* Which figures of a measurement are flagged against its prediction, and what is said of them. */
#include "helpers.h"
#include "views/difference.h"
#include "views/prediction_view.h"

#define LIMIT "likely limit is a port."

static json_t *figure(double value, double low, double high)
{
    return json_pack("{sf sf sf}", "value", value, "low", low, "high", high);
}

static json_t *prediction_of(double cycles)
{
    return json_pack("{so s{ss}}", "cycles", prediction_figure(cycles), "limit", "sentence",
                     "The " LIMIT);
}

/* Takes both over. */
static json_t *judge(const char *quality, json_t *cycles, json_t *prediction)
{
    json_t *measurement = json_pack("{ss so}", "quality", quality, "cycles", cycles);
    difference_attach(measurement, prediction);
    json_decref(prediction);
    return measurement;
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
        AUTO_JSON json_t *result =
            judge("trusted", figure(cases[i].value, cases[i].low, cases[i].high),
                  prediction_of(cases[i].predicted));
        assert_int_equal(is_flagged(result, 0), cases[i].flagged);
        assert_ptr_equal(explained(result), json_boolean(!cases[i].flagged));
    }
}

static void only_the_port_that_differs_is_flagged(void **state)
{
    (void)state;
    AUTO_JSON json_t *measurement =
        json_pack("{ss so so s{so so sn so}}", "quality", "trusted", "cycles", figure(3, 3, 3),
                  "uops", figure(2, 2, 2), "resources", "P0", figure(0.14, 0.14, 0.14), "P1",
                  figure(1, 1, 1), "Uncounted", "Unmodelled", figure(1, 1, 1));
    AUTO_JSON json_t *prediction = prediction_of(3);
    json_object_update_new(prediction, json_pack("{so s{so so so sn}}", "uops",
                                                 prediction_figure(2), "resources", "P0",
                                                 prediction_figure(0), "P1", prediction_figure(0.5),
                                                 "Uncounted", prediction_figure(1), "Unmodelled"));
    difference_attach(measurement, prediction);
    assert_int_equal(json_array_size(json_object_get(measurement, "differences")), 4);
    for (size_t i = 0; i < 4; i++)
        assert_int_equal(is_flagged(measurement, i), i == 3);
    assert_string_equal(sentence(measurement), "The " LIMIT);
}

static void a_model_that_misses_is_said_to(void **state)
{
    (void)state;
    AUTO_JSON json_t *result = judge("trusted", figure(6, 5.9, 6.1), prediction_of(13));
    assert_string_equal(sentence(result),
                        "The model does not explain the measurement: the code is faster, at 6.00 "
                        "cycles against 13.00. In the model, the " LIMIT);
}

static void slow_code_that_loads_and_stores_gets_a_hint(void **state)
{
    (void)state;
    for (int aliasing = 0; aliasing < 2; aliasing++) {
        json_t *prediction = prediction_of(1);
        json_object_update_new(prediction,
                               json_pack("{s[{sb sb}] s{sb}}", "listing", "may_load", true,
                                         "may_store", true, "model", "aliasing", aliasing));
        AUTO_JSON json_t *result = judge("trusted", figure(6, 6, 6), prediction);
        assert_contains(sentence(result), "the code is slower");
        assert_int_equal(strstr(sentence(result), "predict with `aliasing`") != NULL, !aliasing);
    }
}

static void noise_and_absent_cycles_are_no_verdict_on_the_model(void **state)
{
    (void)state;
    AUTO_JSON json_t *noisy = judge("noisy", figure(6, 5, 7), prediction_of(13));
    assert_true(json_is_null(explained(noisy)));
    assert_contains(sentence(noisy), "noisy");
    AUTO_JSON json_t *absent = judge("trusted", json_null(), prediction_of(13));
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
        AUTO_JSON json_t *result =
            json_pack("{ss so sb}", "quality", "trusted", "cycles", figure(5, 5, 5), "upper_bound",
                      cases[i].measured_is_bound);
        AUTO_JSON json_t *prediction = prediction_of(cases[i].predicted);
        json_object_set_new(prediction, "upper_bound", json_boolean(cases[i].predicted_is_bound));
        difference_attach(result, prediction);
        assert_int_equal(is_flagged(result, 0), cases[i].flagged);
        assert_ptr_equal(explained(result), cases[i].flagged ? json_false() : json_null());
    }
}

static void latencies_are_matched_by_their_operands(void **state)
{
    (void)state;
    AUTO_JSON json_t *result = json_pack("{s[{ss ss so}]}", "latencies", "from", "op2", "to", "op1",
                                         "cycles", figure(3, 3, 3));
    AUTO_JSON json_t *prediction =
        json_pack("{s[{ss ss so} {ss ss so}]}", "latencies", "from", "op1", "to", "op1", "cycles",
                  prediction_figure(9), "from", "op2", "to", "op1", "cycles", prediction_figure(3));
    difference_attach(result, prediction);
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
