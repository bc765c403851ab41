/* Remembering how events were split into groups, on a scripted PMU. */
#include <errno.h>
#include <linux/perf_event.h>

#include "helpers.h"
#include "pmu/split_cache.h"

/* As many as Skylake's `uops` mode has. */
enum {
    EVENTS = 14
};

struct pmu {
    size_t counters;
    uint64_t held; /* the code of an event that is never scheduled, or 0 */
    size_t openings;
    struct split_cache cache;
};

static int try_on_pmu(void *context, const struct event_code *events, size_t count)
{
    struct pmu *pmu = context;
    pmu->openings += count;
    for (size_t i = 0; i < count; i++)
        if (events[i].config == pmu->held)
            return -EBUSY;
    return count > pmu->counters ? -EBUSY : 0;
}

/* The events' codes count up from `first`. */
static const struct passes *split(struct pmu *pmu, uint64_t first)
{
    struct wanted_events list = {EVENTS, .starts_with_cycles = true};
    for (uint32_t i = 0; i < EVENTS; i++)
        list.events[i] = (struct event_code){PERF_TYPE_RAW, .config = first + i};
    pmu->openings = 0;
    return split_cache_get(&pmu->cache, &list, try_on_pmu, pmu);
}

static bool is_reused(struct pmu *pmu, uint64_t first)
{
    uint32_t passes = split(pmu, first)->count;
    return pmu->openings == EVENTS - 1 + passes; /* cycles lead each pass */
}

static void a_later_job_only_tries_each_pass(void **state)
{
    (void)state;
    struct pmu pmu = {.counters = 5};
    struct passes first = *split(&pmu, 1);
    assert_true(pmu.openings > 100);
    assert_true(is_reused(&pmu, 1));
    assert_memory_equal(split(&pmu, 1), &first, sizeof first);
}

static void a_split_that_stops_running_is_made_again(void **state)
{
    (void)state;
    struct pmu pmu = {.counters = 5};
    assert_int_equal(split(&pmu, 1)->count, 4);
    pmu.counters = 4;
    assert_int_equal(split(&pmu, 1)->count, 5);
    assert_true(is_reused(&pmu, 1));
}

static void an_event_that_failed_is_counted_as_soon_as_it_can_be(void **state)
{
    (void)state;
    struct pmu pmu = {.counters = 5, .held = 3};
    assert_int_equal(split(&pmu, 1)->failures[2], EBUSY);
    assert_true(is_reused(&pmu, 1));
    pmu.held = 0;
    assert_int_equal(split(&pmu, 1)->failures[2], 0);
}

static void counters_that_come_free_are_used_in_time(void **state)
{
    (void)state;
    struct pmu pmu = {.counters = 2};
    split(&pmu, 1);
    pmu.counters = 5;
    for (int i = 0; i < SPLIT_REUSES; i++)
        assert_int_equal(split(&pmu, 1)->count, EVENTS - 1);
    assert_int_equal(split(&pmu, 1)->count, 4);
}

static void the_list_that_has_gone_unused_for_longest_is_forgotten(void **state)
{
    (void)state;
    struct pmu pmu = {.counters = 5};
    split(&pmu, 1);
    for (uint64_t other = 2; other <= CACHED_SPLITS + 1; other++) {
        assert_false(is_reused(&pmu, other));
        assert_true(is_reused(&pmu, 1));
    }
    assert_true(is_reused(&pmu, 3));
    assert_false(is_reused(&pmu, 2));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_later_job_only_tries_each_pass),
        cmocka_unit_test(a_split_that_stops_running_is_made_again),
        cmocka_unit_test(an_event_that_failed_is_counted_as_soon_as_it_can_be),
        cmocka_unit_test(counters_that_come_free_are_used_in_time),
        cmocka_unit_test(the_list_that_has_gone_unused_for_longest_is_forgotten),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
