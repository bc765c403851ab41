/* The probe, on a modelled core that knows its snippets only as lists of instructions. */
#include <math.h>

#include "helpers.h"
#include "learn/probe.h"

enum {
    ROOT_CYCLES = 18,
    ROOTS = 16,
};

struct core {
    int sizes[PART_COUNT];
    unsigned busy_every;      /* so many measurements; a busy sibling halves everything */
    unsigned shrunk_controls; /* so many meet a sibling that goes unnoticed */
    unsigned stop_after, measurements;
};

static const struct core SKYLAKE = {.sizes = {4, 224, 72, 56}};

static double time_fillers(const struct core *core, const char *text, double share)
{
    const char *repeat = strstr(text, ".endr\n") + strlen(".endr\n.rept ");
    double fillers = 2 * strtod(repeat, NULL) + !strstr(repeat, ".endr\n\n");
    double loads = strstr(text, "mov ecx, [") ? fillers : 0;
    double stores = strstr(text, "mov [") ? fillers : 0;
    const int *sizes = core->sizes;
    /* The roots of the first chain that must retire before the second chain gets in. */
    double awaited = fmin(ROOTS, fmax(0, ROOTS + fillers + 1 - sizes[PART_REORDER_BUFFER] * share));
    if (loads > sizes[PART_LOAD_QUEUE] * share || stores > sizes[PART_STORE_QUEUE] * share)
        awaited = ROOTS;
    double entry = fmax((ROOTS + fillers) / sizes[PART_WIDTH], fmax(loads / 2, stores));
    double beyond = fmax(0, fillers - sizes[PART_REORDER_BUFFER]) / sizes[PART_WIDTH];
    return fmax(entry, awaited * ROOT_CYCLES + beyond) + ROOTS * ROOT_CYCLES + 10;
}

static enum probe_timing time_on_core(void *context, const char *text, unsigned unroll,
                                      double *cycles)
{
    struct core *core = context;
    if (++core->measurements == core->stop_after)
        return TIMING_STOPPED;
    bool is_busy = core->busy_every && core->measurements % core->busy_every == 0;
    double share = is_busy ? 0.5 : 1, instructions = 1;
    if (strstr(text, "lea ") && core->shrunk_controls && core->shrunk_controls--)
        share = 0.25;
    for (const char *at = text; *at; at++)
        instructions += *at == ';';
    *cycles = unroll ? time_fillers(core, text, share)
                     : instructions / (0.99 * core->sizes[PART_WIDTH] * share);
    return is_busy ? TIMING_DISTURBED : TIMING_QUIET;
}

static struct part_result probe(struct core core, enum part part)
{
    struct part_result result;
    assert_true(probe_part(&(struct probe_timer){time_on_core, &core}, part, &result));
    return result;
}

static void a_modelled_core_is_found_exactly(void **state)
{
    (void)state;
    struct core cores[] = {SKYLAKE, {.sizes = {6, 512, 192, 112}}, {.sizes = {2, 64, 20, 16}}};
    for (size_t i = 0; i < 2 * COUNT_OF(cores); i++) {
        struct core core = cores[i / 2];
        core.busy_every = 5 * (i % 2);
        for (enum part part = 0; part < PART_COUNT; part++) {
            struct part_result result = probe(core, part);
            assert_int_equal(result.verdict, PART_FOUND);
            assert_int_equal(result.size, core.sizes[part]);
            assert_in_range(result.size, result.low, result.high);
        }
    }
}

static void the_reorder_buffer_is_not_passed_off_as_a_larger_queue(void **state)
{
    (void)state;
    struct core core = SKYLAKE;
    core.sizes[PART_LOAD_QUEUE] = 1000;
    assert_int_equal(probe(core, PART_LOAD_QUEUE).verdict, PART_HIDDEN);
}

static void one_slow_control_does_not_discard_a_step(void **state)
{
    (void)state;
    struct core core = SKYLAKE;
    core.shrunk_controls = 3;
    assert_int_equal(probe(core, PART_LOAD_QUEUE).verdict, PART_FOUND);
}

static void a_curve_without_a_step_gives_no_figure(void **state)
{
    (void)state;
    struct core core = SKYLAKE;
    core.sizes[PART_REORDER_BUFFER] = 5000;
    assert_int_equal(probe(core, PART_REORDER_BUFFER).verdict, PART_NO_STEP);
}

static void a_core_that_is_never_quiet_gives_no_halves(void **state)
{
    (void)state;
    struct core core = SKYLAKE;
    core.busy_every = 1;
    for (enum part part = 0; part < PART_COUNT; part++)
        assert_int_equal(probe(core, part).verdict, PART_SELDOM_QUIET);
}

static void a_timer_that_stops_ends_the_probe_at_once(void **state)
{
    (void)state;
    struct core core = SKYLAKE;
    core.stop_after = 7;
    struct part_result result;
    assert_false(probe_part(&(struct probe_timer){time_on_core, &core}, PART_LOAD_QUEUE, &result));
    assert_int_equal(core.measurements, 7);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_modelled_core_is_found_exactly),
        cmocka_unit_test(the_reorder_buffer_is_not_passed_off_as_a_larger_queue),
        cmocka_unit_test(one_slow_control_does_not_discard_a_step),
        cmocka_unit_test(a_curve_without_a_step_gives_no_figure),
        cmocka_unit_test(a_core_that_is_never_quiet_gives_no_halves),
        cmocka_unit_test(a_timer_that_stops_ends_the_probe_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
