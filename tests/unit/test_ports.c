/* The shipped Intel blockers, on models of their cores. The models take each blocker's ports on
 * trust, so this tests the inference and not the mappings' facts. */
#include "port_model.h"
#include "shipped.h"

#include "forms/ports.h"

/* Alike from Skylake to Golden Cove. */
#define COMMON_FORMS                                                                              \
    {"nop r32", "-:0", ""}, {"xor r32, r32", "-:0", NULL}, {"imul r64, r64", "1:3", "1*1"},       \
        {"imul r64, r64, imm8", "1:3", "1*1"}, {"rorx r64, r64, imm8", "06:1", "1*06"},           \
        {"adc r64, r64", "06:1", "1*06"}, {"cmovnz r64, r64", "06:1", "1*06"},                    \
        {"mulx r64, r64, r64", "1:3 5:1", "1*1+1*5"}, {"vpmovmskb r32, xmm", "0:3", "1*0"},       \
        {"movq mm, mm", "05:1", "1*05"}, {"vpalignr xmm, xmm, xmm, imm8", "5:1", "1*5"},          \
        {"vpslld xmm, xmm, imm8", "01:1", "1*01"}, {"vpand xmm, xmm, xmm", "015:1", "1*015"},     \
        {"paddd xmm, xmm", "015:1", "1*015"}, {"mulsd xmm, xmm", "01:4", "1*01"},                 \
        {"divsd xmm, xmm", "0:14/4", "1*0"}, {"vfmadd231ps ymm, ymm, ymm", "01:4", "1*01"},       \
        {"vpmulld ymm, ymm, ymm", "01:5 01:5", "2*01"}, {"vpermd ymm, ymm, ymm", "5:3", "1*5"},   \
        {"haddps xmm, xmm", "5:1 5:1 01:4", "1*01+2*5"}, {"vpslld zmm, zmm, imm8", "0:1", "1*0"}, \
        {"vpalignr zmm, zmm, zmm, imm8", "5:1", "1*5"}, {"vpandd zmm, zmm, zmm", "05:1", "1*05"}, \
        {"vaddps zmm, zmm, zmm", "05:4", "1*05"},                                                 \
    {                                                                                             \
        "vpermd zmm, zmm, zmm", "5:3", "1*5"                                                      \
    }

/* Alike on Skylake and Ice Lake. */
#define FOUR_ALU_FORMS                                                                   \
    {"test r64, r64", "0156:1", "1*0156"}, {"add r64, r64", "0156:1", "1*0156"},         \
        {"andn r64, r64, r64", "15:1", "1*15"}, {"bswap r64", "06:1 15:1", "1*06+1*15"}, \
        {"shl r64, cl", "06:1 06:1 06:1", "3*06"},                                       \
        {"xchg r64, r64", "0156:1 0156:1 0156:1", "3*0156"},                             \
        {"vsqrtpd ymm, ymm", "0:18/9", "1*0"}, {"mov r64, [m64]", "23:5", "1*23"},       \
    {                                                                                    \
        "add r64, [m64]", "23:5 &0156:1", "1*0156+1*23"                                  \
    }

/* A slot need not hold a uop that computes, and a move need not be only a load. */
static const struct made_up_form skylake_forms[] = {
    COMMON_FORMS,
    FOUR_ALU_FORMS,
    {"mov [m64], r64", "237:1 &4:1", "1*237+1*4"},
    {"inc [m64]", "23:5 0156:1 237:1 &4:1", "1*0156+1*23+1*237+1*4"},
    {"movaps xmm, xmm", "-:0", ""},
    {"rorx r64, [m64], imm8", "23:5 06:1", "1*06+1*23"},
    {"movhps xmm, [m64]", "23:5 &5:1", "1*23+1*5"},
    {"vpbroadcastb ymm, [m8]", "23:5 &5:1", "1*23+1*5"},
    {"mov r8, [m8]", "23:5 &0156:1", "1*0156+1*23"},
    {0}};
static const struct made_up_form icelake_forms[] = {
    COMMON_FORMS, FOUR_ALU_FORMS, {"mov [m32], r32", "78:1 &49:1", "1*49+1*78"}, {0}};
static const struct made_up_form goldencove_forms[] = {
    COMMON_FORMS,
    {"test r64, r64", "0156B:1", "1*0156B"},
    {"add r64, r64", "0156B:1", "1*0156B"},
    {"add r64, imm8", "-:0", ""},
    {"andn r64, r64, r64", "15B:1", "1*15B"},
    {"bswap r64", "06:1 1:1", "1*06+1*1"},
    {"vpunpcklbw xmm, xmm, xmm", "15:1", "1*15"},
    {"vaddps ymm, ymm, ymm", "15:2", "1*15"},
    {"mov r64, [m64]", "23A:5", "1*23A"},
    {"mov [m32], r32", "78:1 &49:1", "1*49+1*78"},
    {0}};

static const struct port_model skylake = {4, 97, 224, .forms = skylake_forms};
static const struct port_model icelake = {5, 160, 352, .forms = icelake_forms};
static const struct port_model goldencove = {6, 97, 512, .forms = goldencove_forms};

static const struct port_map *ports_of(const char *cpu)
{
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2")) {
        print_message(
            "blockers are used only where the host has them, and it lacks AVX2 or BMI2\n");
        skip();
    }
    return &require_cpu(shipped, cpu)->ports;
}

struct answer {
    struct port_finding finding;
    char sets[100];
    char warning[32];
};

static struct answer infer(struct port_model core, const struct port_map *map, const char *name)
{
    struct cost_memory costs = {0};
    struct experiment_timer timer = {time_on_model, NULL, &core, &costs};
    struct form_facts facts;
    struct throughput throughput;
    struct notes warnings = {0};
    struct answer answer = {0};
    assert_true(arch_form_find(name, &facts) && throughput_measure(&timer, name, &throughput) &&
                ports_find(&timer, map, &facts, &throughput, &answer.finding, &warnings));
    const struct port_usage *usage = &answer.finding.usage;
    for (size_t i = 0, length = 0; i < usage->count; i++)
        length +=
            snprintf(answer.sets + length, sizeof answer.sets - length, "%s%u*%s", i ? "+" : "",
                     usage->sets[i].uops, port_names(usage->sets[i].ports).text);
    snprintf(answer.warning, sizeof answer.warning, "%s",
             warnings.count ? warnings.items->name : "");
    notes_free(&warnings);
    cost_memory_free(&costs);
    return answer;
}

static void assert_all_found(struct port_model core, const struct port_map *map)
{
    unsigned wrong = 0;
    for (const struct made_up_form *form = core.forms; form->name; form++) {
        struct form_facts facts;
        if (!form->expected || !arch_form_find(form->name, &facts) || !facts.on_host)
            continue;
        struct answer answer = infer(core, map, form->name);
        if (strcmp(answer.sets, form->expected) != 0) {
            print_error("%s: %s, not %s\n", form->name, answer.sets, form->expected);
            wrong++;
        }
    }
    assert_int_equal(wrong, 0);
}

static void skylake_by_timing(void **state)
{
    (void)state;
    assert_all_found(skylake, ports_of("skylake-avx512"));
}

static void icelake_by_a_slow_timer(void **state)
{
    (void)state;
    struct port_model core = icelake;
    core.slowdown = 0.005;
    assert_all_found(core, ports_of("icelake-server"));
}

static void goldencove_by_timing(void **state)
{
    (void)state;
    assert_all_found(goldencove, ports_of("sapphirerapids"));
    assert_string_equal(infer(goldencove, ports_of("alderlake-p"), "bswap r64").sets, "1*06+1*1");
}

static void counters_are_the_source_where_they_cover_every_set(void **state)
{
    (void)state;
    struct port_model core = skylake;
    core.counters = ports_of("skylake");
    assert_all_found(core, core.counters);
    assert_true(infer(core, core.counters, "bswap r64").finding.counted);
    assert_false(infer(skylake, core.counters, "bswap r64").finding.counted);

    /* Golden Cove counts ports 5 and B together, so port 5 is timed. */
    core = goldencove;
    core.counters = ports_of("sapphirerapids");
    struct answer answer = infer(core, core.counters, "mulx r64, r64, r64");
    assert_string_equal(answer.sets, "1*1+1*5");
    assert_false(answer.finding.counted);
}

static void ports_that_do_not_explain_the_throughput_are_uncertain(void **state)
{
    (void)state;
    const struct port_map *map = ports_of("skylake");
    struct answer divide = infer(skylake, map, "divsd xmm, xmm");
    assert_true(divide.finding.uncertain);
    assert_string_equal(divide.warning, "ports_uncertain");
    assert_false(infer(skylake, map, "vpmulld ymm, ymm, ymm").finding.uncertain);
    assert_false(infer(skylake, map, "add r64, r64").finding.uncertain);
    assert_non_null(infer(skylake, map, "nop r32").finding.obstacle);
}

static void a_blocker_with_the_wrong_ports_is_left_out(void **state)
{
    (void)state;
    struct blocker blockers[] = {{"imul r64, r64, imm8", .ports = 0x3},
                                 {"rorx r64, r64, imm8", .ports = 0x41}};
    struct port_map map = {ports_of("skylake")->prefix, .blockers = blockers, .blocker_count = 2};
    struct answer answer = infer(skylake, &map, "cmovnz r64, r64");
    assert_string_equal(answer.sets, "1*06");
    assert_string_equal(answer.warning, "blocker_unfit");
    assert_true(answer.finding.uncertain);
}

/* Zen deals a form's uops to its pipes in turn, so a set that shares one pipe is delayed too. */
static void half_a_uop_of_delay_is_no_uop(void **state)
{
    (void)state;
    struct port_evidence shuffle = {{{0x3, .uops = 0.73, .uop_cycles = 0.5},
                                     {0x6, .uops = 1.0, .uop_cycles = 0.5},
                                     {0xc, .uops = 0.57, .uop_cycles = 0.5},
                                     {0xf, .uops = 0.96, .uop_cycles = 0.25}},
                                    .count = 4,
                                    .throughput = 0.5,
                                    .computing_slots = -1};
    struct port_usage usage;
    port_fit(&shuffle, &usage);
    assert_int_equal(usage.count, 1);
    assert_int_equal(usage.sets[0].ports, 0x6);
    assert_true(usage.explains_throughput);
}

/* An integer multiplication holds up the FMA pipes' blocker as much as that of its own pipes. */
static void zen_3_multiplies_integers_on_fp03(void **state)
{
    (void)state;
    const struct port_map *map = ports_of("znver3");
    struct port_evidence multiply = {
        .count = map->blocker_count, .throughput = 0.5, .computing_slots = -1};
    for (size_t i = 0; i < map->blocker_count; i++) {
        uint64_t ports = map->blockers[i].ports;
        multiply.blockages[i] = (struct blockage){ports, .uops = (double)(ports & 1),
                                                  .uop_cycles = 1.0 / __builtin_popcountll(ports)};
    }
    struct port_usage usage;
    port_fit(&multiply, &usage);
    assert_int_equal(usage.count, 1);
    assert_int_equal(usage.sets[0].ports, 0x9);
}

static void a_slot_left_beside_other_uops_is_a_guess(void **state)
{
    (void)state;
    struct port_evidence multiply = {
        {{0x2, .uops = 1, .uop_cycles = 1}, {0x63, .uop_cycles = 0.25, .fills_width = true}},
        .count = 2,
        .throughput = 1,
        .computing_slots = 2};
    struct port_usage usage;
    port_fit(&multiply, &usage);
    assert_true(usage.count == 2 && usage.has_guess);
    multiply.loads = true;
    port_fit(&multiply, &usage);
    assert_true(usage.count == 1 && !usage.has_guess);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(skylake_by_timing),
        cmocka_unit_test(icelake_by_a_slow_timer),
        cmocka_unit_test(goldencove_by_timing),
        cmocka_unit_test(counters_are_the_source_where_they_cover_every_set),
        cmocka_unit_test(ports_that_do_not_explain_the_throughput_are_uncertain),
        cmocka_unit_test(a_blocker_with_the_wrong_ports_is_left_out),
        cmocka_unit_test(half_a_uop_of_delay_is_no_uop),
        cmocka_unit_test(zen_3_multiplies_integers_on_fp03),
        cmocka_unit_test(a_slot_left_beside_other_uops_is_a_guess),
    };
    return cmocka_run_group_tests(tests, load_shipped, release_shipped);
}
