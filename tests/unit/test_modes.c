/* Typical figures and modes, from lists of figures. */
#include "helpers.h"
#include "measure/modes.h"

static void assert_mode(struct mode mode, double cycles, double share, const char *cause)
{
    assert_near(mode.cycles, cycles, 1e-9);
    assert_near(mode.share, share, 1e-9);
    assert_string_equal(mode.cause, cause);
}

static void figures_that_agree_have_no_modes(void **state)
{
    (void)state;
    const double cycles[] = {2.03, 2, 2.01};
    struct mode modes[MAX_MODES];
    assert_int_equal(modes_find(modes, cycles, 3, 1, "alignment"), 0);
    assert_int_equal(modes_typical(cycles, 3), 2);
    assert_int_equal(modes_typical(cycles, 1), 0);
}

static void the_largest_group_is_typical_though_it_lacks_the_median(void **state)
{
    (void)state;
    const double cycles[] = {3, 1.01, 2, 1, 3.02, 1.02, 4, 2.01};
    struct mode modes[MAX_MODES];
    assert_int_equal(modes_typical(cycles, 8), 1);
    assert_int_equal(modes_find(modes, cycles, 8, 1, "alignment"), 4);
    assert_mode(modes[0], 1.01, 3.0 / 8, "alignment");
    assert_mode(modes[3], 4, 1.0 / 8, "alignment");
}

static void among_equal_groups_the_middle_one_is_typical(void **state)
{
    (void)state;
    assert_int_equal(modes_typical((double[]){3, 1, 2}, 3), 2);
    assert_int_equal(modes_typical((double[]){2, 1}, 2), 1);
}

static void stray_figures_are_no_mode(void **state)
{
    (void)state;
    const double cycles[] = {1, 1, 1, 9, 1.5, 1.5};
    struct mode modes[MAX_MODES];
    assert_int_equal(modes_find(modes, cycles, 6, 2, "cache_placement"), 2);
    assert_mode(modes[1], 1.5, 0.4, "cache_placement");
    assert_int_equal(modes_find(modes, cycles, 6, 3, "cache_placement"), 0);
}

static void the_list_has_a_limit(void **state)
{
    (void)state;
    double cycles[MAX_MODE_FIGURES];
    for (unsigned i = 0; i < MAX_MODE_FIGURES; i++)
        cycles[i] = pow(1.2, i);
    struct mode modes[MAX_MODES];
    assert_int_equal(modes_find(modes, cycles, MAX_MODE_FIGURES, 1, "alignment"), MAX_MODES);
}

static void a_second_cause_divides_the_typical_share(void **state)
{
    (void)state;
    const struct mode outer[] = {{1, 0.8, "alignment"}, {2, 0.2, "alignment"}};
    struct mode modes[MAX_MODES] = {{1, 0.75, "cache_placement"}, {1.5, 0.25, "cache_placement"}};
    assert_int_equal(modes_nest(modes, 2, outer, 0), 2);
    assert_int_equal(modes_nest(modes, 2, outer, 2), 3);
    assert_mode(modes[0], 1, 0.6, "cache_placement");
    assert_mode(modes[1], 1.5, 0.2, "cache_placement");
    assert_mode(modes[2], 2, 0.2, "alignment");
    assert_int_equal(modes_nest(modes, 0, outer, 2), 2);
    assert_mode(modes[0], 1, 0.8, "alignment");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(figures_that_agree_have_no_modes),
        cmocka_unit_test(the_largest_group_is_typical_though_it_lacks_the_median),
        cmocka_unit_test(among_equal_groups_the_middle_one_is_typical),
        cmocka_unit_test(stray_figures_are_no_mode),
        cmocka_unit_test(the_list_has_a_limit),
        cmocka_unit_test(a_second_cause_divides_the_typical_share),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
