/* The mappings in conf.d. */
#include "shipped.h"

#include <linux/perf_event.h>

static const char *name_for(const struct cpu_identity *identity)
{
    const struct mapping *mapping = catalog_match(shipped, identity);
    return mapping ? mapping->name : "none";
}

static void none_has_a_fault(void **state)
{
    (void)state;
    assert_no_fault(shipped);
}

static void x86_cores_find_their_mapping(void **state)
{
    (void)state;
    static const char intel[] = "GenuineIntel", amd[] = "AuthenticAMD";
    static const struct {
        const char *vendor;
        uint32_t family, model, stepping;
        enum core_type type;
        const char *name;
    } cores[] = {
        {intel, 6, 0x0f, 6, CORE_TYPE_UNIFORM, "core2"},
        {intel, 6, 0x3f, 2, CORE_TYPE_UNIFORM, "haswell"},
        {intel, 6, 0x9e, 10, CORE_TYPE_UNIFORM, "skylake"},
        {intel, 6, 0x55, 4, CORE_TYPE_UNIFORM, "skylake-avx512"},
        {intel, 6, 0x55, 7, CORE_TYPE_UNIFORM, "cascadelake"},
        {intel, 6, 0x55, 11, CORE_TYPE_UNIFORM, "cooperlake"},
        {intel, 6, 0xad, 1, CORE_TYPE_UNIFORM, "graniterapids"},
        {intel, 6, 0x97, 2, CORE_TYPE_PERFORMANCE, "alderlake-p"},
        {intel, 6, 0x97, 2, CORE_TYPE_EFFICIENCY, "alderlake-e"},
        {intel, 6, 0x97, 5, CORE_TYPE_UNIFORM, "alderlake-p"},
        {intel, 6, 0xaa, 4, CORE_TYPE_LOW_POWER, "meteorlake-e"},
        {intel, 6, 0xc5, 2, CORE_TYPE_EFFICIENCY, "arrowlake-e"},
        {intel, 6, 0xc5, 2, CORE_TYPE_LOW_POWER, "arrowlake-lpe"},
        {intel, 6, 0xbd, 1, CORE_TYPE_PERFORMANCE, "lunarlake-p"},
        {intel, 6, 0xbd, 1, CORE_TYPE_UNIFORM, "none"},
        {intel, 0x17, 0x31, 0, CORE_TYPE_UNIFORM, "none"},
        {amd, 0x15, 0x02, 0, CORE_TYPE_UNIFORM, "bdver2"},
        {amd, 0x16, 0x30, 1, CORE_TYPE_UNIFORM, "btver2"},
        {amd, 0x17, 0x31, 0, CORE_TYPE_UNIFORM, "znver2"},
        {amd, 0x19, 0x21, 0, CORE_TYPE_UNIFORM, "znver3"},
        {amd, 0x19, 0x61, 2, CORE_TYPE_UNIFORM, "znver4"},
        {amd, 0x1a, 0x02, 1, CORE_TYPE_UNIFORM, "znver5"},
        {amd, 0x1b, 0x00, 0, CORE_TYPE_UNIFORM, "none"},
    };
    for (size_t i = 0; i < COUNT_OF(cores); i++) {
        struct cpu_identity core = {.architecture = ARCH_X86_64,
                                    .family = cores[i].family,
                                    .model = cores[i].model,
                                    .stepping = cores[i].stepping,
                                    .core_type = cores[i].type};
        snprintf(core.vendor, sizeof core.vendor, "%s", cores[i].vendor);
        assert_string_equal(name_for(&core), cores[i].name);
    }
}

static void arm_cores_find_their_mapping(void **state)
{
    (void)state;
    struct cpu_identity core = {.architecture = ARCH_AARCH64, .implementer = 0x41, .part = 0xd0c};
    assert_string_equal(name_for(&core), "neoverse-n1");
    core.implementer = 0x6d;
    assert_string_equal(name_for(&core), "none");
    core.part = 0xd49;
    assert_string_equal(name_for(&core), "neoverse-n2");
}

static uint32_t first_of(const struct cpu_match *match, enum match_field field)
{
    return match->fields[field].count ? match->fields[field].items[0].first : 0;
}

static void no_cpu_is_hidden_by_a_later_one(void **state)
{
    (void)state;
    for (size_t i = 0; i < shipped->cpu_count; i++) {
        const struct cpu_match *match = &shipped->cpus[i].matches[0];
        struct cpu_identity core = {
            .architecture = match_allows(match, ARCH_X86_64) ? ARCH_X86_64 : ARCH_AARCH64,
            .family = first_of(match, MATCH_FAMILY),
            .model = first_of(match, MATCH_MODEL),
            .stepping = first_of(match, MATCH_STEPPING),
            .implementer = first_of(match, MATCH_IMPLEMENTER),
            .part = first_of(match, MATCH_PART),
            .core_type = match->core_types ? __builtin_ctz(match->core_types) : CORE_TYPE_UNIFORM,
        };
        memcpy(core.vendor, match->vendor, sizeof core.vendor);
        assert_string_equal(name_for(&core), shipped->cpus[i].name);
    }
}

/* Noise in a difference of two readings stays well below this, per pass. */
static const double CLEARLY_COUNTED = 0.1;

static void assert_expected_above_zero(const struct mapping *cpu, const struct counter *counter)
{
    for (size_t i = 0; i < cpu->verification_count; i++) {
        const struct verification *snippet = &cpu->verifications[i];
        for (size_t j = 0; j < snippet->expectation_count; j++)
            if (strcmp(snippet->expectations[j].counter, counter->name) == 0 &&
                snippet->expectations[j].low >= CLEARLY_COUNTED)
                return;
    }
    fail_msg("%s: no snippet would notice if %s were dead", cpu->name, counter->name);
}

static void verify_would_catch_any_dead_counter(void **state)
{
    (void)state;
    for (size_t i = 0; i < shipped->cpu_count; i++) {
        const struct mapping *cpu = &shipped->cpus[i];
        assert_expected_above_zero(cpu, &cpu->cycles);
        assert_expected_above_zero(cpu, &cpu->instructions);
        if (cpu->uops.event_count)
            assert_expected_above_zero(cpu, &cpu->uops);
        for (size_t j = 0; j < cpu->resources.count; j++)
            assert_expected_above_zero(cpu, &cpu->resources.items[j]);
    }
}

static void every_count_of_uops_states_its_domain(void **state)
{
    (void)state;
    for (const struct mapping *cpu = shipped->cpus; cpu < shipped->cpus + shipped->cpu_count; cpu++)
        if (cpu->uops.event_count && cpu->uops_domain == UOPS_UNSTATED)
            fail_msg("%s has no uops_domain", cpu->name);
}

static bool has_event(struct counter_list list, const char *name, uint32_t type, uint64_t config)
{
    for (const struct counter *counter = list.items; counter < list.items + list.count; counter++)
        for (size_t i = 0; strstr(counter->name, name) && i < counter->event_count; i++)
            if (counter->events[i].code.type == type && counter->events[i].code.config == config)
                return true;
    return false;
}

static void small_cores_ask_for_no_generic_event_that_linux_lacks(void **state)
{
    (void)state;
    static const char *const names[] = {"goldmont",    "goldmont-plus", "tremont",    "gracemont",
                                        "alderlake-e", "sierraforest",  "lunarlake-e"};
    const uint64_t read_miss = PERF_COUNT_HW_CACHE_RESULT_MISS << 16;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        struct counter_list list = require_cpu(shipped, names[i])->validation;
        assert_false(has_event(list, "", PERF_TYPE_HW_CACHE, PERF_COUNT_HW_CACHE_L1D | read_miss));
        assert_int_equal(
            has_event(list, "", PERF_TYPE_HW_CACHE, PERF_COUNT_HW_CACHE_DTLB | read_miss),
            strcmp(names[i], "goldmont") != 0);
    }
}

static void zen_counts_a_read_modify_write_as_a_load_and_a_store(void **state)
{
    (void)state;
    require_x86_tables();
    static const char *const names[] = {"znver3", "znver4", "znver5"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        struct counter_list resources = require_cpu(shipped, names[i])->resources;
        assert_true(has_event(resources, "Load", PERF_TYPE_RAW, 0x429));
        assert_true(has_event(resources, "Store", PERF_TYPE_RAW, 0x429));
    }
}

static void assert_same_codes(const char *raw_name, const char *named_name)
{
    const struct mapping *raw = require_cpu(shipped, raw_name);
    const struct mapping *named = require_cpu(shipped, named_name);
    assert_int_equal(cycles_config(shipped, raw_name), cycles_config(shipped, named_name));
    assert_int_equal(raw->uops.events[0].code.config, named->uops.events[0].code.config);
    assert_int_equal(raw->resources.count, named->resources.count);
    for (size_t i = 0; i < raw->resources.count; i++) {
        const struct counter *a = &raw->resources.items[i], *b = &named->resources.items[i];
        assert_int_equal(a->event_count, b->event_count);
        for (size_t j = 0; j < a->event_count; j++)
            assert_int_equal(a->events[j].code.config, b->events[j].code.config);
    }
}

static void raw_codes_agree_with_libpfm_for_the_core_before(void **state)
{
    (void)state;
    require_x86_tables();
    assert_same_codes("znver5", "znver4");
    assert_same_codes("graniterapids", "sapphirerapids");
    assert_same_codes("alderlake-p", "sapphirerapids");
    assert_same_codes("goldmont-plus", "goldmont");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(none_has_a_fault),
        cmocka_unit_test(x86_cores_find_their_mapping),
        cmocka_unit_test(arm_cores_find_their_mapping),
        cmocka_unit_test(no_cpu_is_hidden_by_a_later_one),
        cmocka_unit_test(verify_would_catch_any_dead_counter),
        cmocka_unit_test(every_count_of_uops_states_its_domain),
        cmocka_unit_test(small_cores_ask_for_no_generic_event_that_linux_lacks),
        cmocka_unit_test(zen_counts_a_read_modify_write_as_a_load_and_a_store),
        cmocka_unit_test(raw_codes_agree_with_libpfm_for_the_core_before),
    };
    return cmocka_run_group_tests(tests, load_shipped, release_shipped);
}
