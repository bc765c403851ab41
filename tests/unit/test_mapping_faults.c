/* Each kind of fault, with its line and its cause. */
#include "mapping_helpers.h"

#include "base/buffer.h"
#include "conf/bounds.h"

/* What follows either is on line 4. */
#define SET SETS "  s:\n"
#define CPU CPUS "  c:\n"
/* What follows is on line 6. */
#define VERIFY SET "    uops: r01\n    verify:\n"

struct fault_case {
    const char *text;
    int line;
    const char *cause;
};

static const struct fault_case file_cases[] = {
    {"", 1, "the file is empty"},
    {"\ncpus: {}\n", 2, "'version: 1' is missing"},
    {"# new\nversion: 2\nwhatever: 1\n", 2, "version '2' is not supported"},
    {"- version\n", 1, "a mapping file must be a table, but is a list"},
    {"version: 1\ncounter_set: {}\n", 2, "unknown key 'counter_set'; did you mean 'counter_sets'?"},
    {"version: 1\nzzzzzz: 1\n", 2, "expected one of version, counter_sets, cpus"},
    {"version: 1\ncpus: [a]\n", 2, "cpus must be a table"},
    {CPUS "  c: {match: {}\n  d: 1\n", 4, "invalid YAML"},
    {CPUS "\tc: 1\n", 3, "a tab cannot indent"},
    {CPUS "  # caf\xe9\n", 3, "not UTF-8"},
    {CPUS "  \"a\\0b\": 1\n", 3, "NUL"},
    {CPUS "  [a]: 1\n", 3, "a key must be a name"},
    {CPUS "  c: *other\n", 3, "has no anchor"},
    {CPUS "  c: &loop {match: *loop}\n", 3, "inside its own anchor"},
    {CPU "    <<: text\n", 4, "'<<' takes a table"},
    {CPUS "  c: {match: {}}\n  c: {match: {}}\n", 4, "'c' is given twice; the first is on line 3"},
    {SETS "  s: {}\n---\n" SETS "  s: {}\n", 7, "'s' is given twice; the first is on line 3"},
    {CPUS "  a/b: {match: {}}\n", 3, "the name 'a/b' must start with"},
};

static const struct fault_case set_cases[] = {
    {SET "    cycles: r01\n    cycles: r02\n", 5, "'cycles' is given twice"},
    {SET "    cycles: r01 + r02\n", 4, "cycles must be one event"},
    {SET "    cycles: [r01, r02]\n", 4, "cycles must be one event"},
    {SET "    resources:\n      A: r01\n      A: r02\n", 6, "'A' is given twice"},
    {SET "    resources:\n      A: []\n", 5, "A is an empty list"},
    {SET "    resources:\n      A:\n", 5, "'A' is empty"},
    {SET "    resources: [r01]\n", 4, "resources must be a table"},
    {SET "    resources: {uops: r01}\n", 4, "'uops' is reserved"},
    {SET "    uops: {a: b}\n", 4, "an event must be a single value"},
    {SET "    uops:\n      - r01\n      - perf::cylces\n", 6, "did you mean 'perf::cycles'?"},
    {SET "    uops: perf::cycles:k\n", 4, "only user mode"},
    {SET "    resorces: {}\n", 4, "did you mean 'resources'?"},
    {SET "    extends: bass\n    groups: {G: [A]}\n  base: {}\n", 4, "did you mean 'base'?"},
    {SET "    extends: s\n", 4, "extends forms a cycle: s -> s"},
    {SET "    extends: [a, b]\n", 4, "extends must be a single value"},
    {SETS "  a: {resources: {Port0: r01}}\n  b:\n    extends: a\n    resources: {Prot0: null}\n", 6,
     "did you mean 'Port0'?"},
    {SET "    groups:\n      G: [H]\n      H: [G]\n", 6, "groups form a cycle: G -> H -> G"},
    {SET "    groups: {G: []}\n", 4, "G is an empty list"},
    {SET "    resources: {Port0: r01}\n    groups: {G: [Port1]}\n", 5, "did you mean 'Port0'?"},
    {SET "    resources: {A: r01}\n    validation: {A: r02}\n", 5,
     "already the name of a resource"},
    {VERIFY "      - {name: n, asm: nop, expect: {uop: 1}}\n", 6, "did you mean 'uops'?"},
    {VERIFY "      - {name: n, asm: nop, expect: {cycles: 1}}\n", 6, "unknown counter 'cycles'"},
    {VERIFY "      - {name: n, asm: nop, expect: {uops: [2, 1]}}\n", 6, "runs backwards"},
    {VERIFY "      - {name: n, asm: nop, expect: {uops: [1]}}\n", 6, "[low, high]"},
    {VERIFY "      - {name: n, asm: nop, expect: {uops: nan}}\n", 6, "must be a number"},
    {VERIFY "      - {name: n, expect: {uops: 1}}\n", 6, "needs 'asm'"},
    {VERIFY "      - {name: n, asm: nop}\n", 6, "needs a counter in 'expect'"},
    {VERIFY "      - {asm: nop, expect: {uops: 1}}\n", 6, "needs a 'name'"},
    {VERIFY "      - {name: n, asm: nop, expect: {uops: 1}}\n      - {name: n}\n", 7,
     "given twice"},
};

/* What follows is on line 6. */
#define PORTS CPU "    match: {}\n    ports:\n"

static const struct fault_case cpu_cases[] = {
    {PORTS "      prefix: p\n", 6, "ports needs 'blockers'"},
    {PORTS "      blockers: [{ports: 0}]\n", 6, "a blocker needs 'ports' and 'form'"},
    {PORTS "      blockers: [{ports: p06, form: nop}]\n", 6, "without the prefix"},
    {PORTS "      blockers: [{ports: 00, form: nop}]\n", 6, "each port once"},
    {PORTS "      blockers: [{ports: [0, 6], form: nop}]\n", 6, "ports must be a single value"},
#ifdef __x86_64__
    {PORTS "      blockers: [{ports: 0, form: imul}]\n", 6, "'imul' is not an instruction form"},
    {PORTS "      blockers: [{ports: 0, form: mul r64}]\n", 6, "has an implicit operand"},
    {PORTS "      blockers: [{ports: 6, form: jmp r64}]\n", 6, "cannot be run in a row"},
#endif
    {CPU "    llvm_model: m\n", 3, "the CPU 'c' needs a 'match'"},
    {CPU "    match: []\n", 4, "match is an empty list"},
    {CPU "    match: {model: []}\n", 4, "model is an empty list"},
    {CPU "    match:\n      model:\n", 5, "model must be a single value, but is empty"},
    {CPU "    match: {modle: 1}\n", 4, "did you mean 'model'?"},
    {CPU "    match: {model: 3f}\n", 4, "model '3f' is not a number"},
    {CPU "    match: {model: 9-1}\n", 4, "runs backwards"},
    {CPU "    match: {stepping: 16}\n", 4, "above the highest possible, 0xf"},
    {CPU "    match: {core_type: efficient}\n", 4, "did you mean 'efficiency'?"},
    {CPU "    match: {family: 6, part: 1}\n", 4, "mixes x86"},
    {CPU "    match: {vendor: Advanced Micro Devices}\n", 4, "not a CPUID vendor"},
    {CPU "    match: {vendor: AMD}\n", 4, "AuthenticAMD"},
    {CPU "    match: {}\n    counters: none\n", 5, "unknown counter set 'none'"},
    {CPU "    match: {}\n    llvm_model: -help\n", 5, "llvm_model '-help' must start"},
    {CPU "    match: {}\n    model_units: {A: []}\n", 5, "A is an empty list"},
    {CPU "    match: {}\n    calibration: {nops_per_cycle: 0}\n", 5, "from 0.1 to 64, not '0'"},
    {CPU "    match: {}\n    calibration:\n      nops_per_cycle: 4,5\n", 6, "not '4,5'"},
    {CPU "    match: {}\n    pipeline: {width: 4.5}\n", 5, "width must be a whole number"},
    {SET "    cycles: nonsense\ncpus: {c: {match: {}, counters: s}}\n", 4, "on this host"},
};

static const struct fault_case x86_cases[] = {
    {SET "    pmu: bdw\n    resources:\n      P: uops_dispatched_port:port_0\n", 6,
     "did you mean 'uops_executed_port:port_0'?"},
    {SET "    pmu: sklx\n    cycles: unhalted_core_cycles\n", 4, "unknown libpfm table 'sklx'"},
    {SET "    uops: r2004b1\n", 4, "AnyThread"},
    {SETS "  a: {cycles: nonsense}\n  b: {extends: a, pmu: skl}\n  c: {extends: b}\n", 3,
     "in libpfm's table skl"},
    {SET "    {pmu: arm_n1, cycles: cpu_cycles}\ncpus:\n  c: {match: {family: 6}, counters: s}\n",
     6, "can match x86_64 cores"},
};

static void check_cases(const struct fault_case *cases, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        AUTO_CATALOG struct catalog *catalog = load_text(cases[i].text);
        assert_only_fault(catalog, "test.yaml", cases[i].line, cases[i].cause);
        assert_int_equal(catalog->cpu_count, 0);
    }
}

static void faults_of_the_file(void **state)
{
    (void)state;
    check_cases(file_cases, COUNT_OF(file_cases));
}

static void faults_of_a_counter_set(void **state)
{
    (void)state;
    check_cases(set_cases, COUNT_OF(set_cases));
}

static void faults_of_a_cpu(void **state)
{
    (void)state;
    check_cases(cpu_cases, COUNT_OF(cpu_cases));
}

static void faults_that_need_x86_tables(void **state)
{
    (void)state;
    require_x86_tables();
    check_cases(x86_cases, COUNT_OF(x86_cases));
}

static void all_faults_come_at_once_in_line_order(void **state)
{
    (void)state;
    AUTO_CATALOG struct catalog *catalog = load_text(CPUS "  c: {match: {model: x}}\n"
                                                          "counter_sets:\n"
                                                          "  a: {extends: b}\n"
                                                          "  b: {extends: a}\n"
                                                          "  d: {uops: perf::nothing}\n"
                                                          "  e: {extends: d, colour: red}\n"
                                                          "  e: {}\n");
    const int lines[] = {3, 5, 6, 7, 8, 9};
    assert_int_equal(catalog->fault_count, COUNT_OF(lines));
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        assert_int_equal(catalog->faults[i].line, lines[i]);
    assert_contains(catalog->faults[1].detail, "cycle: a -> b -> a");
}

/* Loads `head`, then `count` copies of `piece`, then `tail`. In a copy, # stands for its number
 * and @ for the number before. */
static struct catalog *load_repeated(const char *head, const char *piece, int count,
                                     const char *tail)
{
    AUTO_BUFFER struct buffer text = {0};
    buffer_printf(&text, "%s", head);
    for (int i = 1; i <= count; i++) {
        for (const char *letter = piece; *letter; letter++) {
            if (*letter == '#' || *letter == '@')
                buffer_printf(&text, "%d", *letter == '#' ? i : i - 1);
            else
                buffer_append(&text, letter, 1);
        }
    }
    buffer_printf(&text, "%s", tail);
    return load_text(text.data);
}

static void limits_are_enforced(void **state)
{
    (void)state;
    const struct {
        const char *head, *piece, *tail, *cause;
        int count, line;
    } cases[] = {
        {"version: 1\n", "\n", "", "larger than 256 KiB", LIMIT_FILE_BYTES, 1},
        {"version: ", "[", "", "nested over 16 deep", 100000, 1},
        {"a0: &a0 x\n", "a#: &a# [*a@, *a@, *a@, *a@]\n", "", "aliases are expanded", 40, 9},
        {CPU "    match: {model: [", "1, ", "]}", "over 256 entries", LIMIT_ENTRIES + 1, 4},
        {SETS "  s0: {}\n", "  s#: {extends: s@}\n", "", "over 16 sets", LIMIT_ANCESTORS + 1, 20},
        {SET "    resources:\n", "      P#: r01\n", "", "over 64 entries", LIMIT_SET_ENTRIES + 1,
         3},
        {SET "    resources:\n", "      P#: r1+r2+r3+r4+r5\n", "", "over 256 events", 60, 56},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        AUTO_CATALOG struct catalog *catalog =
            load_repeated(cases[i].head, cases[i].piece, cases[i].count, cases[i].tail);
        assert_only_fault(catalog, "test.yaml", cases[i].line, cases[i].cause);
    }
}

static void aliases_cannot_inflate_a_counter_set(void **state)
{
    (void)state;
    AUTO_FREE char *head =
        xasprintf(VERIFY "      - &big {name: n, asm: nop %*s nop, expect: {uops: 1}}\n", 8000, "");
    AUTO_CATALOG struct catalog *catalog =
        load_repeated(head, "      - {<<: *big, name: n#}\n", 40, "");
    assert_only_fault(catalog, "test.yaml", 3, "the counter set has over 4000 values");
}

static void the_faults_of_one_file_are_capped(void **state)
{
    (void)state;
    AUTO_CATALOG struct catalog *catalog = load_repeated(CPUS, "  c#: {}\n", 200, "");
    assert_int_equal(catalog->fault_count, LIMIT_FILE_FAULTS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(faults_of_the_file),
        cmocka_unit_test(faults_of_a_counter_set),
        cmocka_unit_test(faults_of_a_cpu),
        cmocka_unit_test(faults_that_need_x86_tables),
        cmocka_unit_test(all_faults_come_at_once_in_line_order),
        cmocka_unit_test(limits_are_enforced),
        cmocka_unit_test(aliases_cannot_inflate_a_counter_set),
        cmocka_unit_test(the_faults_of_one_file_are_capped),
    };
    return cmocka_run_group_tests(tests, start_encoder, NULL);
}
