#include "mapping_helpers.h"

#include <linux/perf_event.h>

#include "pmu/event_list.h"
#include "pmu/event_table.h"

#define AUTO_COUNTER __attribute__((cleanup(counter_clear)))

/* Either would hide tables that these tests use, if it reached libpfm. */
static int start_with_hostile_environment(void **state)
{
    setenv("LIBPFM_FORCE_PMU", "nhm", 1);
    setenv("LIBPFM_DISABLED_PMUS", "skl,perf", 1);
    return start_encoder(state);
}

static void assert_encodes(const char *text, const char *table, uint32_t type, uint64_t config)
{
    AUTO_COUNTER struct counter counter = {0};
    struct error error;
    if (!counter_add_events(&counter, text, table, &error))
        fail_msg("%s", error.detail);
    assert_int_equal(counter.event_count, 1);
    assert_true(counter.events[0].encoded);
    assert_int_equal(counter.events[0].code.type, type);
    assert_int_equal(counter.events[0].code.config, config);
}

static void assert_refused(const char *text, const char *table, const char *code, const char *cause)
{
    AUTO_COUNTER struct counter counter = {0};
    struct error error;
    if (counter_add_events(&counter, text, table, &error))
        fail_msg("'%s' was accepted", text);
    assert_contains(error.detail, cause);
    assert_string_equal(error.code, code);
    assert_int_equal(counter.event_count, 0);
}

static void raw_codes_need_no_table(void **state)
{
    (void)state;
    assert_encodes("r0100", NULL, PERF_TYPE_RAW, 0x100);
    assert_encodes("r0x100", "skl", PERF_TYPE_RAW, 0x100);
    assert_encodes(" R01A1 ", "arm_n1", PERF_TYPE_RAW, 0x1a1);
    assert_encodes("r1000000c0:u", NULL, PERF_TYPE_RAW, 0x1000000c0);
    assert_refused("r10000000000000000", NULL, "unknown_event", "wider than 64 bits");
}

static void generic_names_keep_their_prefix(void **state)
{
    (void)state;
    assert_encodes("perf::task-clock", "skl", PERF_TYPE_SOFTWARE, PERF_COUNT_SW_TASK_CLOCK);
    assert_encodes("Branch-Misses", NULL, PERF_TYPE_HARDWARE, PERF_COUNT_HW_BRANCH_MISSES);
    assert_encodes("perf::L1-dcache-load-misses", NULL, PERF_TYPE_HW_CACHE, 0x10000);
}

static void other_cpus_events_encode_on_this_host(void **state)
{
    (void)state;
    require_x86_tables();
    assert_encodes("uops_dispatched_port:port_5", "skl", PERF_TYPE_RAW, 0x20a1);
    assert_encodes("UOPS_Dispatched_Port.PORT_5", "SNB", PERF_TYPE_RAW, 0x80a1);
    assert_encodes("amd64_fam17h_zen2::div_op_count", "skl", PERF_TYPE_RAW, 0xd4);
    assert_encodes("uops_issued:any:c=1:i", "skl", PERF_TYPE_RAW, 0x180010e);
}

static void bare_names_never_reach_an_inactive_table(void **state)
{
    (void)state;
    require_x86_tables();
    /* Only the Pentium 4 has this one. */
    AUTO_COUNTER struct counter counter = {0};
    struct error error;
    assert_true(counter_add_events(&counter, "global_power_events:running", "netburst", &error));
    assert_refused("global_power_events:running", NULL, "unknown_event", "detects on this host");
}

static void sums_are_split_and_failures_change_nothing(void **state)
{
    (void)state;
    AUTO_COUNTER struct counter counter = {0};
    struct error error;
    assert_true(counter_add_events(&counter, "r01 + r02+r03", NULL, &error));
    assert_false(counter_add_events(&counter, "r04 + nonsense", NULL, &error));
    assert_int_equal(counter.event_count, 3);
    assert_string_equal(counter.events[1].name, "r02");
    assert_int_equal(counter.events[2].code.config, 3);
    assert_refused("r01 +", NULL, "unknown_event", "empty");
    assert_refused("r01,r02", NULL, "unknown_event", "write a sum as 'a + b'");
}

static void another_architectures_names_are_kept_unencoded(void **state)
{
    (void)state;
    AUTO_COUNTER struct counter counter = {0};
    struct error error;
    const char *table = is_native(ARCH_X86_64) ? "arm_n1" : "skl";
    assert_true(counter_add_events(&counter, "cpu_cycles + r11", table, &error));
    assert_false(counter.events[0].encoded);
    assert_true(counter.events[1].encoded);
}

static void mistakes_get_the_nearest_name(void **state)
{
    (void)state;
    require_x86_tables();
    const char *unknown = "unknown_event";
    assert_refused("uops_dispatched_port:port_0", "bdw", unknown, "'uops_executed_port:port_0'?");
    assert_refused("uops_issued:anny", "skl", unknown, "did you mean 'uops_issued:any'?");
    assert_refused("uops_dispatched_port", "skl", unknown,
                   "needs a unit mask; its masks are port_0");
    assert_refused("task-clock", "skl", unknown, "did you mean 'perf::task-clock'?");
    assert_refused("perf::page-fualts", NULL, unknown, "did you mean 'perf::page-faults'?");
    assert_refused("retired_ops", "amd64_fam19_zen3", unknown, "mean 'amd64_fam19h_zen3'?");
}

static void what_counts_more_than_the_snippet_is_forbidden(void **state)
{
    (void)state;
    const char *forbidden = "forbidden_event";
    assert_refused("perf::cycles:k", NULL, forbidden, "only user mode");
    assert_refused("perf::cycles:u:k", NULL, forbidden, "only user mode");
    assert_refused("r01a1:k", NULL, forbidden, "only user mode");
    require_x86_tables();
    assert_refused("retired_ops:u:h", "amd64_fam19h_zen3", forbidden, "only user mode");
    assert_refused("uops_issued:any:t", "skl", forbidden, "AnyThread");
    assert_refused("uops_executed:port2_core", "nhm", forbidden, "AnyThread");
    assert_refused("r2004b1", NULL, forbidden, "AnyThread");
    assert_refused("rapl::rapl_energy_pkg", NULL, forbidden, "more than one core");
    assert_refused("unc_clockticks", "snb_unc_cbo0", forbidden, "more than one core");
}

static void many_unit_masks_do_not_reach_libpfm(void **state)
{
    (void)state;
    char name[200] = "a";
    for (size_t length = 1; length + 2 < sizeof name; length += 2)
        snprintf(name + length, sizeof name - length, ":i");
    assert_refused(name, NULL, "unknown_event", "unit masks and modifiers");
}

static void every_listed_event_can_be_requested(void **state)
{
    (void)state;
    require_x86_tables();
    struct event_list list = event_list_search("nhm", NULL);
    assert_true(list.count > 200);
    for (size_t i = 0; i < list.count; i++)
        assert_encodes(list.items[i].name, NULL, list.items[i].code.type,
                       list.items[i].code.config);
    event_list_free(&list);
}

static void the_list_is_searched_in_any_case(void **state)
{
    (void)state;
    struct event_list list = event_list_search(NULL, "TASK-clock");
    assert_int_equal(list.count, 1);
    assert_string_equal(list.items[0].name, "perf::task-clock");
    event_list_free(&list);
}

static bool suits(const char *text, struct core_tables tables)
{
    AUTO_COUNTER struct counter counter = {0};
    struct error error;
    if (!counter_add_core_events(&counter, text, tables, &error))
        fail_msg("%s", error.detail);
    return event_suits_core(counter.events, tables);
}

static void another_cpus_event_does_not_suit_a_core(void **state)
{
    (void)state;
    require_x86_tables();
    assert_true(suits("SKL::uops_issued:any", (struct core_tables){.named = "skl"}));
    assert_false(suits("skl::uops_issued:any", (struct core_tables){.named = "hsw"}));
    assert_true(suits("perf::cycles", (struct core_tables){.named = "hsw"}));
    assert_true(suits("r01a1", (struct core_tables){0}));
}

/* Returns what it was. */
static bool set_detected(const char *name, bool detected)
{
    struct event_table *table = (struct event_table *)event_table_find(name);
    bool was = table->detected;
    table->detected = detected;
    return was;
}

/* Skylake and Goldmont stand in for the two types, since libpfm 4.13 knows no hybrid CPU. */
static void each_type_of_core_gets_only_its_own_codes(void **state)
{
    (void)state;
    require_x86_tables();
    bool had_big = set_detected("skl", true), had_small = set_detected("glm", true);
    struct core_tables small = {.hybrid = "glm", .is_hybrid = true};
    AUTO_COUNTER struct counter counter = {0};
    struct error error;
    assert_true(counter_add_core_events(&counter, "br_inst_retired:call + cycles", small, &error));
    assert_int_equal(counter.events[0].code.config, 0xf9c4);
    assert_int_equal(counter.events[1].code.type, PERF_TYPE_HARDWARE);
    assert_true(event_suits_core(&counter.events[0], small));

    const char *big_event = "skl::br_inst_retired:near_call";
    assert_false(suits(big_event, small));
    assert_false(suits(big_event, (struct core_tables){.is_hybrid = true}));
    assert_true(suits(big_event, (struct core_tables){0}));
    set_detected("glm", false);
    assert_null(core_tables_own(small));
    assert_null(core_tables_own((struct core_tables){.hybrid = "of_a_later_libpfm"}));
    set_detected("skl", had_big);
    set_detected("glm", had_small);
}

/* A later libpfm looks for each table's PMU in sysfs, and finds one of these at most. */
static void arm_events_are_raw_whichever_pmu_the_kernel_has(void **state)
{
    (void)state;
    if (!is_native(ARCH_AARCH64)) {
        print_message("libpfm has Arm's tables only on AArch64\n");
        skip();
    }
    static const char *const tables[] = {"arm_ac53", "arm_ac57", "arm_n1", "arm_n2", "arm_v1"};
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        assert_encodes("cpu_cycles", tables[i], PERF_TYPE_RAW, 0x11);
        assert_encodes("inst_retired:u", tables[i], PERF_TYPE_RAW, 0x08);
        assert_refused("cpu_cycles:k", tables[i], "forbidden_event", "only user mode");
        assert_refused("cpu_cycles:u:k", tables[i], "forbidden_event", "only user mode");
    }
}

static void what_happens_in_the_kernel_is_not_listed(void **state)
{
    (void)state;
    struct event_list list = event_list_search(NULL, "perf::");
    assert_true(list.count > 10);
    for (size_t i = 0; i < list.count; i++)
        assert_false(strstr(list.items[i].name, "switches") ||
                     strstr(list.items[i].name, "migrations"));
    event_list_free(&list);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(another_cpus_event_does_not_suit_a_core),
        cmocka_unit_test(each_type_of_core_gets_only_its_own_codes),
        cmocka_unit_test(arm_events_are_raw_whichever_pmu_the_kernel_has),
        cmocka_unit_test(what_happens_in_the_kernel_is_not_listed),
        cmocka_unit_test(raw_codes_need_no_table),
        cmocka_unit_test(generic_names_keep_their_prefix),
        cmocka_unit_test(other_cpus_events_encode_on_this_host),
        cmocka_unit_test(bare_names_never_reach_an_inactive_table),
        cmocka_unit_test(sums_are_split_and_failures_change_nothing),
        cmocka_unit_test(another_architectures_names_are_kept_unencoded),
        cmocka_unit_test(mistakes_get_the_nearest_name),
        cmocka_unit_test(what_counts_more_than_the_snippet_is_forbidden),
        cmocka_unit_test(many_unit_masks_do_not_reach_libpfm),
        cmocka_unit_test(every_listed_event_can_be_requested),
        cmocka_unit_test(the_list_is_searched_in_any_case),
    };
    return cmocka_run_group_tests(tests, start_with_hostile_environment, NULL);
}
