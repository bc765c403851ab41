/* The bytes that each kind of fill gives. */
#include <math.h>

#include "helpers.h"
#include "request/state_fields.h"

enum {
    ADDRESS = 0x20000,
    SIZE = 65536,
};

#define AUTO_REQUESTED_STATE __attribute__((cleanup(requested_state_free)))

static struct requested_state filled_with(const char *fill)
{
    struct requested_state requested = {0};
    struct error error;
    AUTO_JSON json_t *regions = json_pack("[{si si so}]", "address", ADDRESS, "size", SIZE, "fill",
                                          json_loads(fill, JSON_DECODE_ANY, NULL));
    assert_true(state_fields_read_memory(regions, &requested, &error));
    return requested;
}

static void read_fill(const char *fill, void *out)
{
    AUTO_REQUESTED_STATE struct requested_state requested = filled_with(fill);
    requested_region_read(requested.regions, 0, out, SIZE);
}

static void any_part_is_as_in_the_whole(void **state)
{
    (void)state;
    static const char *const fills[] = {"\"random\"",          "{\"i16\": \"-3..900\"}",
                                        "{\"f64\": \"1..2\"}", "{\"f32\": \"random\"}",
                                        "\"0x010203\"",        "\"chain\""};
    for (size_t i = 0; i < COUNT_OF(fills); i++) {
        AUTO_REQUESTED_STATE struct requested_state requested = filled_with(fills[i]);
        uint8_t whole[256], part[64];
        requested_region_read(requested.regions, 0, whole, sizeof whole);
        for (size_t offset = 0; offset < 100; offset++) {
            requested_region_read(requested.regions, offset, part, offset % 41);
            assert_memory_equal(part, whole + offset, offset % 41);
        }
    }
}

static void integers_are_uniform_and_reach_both_bounds(void **state)
{
    (void)state;
    int8_t lanes[SIZE];
    unsigned counts[8] = {0};
    read_fill("{\"i8\": \"-3..4\"}", lanes);
    for (size_t i = 0; i < SIZE; i++) {
        assert_in_range(lanes[i] + 3, 0, 7);
        counts[lanes[i] + 3]++;
    }
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        assert_in_range(counts[i], SIZE / 8 - 400, SIZE / 8 + 400);
}

static void floats_are_uniform_even_in_the_widest_range(void **state)
{
    (void)state;
    double lanes[SIZE / sizeof(double)];
    unsigned counts[4] = {0};
    read_fill("{\"f64\": \"-1.6e308..1.6e308\"}", lanes);
    for (size_t i = 0; i < COUNT_OF(lanes); i++) {
        assert_true(fabs(lanes[i]) < 1.6e308);
        counts[(int)(lanes[i] / 0.8e308 + 2)]++;
    }
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        assert_in_range(counts[i], 2048 - 200, 2048 + 200);
}

static void draws_and_seeds_are_independent(void **state)
{
    (void)state;
    uint64_t words[9][512];
    for (unsigned i = 0; i < COUNT_OF(words); i++) {
        struct random_fill fill = {.lane_bytes = 8, .span = UINT64_MAX, .seed = i / 3};
        random_fill_write(&fill, i % 3, 0, (uint8_t *)words[i], sizeof words[i]);
        for (unsigned earlier = 0; earlier < i; earlier++) {
            unsigned differing = 0;
            for (size_t j = 0; j < COUNT_OF(words[i]); j++)
                differing += __builtin_popcountll(words[i][j] ^ words[earlier][j]);
            assert_in_range(differing, 16384 - 500, 16384 + 500);
        }
    }
}

static void each_line_of_a_chain_points_to_a_line(void **state)
{
    (void)state;
    uint64_t words[SIZE / sizeof(uint64_t)];
    read_fill("\"chain\"", words);
    for (size_t i = 0; i < COUNT_OF(words); i += CHAIN_STRIDE / sizeof *words) {
        assert_in_range(words[i], ADDRESS, ADDRESS + SIZE - CHAIN_STRIDE);
        assert_int_equal(words[i] % CHAIN_STRIDE, 0);
    }
}

static void a_file_repeats(void **state)
{
    (void)state;
    struct requested_region region = {ADDRESS, SIZE,
                                      .file = {.bytes = (uint8_t *)"abc", .size = 3}};
    char part[8] = "";
    requested_region_read(&region, 4, part, sizeof part - 1);
    assert_string_equal(part, "bcabcab");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_part_is_as_in_the_whole),
        cmocka_unit_test(integers_are_uniform_and_reach_both_bounds),
        cmocka_unit_test(floats_are_uniform_even_in_the_widest_range),
        cmocka_unit_test(draws_and_seeds_are_independent),
        cmocka_unit_test(each_line_of_a_chain_points_to_a_line),
        cmocka_unit_test(a_file_repeats),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
