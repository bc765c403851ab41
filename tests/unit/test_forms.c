/* Names of forms, and the code that is generated for every one of them. None of it is run. */
#include "helpers.h"

#include "arch/x86_64/forms/form.h"
#include "forms/latency.h"

static void spellings_find_their_form(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"  IMUL\tR64,R64\r\n", "imul r64, r64"},
        {"IMUL (R64, R64)", "imul r64, r64"},
        {"IMUL_R64_R64_I32", "imul r64, r64, imm32"},
        {"ADD_01 (R64, R64)", "add r64, r64"},
        {"ADD_LOCK (M64, I8)", "lock add [m64], imm8"},
        {"MOVSX (R64, R8l)", "movsx r64, r8"},
        {"SHL (R64, CL)", "shl r64, cl"},
        {"sal r64, 1", "shl r64, 1"},
        {"cmovne r64, r64", "cmovnz r64, r64"},
        {"LEA_B_IS_D8 (R64)", "lea r64, [r64+r64*8+disp8]"},
        {"LEA_B_I_R32", "lea r32, [r64+r64]"},
        {"lea r64, [ r64 + r64 ]", "lea r64, [r64+r64]"},
        {"mov r64, m64", "mov r64, [m64]"},
        {"MOVSD_XMM_0F10 (XMM, XMM)", "movsd xmm, xmm"},
        {"MOVSD_XMM_M64_XMM", "movsd [m64], xmm"},
        {"CMPSD_XMM (XMM, XMM, I8)", "cmpsd xmm, xmm, imm8"},
        {"PEXTRW_SSE4 (M16, XMM, I8)", "pextrw [m16], xmm, imm8"},
        {"PREFETCHT0 (M512)", "prefetcht0 [m8]"},
        {"MOVSB_REPE", "rep movsb"},
        {"VADDPS_EVEX (XMM, XMM, XMM)", "{evex} vaddps xmm, xmm, xmm"},
        {"VADDPS_Z (ZMM, K, ZMM, M32_1to16)", "vaddps zmm{k}{z}, zmm, [m32]{1to16}"},
        {"VADDPS_ZMM_K_ZMM_M32_1to16", "vaddps zmm{k}, zmm, [m32]{1to16}"},
        {"VADDPS_ER (ZMM, ZMM, ZMM)", "vaddps zmm, zmm, zmm {er}"},
        {"VPCMPEQD (K, K, ZMM, ZMM)", "vpcmpeqd k{k}, zmm, zmm"},
        {"KANDW (K, K, K)", "kandw k, k, k"},
        {"VPGATHERDD (YMM, VSIB_YMM, YMM)", "vpgatherdd ymm, [vsib_ymm], ymm"},
        {"VPGATHERDD_YMM_VSIB_YMM_YMM", "vpgatherdd ymm, [vsib_ymm], ymm"},
        {"FADD (ST(0), ST(i))", "fadd st0, st"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct form_facts facts;
        if (!arch_form_find(cases[i][0], &facts))
            fail_msg("%s was not found", cases[i][0]);
        assert_string_equal(facts.name, cases[i][1]);
    }
}

static void near_misses_are_no_form(void **state)
{
    (void)state;
    static const char *const texts[] = {"",
                                        "imul",
                                        "imul r64, r32",
                                        "imul r64,, r64",
                                        "imul rax, rbx",
                                        "lock add r64, r64",
                                        "add r64, r8h",
                                        "mov r64, [m63]",
                                        "{",
                                        "vaddps zmm, zmm, [m32]{1to3}",
                                        "vaddps zmm, zmm, [m32]{1to99}",
                                        "add r64, imm999",
                                        "lea r64, [*",
                                        "nop ("};
    struct form_facts facts;
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        if (arch_form_find(texts[i], &facts))
            fail_msg("\"%s\" was taken for %s", texts[i], facts.name);
}

/* Such as `xor rax, rax` and `vpsubd xmm0, xmm1, xmm1`. */
static bool reads_a_register_twice(const struct decoded *decoded)
{
    const ZydisDecodedOperand *operands = decoded->operands;
    for (unsigned i = 0; i < decoded->info.operand_count_visible; i++)
        for (unsigned j = 0; j < i; j++)
            if (operands[i].type == ZYDIS_OPERAND_TYPE_REGISTER &&
                operands[j].type == ZYDIS_OPERAND_TYPE_REGISTER &&
                operands[i].actions & operands[j].actions & ZYDIS_OPERAND_ACTION_MASK_READ &&
                operands[i].reg.value == operands[j].reg.value)
                return true;
    return false;
}

static void assert_holds_copies(const struct experiment *experiment, const char *form)
{
    struct code code = {(const uint8_t *)experiment->code.data, .size = experiment->code.size};
    struct decoded decoded;
    unsigned copies = 0;
    for (size_t at = 0; at < code.size; at += decoded.info.length) {
        struct spelling spelling;
        char name[FORM_NAME_BYTES];
        assert_true(ZYAN_SUCCESS(decode_at(code, at, &decoded)));
        spelling_of(&decoded, &spelling);
        spelling.evex = *form == '{' && decoded.info.encoding == ZYDIS_INSTRUCTION_ENCODING_EVEX;
        spelling_write(&spelling, name);
        copies += strcmp(name, form) == 0 && !reads_a_register_twice(&decoded);
    }
    if (!experiment->copies || copies < experiment->copies)
        fail_msg("%u of %u copies are sound ones of %s", copies, experiment->copies, form);
}

static void assert_generates(const char *form)
{
    size_t count;
    const char *reason;
    AUTO_FREE struct chain *chains = arch_form_chains(form, &count, &reason);
    assert_true(count || reason);
    for (size_t i = 0; i < count; i++) {
        assert_holds_copies(&chains[i].experiment, form);
        experiment_free(&chains[i].experiment);
    }
    AUTO_EXPERIMENT struct experiment copies, beside;
    arch_form_copies(form, 1, &copies);
    assert_holds_copies(&copies, form);
    if (arch_form_beside(form, "andn r64, r64, r64", 2, &beside))
        assert_holds_copies(&beside, form);
}

static void every_form_of_any_cpu_is_what_its_code_holds(void **state)
{
    (void)state;
    size_t count, measurable = 0;
    AUTO_FREE struct form_facts *forms = arch_forms_scan(&count);
    for (size_t i = 0; i < count; i++) {
        struct form_facts found;
        assert_true(arch_form_find(forms[i].name, &found));
        if (forms[i].on_host)
            assert_string_equal(found.name, forms[i].name);
        if (!found.skipped)
            assert_generates(found.name);
        measurable += found.on_host && !found.skipped;
    }
    assert_true(count > 13000 && measurable > 1500);
}

static void a_long_nop_has_the_documented_opcode(void **state)
{
    (void)state;
    AUTO_EXPERIMENT struct experiment in_register, in_memory;
    arch_form_copies("nop r32", 0, &in_register);
    arch_form_copies("nop [m16]", 0, &in_memory);
    assert_memory_equal(in_register.code.data, "\x0f\x1f\xc1", 3);
    assert_memory_equal(in_memory.code.data, "\x66\x0f\x1f\x01", 4);
}

/* A core on which a move to a vector and back takes 5 cycles, a compare and a conditional move 2,
 * each chain `chain` and each independent copy `copy`. */
struct scripted_core {
    double chain, copy;
};

static bool time_by_script(void *context, const struct experiment *experiment, enum purpose purpose,
                           struct timing *timing)
{
    const struct scripted_core *core = context;
    struct instruction first;
    arch_decode(
        (struct code){(const uint8_t *)experiment->code.data, .size = experiment->code.size}, 0,
        &first);
    double cycles = purpose == PURPOSE_AUXILIARY ? (strstr(first.text, "movd") ? 5 : 2)
                    : experiment->copies > 3     ? core->copy
                                                 : core->chain;
    *timing = (struct timing){{cycles, cycles, cycles}, .trusted = true};
    return true;
}

static struct latency longest_of(const char *form, struct scripted_core core)
{
    struct cost_memory costs = {0};
    struct latencies latencies = {0};
    assert_true(latencies_measure(&(struct experiment_timer){time_by_script, NULL, &core, &costs},
                                  form, &latencies));
    struct latency longest = *latencies.longest;
    free(latencies.items);
    cost_memory_free(&costs);
    return longest;
}

static void a_helper_of_known_cost_is_subtracted(void **state)
{
    (void)state;
    struct latency latency = longest_of("cmp r64, r64", (struct scripted_core){4, 0.25});
    assert_near(latency.timing.cycles.value, 3, 0);
    assert_false(latency.upper_bound);
}

static void half_a_round_trip_is_an_upper_bound(void **state)
{
    (void)state;
    struct latency latency = longest_of("pmovmskb r32, xmm", (struct scripted_core){6, 1});
    assert_near(latency.timing.cycles.value, 5, 0);
    assert_near(latency.timing.cycles.low, 2, 0);
    assert_true(latency.upper_bound);
}

static void a_throughput_bound_does_not_pass_for_latency(void **state)
{
    (void)state;
    assert_true(longest_of("bswap r64", (struct scripted_core){8, 8}).upper_bound);
    assert_false(longest_of("bswap r64", (struct scripted_core){8, 4}).upper_bound);
    assert_false(longest_of("bswap r64", (struct scripted_core){1, 1}).upper_bound);
}

static void an_eliminated_move_is_marked(void **state)
{
    (void)state;
    struct latency latency = longest_of("mov r64, r64", (struct scripted_core){0.2, 0.2});
    assert_true(latency.upper_bound && latency.is_eliminated);
    assert_near(latency.timing.cycles.low, 0, 0);
}

/* Chains are timed in order, and helpers cost a cycle each. */
static bool time_in_turn(void *context, const struct experiment *experiment, enum purpose purpose,
                         struct timing *timing)
{
    const double **next = context;
    double cycles = purpose == PURPOSE_AUXILIARY || !**next ? 1 : *(*next)++;
    (void)experiment;
    *timing = (struct timing){{cycles, cycles, cycles}, .trusted = true};
    return true;
}

/* Lists the pairs of `imul r16` that are independent, where those from dx take `merged` cycles and
 * the rest 5. */
static void assert_independent(double merged, const char *expected)
{
    size_t count;
    const char *reason;
    AUTO_FREE struct chain *chains = arch_form_chains("imul r16", &count, &reason);
    AUTO_FREE double *script = xcalloc(count + 1, sizeof *script);
    for (size_t i = 0; i < count; i++) {
        script[i] = (strcmp(chains[i].from, "dx") == 0 ? merged : 5) + chains[i].helper_count;
        experiment_free(&chains[i].experiment);
    }
    const double *next = script;
    struct cost_memory costs = {0};
    struct latencies latencies = {0};
    assert_true(latencies_measure(&(struct experiment_timer){time_in_turn, NULL, &next, &costs},
                                  "imul r16", &latencies));
    AUTO_BUFFER struct buffer found = {0};
    for (struct latency *pair = latencies.items; pair < latencies.items + count; pair++)
        if (pair->is_independent)
            buffer_printf(&found, "%s->%s ", pair->from, pair->to);
    assert_string_equal(buffer_text(&found), expected);
    free(latencies.items);
    cost_memory_free(&costs);
}

static void a_pair_with_no_dependency_is_no_latency(void **state)
{
    (void)state;
    assert_independent(0.1, "dx->ax dx->flags ");
    assert_independent(1, "dx->ax dx->flags ");
    assert_independent(5, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spellings_find_their_form),
        cmocka_unit_test(near_misses_are_no_form),
        cmocka_unit_test(every_form_of_any_cpu_is_what_its_code_holds),
        cmocka_unit_test(a_long_nop_has_the_documented_opcode),
        cmocka_unit_test(a_helper_of_known_cost_is_subtracted),
        cmocka_unit_test(half_a_round_trip_is_an_upper_bound),
        cmocka_unit_test(a_throughput_bound_does_not_pass_for_latency),
        cmocka_unit_test(an_eliminated_move_is_marked),
        cmocka_unit_test(a_pair_with_no_dependency_is_no_latency),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
