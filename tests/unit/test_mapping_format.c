/* What a good file means, however it is spelt. */
#include "mapping_helpers.h"

#include "base/buffer.h"
#include "http/mapping_view.h"
#include "mapping/document.h"

#define BIND(set) "cpus:\n  c: {match: {}, counters: " set "}\n"

static const char plain[] = SETS "  s:\n"
                                 "    cycles: perf::cycles\n"
                                 "    resources:\n"
                                 "      A: r01a1 + r02a1\n"
                                 "      B: r04a1\n"
                                 "cpus:\n"
                                 "  c:\n"
                                 "    match: {vendor: GenuineIntel, family: 6, model: 0x10-0x12}\n"
                                 "    counters: s\n"
                                 "    calibration: {nops_per_cycle: 4}\n";

/* Compares one member of the view of the CPU `c` with JSON in which ' stands for ". */
static void assert_view(const struct catalog *catalog, const char *key, const char *expected)
{
    AUTO_JSON json_t *view = mapping_document(require_cpu(catalog, "c"));
    AUTO_FREE char *text = json_dumps(json_object_get(view, key),
                                      JSON_ENCODE_ANY | JSON_COMPACT | JSON_REAL_PRECISION(6));
    assert_non_null(text);
    for (char *quote; (quote = strchr(text, '"'));)
        *quote = '\'';
    assert_string_equal(text, expected);
}

static void assert_same_as_plain(const char *text, size_t size)
{
    AUTO_CATALOG struct catalog *reference = load_text(plain), *other = load_bytes(text, size);
    assert_no_fault(other);
    assert_string_equal(require_cpu(other, "c")->hash, require_cpu(reference, "c")->hash);
}

static void encodings_and_line_ends_do_not_matter(void **state)
{
    (void)state;
    AUTO_BUFFER struct buffer windows = {0}, utf16 = {0};
    buffer_printf(&windows, "\xef\xbb\xbf");
    buffer_printf(&utf16, "\xff\xfe");
    for (const char *letter = plain; *letter; letter++) {
        buffer_printf(&windows, "%s%c", *letter == '\n' ? "\r" : "", *letter);
        buffer_append(&utf16, (char[]){*letter, 0}, 2);
    }
    assert_same_as_plain(windows.data, windows.size);
    assert_same_as_plain(utf16.data, utf16.size);
}

static void spelling_does_not_matter(void **state)
{
    (void)state;
    static const char text[] =
        "---\n'version': \"1\"\ncpus:\n"
        "  c:\n"
        "    <<: [{counters: s}, {counters: ignored, calibration: ignored}]\n"
        "    calibration: {nops_per_cycle: '4.0'}\n"
        "    match:\n"
        "      - {model: [18, '0X10 - 17'], family: 0x06, vendor: genuineintel}\n"
        "...\n---\n---\ncounter_sets:\n"
        "  other: {cycles: &generic PERF::CPU-Cycles}\n"
        "  s: {resources: {B: [r0x4A1], A: [R2a1, \"r1a1\"]}, cycles: *generic, uops: ~}\n";
    assert_same_as_plain(text, sizeof text - 1);
}

static void the_hash_follows_every_change_of_meaning(void **state)
{
    (void)state;
    AUTO_CATALOG struct catalog *reference = load_text(plain);
    const char *edits[][2] = {{"r04a1", "r08a1"},
                              {"B:", "C:"},
                              {"0x12", "0x13"},
                              {"cycle: 4", "cycle: 5"},
                              {"cycles:", "uops:  "}};
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        AUTO_FREE char *text = xstrdup(plain);
        mempcpy(strstr(text, edits[i][0]), edits[i][1], strlen(edits[i][1]));
        AUTO_CATALOG struct catalog *edited = load_text(text);
        assert_string_not_equal(require_cpu(edited, "c")->hash, require_cpu(reference, "c")->hash);
    }
}

static void each_unit_has_its_own_rate(void **state)
{
    (void)state;
    AUTO_CATALOG struct catalog *catalog = load_text(
        "version: 1\ncpus:\n  c:\n    match: {}\n"
        "    calibration: {vector_ops_per_cycle: 4, integer_ops_per_cycle: 5,\n"
        "                  stores_per_cycle: 2, loads_per_cycle: 3, mixed_ops_per_cycle: 6}\n");
    const double *rates = require_cpu(catalog, "c")->calibration.rates;
    assert_true(rates[UNIT_LOADS] == 3 && rates[UNIT_STORES] == 2);
    assert_true(rates[UNIT_INTEGERS] == 5 && rates[UNIT_VECTORS] == 4 && rates[UNIT_POWER] == 6);
}

static void extends_merges_key_by_key(void **state)
{
    (void)state;
    AUTO_CATALOG struct catalog *catalog =
        load_text(SETS "  child: {extends: base, uops: null, validation: null,\n"
                       "          resources: {D: r0d, B: null, A: r1a}}\n"
                       "  base: {cycles: r01, uops: r02, validation: {v: r03},\n"
                       "         resources: {A: r0a, B: r0b, C: r0c}}\n" BIND("child"));
    const struct mapping *cpu = require_cpu(catalog, "c");
    assert_int_equal(cycles_config(catalog, "c"), 1);
    assert_view(catalog, "uops", "[]");
    assert_view(catalog, "validation", "{}");
    assert_int_equal(cpu->resources.count, 3);
    const uint64_t configs[] = {0x1a, 0x0c, 0x0d};
    for (size_t i = 0; i < COUNT_OF(configs); i++)
        assert_int_equal(cpu->resources.items[i].events[0].code.config, configs[i]);
}

static void inherited_names_use_the_childs_table(void **state)
{
    (void)state;
    require_x86_tables();
    AUTO_CATALOG struct catalog *catalog =
        load_text(SETS "  base: {uops: 'uops_issued:any'}\n"
                       "  child: {extends: base, pmu: SPR}\n" BIND("child"));
    assert_view(catalog, "uops",
                "[{'event':'uops_issued:any','type':4,'config':'0x1ae','config1':'0x0'}]");
    assert_view(catalog, "pmu", "'spr'");
}

static void without_a_table_names_are_the_hosts(void **state)
{
    (void)state;
    AUTO_CATALOG struct catalog *catalog = load_text(SETS "  s: {cycles: task-clock}\n" BIND("s"));
    assert_view(catalog, "cycles",
                "[{'event':'task-clock','type':1,'config':'0x1','config1':'0x0'}]");
}

static void another_architecture_is_loaded_but_not_encoded(void **state)
{
    (void)state;
    require_x86_tables();
    AUTO_CATALOG struct catalog *catalog =
        load_text(SETS "  s: {pmu: arm_n1, cycles: cpu_cycles}\n"
                       "cpus: {c: {match: {part: 0xd0c}, counters: s}}\n");
    assert_view(catalog, "cycles",
                "[{'event':'cpu_cycles','type':null,'config':null,'config1':null}]");
}

static void groups_are_flattened(void **state)
{
    (void)state;
    AUTO_CATALOG struct catalog *catalog =
        load_text(SETS "  s:\n    resources: {A: r01, B: r02, C: r03}\n"
                       "    groups: {All: [AB, BC], AB: [A, B], BC: [B, C], One: A}\n" BIND("s"));
    assert_view(catalog, "groups",
                "{'All':['A','B','C'],'AB':['A','B'],'BC':['B','C'],'One':['A']}");
}

static void snippets_are_inherited_replaced_and_dropped(void **state)
{
    (void)state;
    AUTO_CATALOG struct catalog *catalog = load_text(
        SETS "  base:\n    resources: {A: r01, B: r02}\n    verify:\n"
             "      - {name: both, asm: nop, expect: {A: 2, B: 1}}\n"
             "      - {name: only B, asm: nop, expect: {B: 1}}\n"
             "      - {name: replaced, asm: nop, expect: {A: 1}}\n"
             "      - {name: removed, asm: nop, expect: {A: 1}}\n"
             "  child:\n    extends: base\n    resources: {B: null}\n    verify:\n"
             "      - {name: removed, asm: null}\n"
             "      - {name: replaced, asm: pause, expect: {A: [0.5, 3]}}\n" BIND("child"));
    assert_view(catalog, "verify",
                "[{'name':'both','asm':'nop','expect':{'A':{'low':1.9,'high':2.1}}},"
                "{'name':'replaced','asm':'pause','expect':{'A':{'low':0.5,'high':3.0}}}]");
}

static void a_cpu_needs_nothing_but_its_match(void **state)
{
    (void)state;
    AUTO_CATALOG struct catalog *catalog =
        load_text(CPUS "  c:\n    match: {model: [9, 1-3, 2-4], core_type: efficiency}\n"
                       "    model_units: {A: [A0, A1]}\n    pipeline: {load_queue: 44}\n");
    assert_view(catalog, "match", "[{'model':['0x1-0x4','0x9'],'core_type':['efficiency']}]");
    assert_view(catalog, "cycles", "[]");
    assert_view(catalog, "llvm_model", "null");
    assert_view(catalog, "model_units", "{'A':['A0','A1']}");
    assert_view(catalog, "pipeline",
                "{'width':null,'reorder_buffer':null,'load_queue':44,'store_queue':null}");
}

static void the_last_match_wins(void **state)
{
    (void)state;
    AUTO_CATALOG struct catalog *catalog =
        load_text(CPUS "  any: {match: {}}\n"
                       "  either: {match: [{family: 6, stepping: 2-3}, {implementer: 0x41}]}\n"
                       "  small: {match: {family: 6, core_type: [efficiency, low-power]}}\n");
    struct cpu_identity core = {.architecture = ARCH_X86_64, .family = 6, .stepping = 4};
    assert_string_equal(catalog_match(catalog, &core)->name, "any");
    core.stepping = 3;
    assert_string_equal(catalog_match(catalog, &core)->name, "either");
    core.core_type = CORE_TYPE_LOW_POWER;
    assert_string_equal(catalog_match(catalog, &core)->name, "small");
    core.architecture = ARCH_AARCH64;
    assert_string_equal(catalog_match(catalog, &core)->name, "any");
    core.implementer = 0x41;
    assert_string_equal(catalog_match(catalog, &core)->name, "either");
}

static void a_file_of_comments_defines_nothing(void **state)
{
    (void)state;
    AUTO_CATALOG struct catalog *catalog = load_text("# version: 1\n# cpus: {}\n");
    assert_no_fault(catalog);
    assert_int_equal(catalog->cpu_count, 0);
}

static void events_are_listed_for_the_mappings_table(void **state)
{
    (void)state;
    require_x86_tables();
    AUTO_CATALOG struct catalog *catalog = load_text(SETS "  s: {pmu: icl}\n" BIND("s"));
    AUTO_JSON json_t *view = events_view(require_cpu(catalog, "c"), "PORT_7_8");
    const json_t *event = json_array_get(json_object_get(view, "events"), 0);
    assert_string_equal(json_text(event, "event", ""), "icl::uops_dispatched:port_7_8");
    assert_string_equal(json_text(event, "config", ""), "0x80a1");
    assert_contains(json_text(event, "description", ""), "port");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(encodings_and_line_ends_do_not_matter),
        cmocka_unit_test(spelling_does_not_matter),
        cmocka_unit_test(the_hash_follows_every_change_of_meaning),
        cmocka_unit_test(each_unit_has_its_own_rate),
        cmocka_unit_test(extends_merges_key_by_key),
        cmocka_unit_test(inherited_names_use_the_childs_table),
        cmocka_unit_test(without_a_table_names_are_the_hosts),
        cmocka_unit_test(another_architecture_is_loaded_but_not_encoded),
        cmocka_unit_test(groups_are_flattened),
        cmocka_unit_test(snippets_are_inherited_replaced_and_dropped),
        cmocka_unit_test(a_cpu_needs_nothing_but_its_match),
        cmocka_unit_test(the_last_match_wins),
        cmocka_unit_test(a_file_of_comments_defines_nothing),
        cmocka_unit_test(events_are_listed_for_the_mappings_table),
    };
    return cmocka_run_group_tests(tests, start_encoder, NULL);
}
