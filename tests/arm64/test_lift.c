/* Random instructions of each group, both lifted and run on the CPU. A value that the operations
 * know must be the CPU's, and one that they guess must depend on no other registers than they say.
 */
#include <signal.h>
#include <stdio.h>
#include <sys/auxv.h>

#include "arch/aarch64/a64.h"
#include "base/memory.h"
#include "loop/value.h"
#include "real_cpu.h"

enum {
    WORDS_PER_GROUP = 150,
    MEMORY_BYTES = 0x4400,
    BASE = 1, /* these two registers make addresses */
    INDEX = 2,
    FLAGS_SOURCE = 31,
    SKIPPED = 17, /* a taken branch skips an instruction that clears this register */
};

/* Register fields that are kept below 8. */
enum {
    LOW_RD = 0x18,
    LOW_RN = LOW_RD << 5,
    LOW_RA = LOW_RD << 10,
    LOW_RM = LOW_RD << 16,
    LOW_TWO = LOW_RD | LOW_RN,
    LOW_THREE = LOW_TWO | LOW_RM,
};

/* Rn is BASE, and Rt is from 4 to 7. */
#define ACCESS(mask, value) (mask) | 0x3fc, (value) | BASE << 5 | 4
/* And Rm is INDEX. */
#define INDEXED(mask, value) ACCESS((mask) | 0x1f0000, (value) | INDEX << 16)

enum traits {
    EXACT = 1, /* no general register or flag is guessed */
    ADDRESSES = 2,
};

/* The words whose bits under `mask` are `value`. */
struct group {
    const char *name;
    uint32_t mask, value;
    unsigned traits;
};

static uint8_t memory[MEMORY_BYTES], lifted_memory[MEMORY_BYTES];
static sigjmp_buf undefined;

static void on_undefined(int signal)
{
    siglongjmp(undefined, signal);
}

static bool has_sve(void)
{
    return getauxval(AT_HWCAP) & HWCAP_SVE;
}

static uint64_t flags_of(uint64_t nzcv)
{
    return (nzcv >> 31 & 1) * FLAG_NEGATIVE | (nzcv >> 30 & 1) * FLAG_ZERO |
           (~nzcv >> 29 & 1) * FLAG_BORROW | (nzcv >> 28 & 1) * FLAG_OVERFLOW;
}

static bool is_tested(unsigned holder)
{
    return holder < TESTED_GENERAL || holder / 32 == FIRST_VECTOR / 32 || holder == FLAGS;
}

static uint64_t content(const struct registers *registers, unsigned holder)
{
    return holder == FLAGS         ? flags_of(registers->nzcv)
           : holder < FIRST_VECTOR ? registers->general[holder]
                                   : registers->vectors[holder - FIRST_VECTOR][0];
}

/* The CPU has run already, so a guessed store takes its bytes from there. */
static void access_memory(const struct operation *operation, struct value *holders)
{
    const struct value *address = &holders[operation->a], *stored = &holders[operation->b];
    size_t at = address->bits - (uint64_t)memory;
    assert_in_range(at, 0, MEMORY_BYTES - operation->bytes);
    bool is_wide = operation->bytes > 8;
    if (operation->opcode == OP_STORE) {
        memcpy(lifted_memory + at,
               is_wide || stored->is_guessed ? memory + at : (const uint8_t *)&stored->bits,
               operation->bytes);
        return;
    }
    holders[operation->to] = (struct value){.sources = address->sources, .is_guessed = is_wide};
    memcpy(&holders[operation->to].bits, lifted_memory + at, is_wide ? 8 : operation->bytes);
}

static void emulate(uint32_t word, const struct registers *before, struct value *holders)
{
    for (unsigned holder = 0; holder < HOLDERS; holder++)
        holders[holder] =
            !is_tested(holder)
                ? (struct value){0}
                : (struct value){content(before, holder),
                                 .sources = 1ULL << (holder == FLAGS ? FLAGS_SOURCE : holder)};
    struct operations operations;
    arch_lift((struct code){(const uint8_t *)&word, .size = sizeof word}, 0,
              IMAGE_ADDRESS + sizeof word, &operations);
    bool is_taken = false;
    for (const struct operation *item = operations.items;
         item < operations.items + operations.count; item++) {
        assert_int_not_equal(item->opcode, OP_TRAP);
        if (item->opcode == OP_LOAD || item->opcode == OP_STORE)
            access_memory(item, holders);
        else if (item->opcode == OP_BRANCH || item->opcode == OP_JUMP)
            is_taken = holders[item->a].bits;
        else
            holders[item->to] = value_compute(item, holders);
    }
    if (!is_taken)
        holders[SKIPPED] = (struct value){0};
}

static struct registers run_word(uint32_t word, struct registers before)
{
    uint32_t code[] = {has_sve() ? a64_ptrue(0) : A64_NOP, word, a64_movz(SKIPPED, 0, 0), A64_RET};
    return run_code(code, sizeof code, before);
}

static struct registers change_all_but(struct registers registers, uint64_t sources)
{
    struct registers other = random_registers();
    for (unsigned i = 0; i < TESTED_GENERAL; i++)
        registers.general[i] = (sources >> i & 1 ? &registers : &other)->general[i];
    for (unsigned i = 0; i < A64_REGISTERS; i++)
        if (!(sources >> (FIRST_VECTOR + i) & 1))
            memcpy(registers.vectors[i], other.vectors[i], sizeof *other.vectors);
    registers.nzcv = (sources >> FLAGS_SOURCE & 1 ? &registers : &other)->nzcv;
    return registers;
}

static bool is_right(const struct group *group, uint32_t word, const struct registers *before)
{
    memcpy(lifted_memory, memory, sizeof memory);
    struct registers after = run_word(word, *before);
    struct value holders[HOLDERS];
    emulate(word, before, holders);
    bool right = memcmp(lifted_memory, memory, sizeof memory) == 0;
    for (unsigned holder = 0; holder <= FLAGS; holder++) {
        if (!is_tested(holder))
            continue;
        uint64_t expected = holders[holder].bits;
        if (holders[holder].is_guessed) {
            struct registers again =
                run_word(word, change_all_but(*before, holders[holder].sources));
            expected = content(&again, holder);
            right &= !(group->traits & EXACT) || holder / 32 == FIRST_VECTOR / 32;
        }
        right &= content(&after, holder) == expected;
    }
    return right;
}

/* Returns 1 if the CPU knows the word, else 0. */
static unsigned try_word(const struct group *group, uint32_t word, unsigned *wrong)
{
    struct registers before = random_registers();
    if (group->traits & ADDRESSES) {
        before.general[BASE] = ((uint64_t)memory + MEMORY_BYTES / 2) & -64;
        before.general[INDEX] %= 32;
    }
    if (sigsetjmp(undefined, 1))
        return 0;
    if (!is_right(group, word, &before) && ++*wrong < 40)
        printf("%s: 0x%08x is lifted wrongly\n", group->name, word);
    return 1;
}

static void check_groups(const struct group *groups, size_t count)
{
    unsigned wrong = 0;
    signal(SIGILL, on_undefined);
    for (size_t i = 0; i < MEMORY_BYTES; i++)
        memory[i] = next_random();
    for (const struct group *group = groups; group < groups + count; group++) {
        unsigned known = 0;
        for (unsigned i = 0; known < WORDS_PER_GROUP && i < 20 * WORDS_PER_GROUP; i++)
            known += try_word(group, (next_random() & ~group->mask) | group->value, &wrong);
        if (known < WORDS_PER_GROUP)
            fail_msg("%s: the CPU knows only %u words", group->name, known);
    }
    assert_int_equal(wrong, 0);
}

static void integer_instructions(void **state)
{
    (void)state;
    static const struct group groups[] = {
        {"adr", 0x1f000000 | LOW_RD, 0x10000000, EXACT},
        {"add a constant", 0x1f800000 | LOW_TWO, 0x11000000, EXACT},
        {"compare with a constant", 0x3ffff01f | LOW_RN, 0x3100001f, EXACT},
        {"bit pattern", 0x1f800000 | LOW_TWO, 0x12000000, EXACT},
        {"move wide", 0x1f800000 | LOW_RD, 0x12800000, EXACT},
        {"bit field", 0x1f800000 | LOW_TWO, 0x13000000, EXACT},
        {"extract", 0x7fa00000 | LOW_THREE, 0x13800000, EXACT},
        {"logical", 0x1f000000 | LOW_THREE, 0x0a000000, EXACT},
        {"move", 0x7f0003e0 | LOW_RD | LOW_RM, 0x2a0003e0, EXACT},
        {"add", 0x1f200000 | LOW_THREE, 0x0b000000, EXACT},
        {"add extended", 0x1fe00000 | LOW_THREE, 0x0b200000, EXACT},
        {"add with carry", 0x3fe0fc00 | LOW_THREE, 0x1a000000, EXACT},
        {"conditional compare", 0x3fe00410 | LOW_RN | LOW_RM, 0x3a400000, EXACT},
        {"conditional select", 0x3fe00800 | LOW_THREE, 0x1a800000, EXACT},
        {"cset", 0x3fff0be0 | LOW_RD, 0x1a9f03e0, EXACT},
        {"divide and shift", 0x7fe0d000 | LOW_THREE, 0x1ac00000, EXACT},
        {"one source", 0x7fffc000 | LOW_TWO, 0x5ac00000, 0},
        {"multiply", 0x7f000000 | LOW_THREE | LOW_RA, 0x1b000000, EXACT},
        {"b.cond", 0xfffffff0, 0x54000040, EXACT},
        {"cbz", 0x7effffe0 | LOW_RD, 0x34000040, EXACT},
        {"tbz", 0x7e07ffe0 | LOW_RD, 0x36000040, EXACT},
        {"tbz of the sign", 0x7effffe0 | LOW_RD, 0x36f80040, EXACT},
    };
    check_groups(groups, COUNT_OF(groups));
}

static void loads_and_stores(void **state)
{
    (void)state;
    static const struct group groups[] = {
        {"scaled offset", ACCESS(0x3b3c0000, 0x39000000), EXACT | ADDRESSES},
        {"unscaled offset", ACCESS(0x3b200000, 0x38000000), EXACT | ADDRESSES},
        {"index", INDEXED(0x3b200c00, 0x38200800), EXACT | ADDRESSES},
        {"pair", ACCESS(0x3a007c00, 0x28000c00), EXACT | ADDRESSES},
        {"pair over its base", 0x3fc07fff, 0x29400c21, EXACT | ADDRESSES},
        {"ordered", ACCESS(0x3fbf7c00, 0x089f7c00), EXACT | ADDRESSES},
        {"atomic", INDEXED(0x3f200c00, 0x38200000), EXACT | ADDRESSES},
        {"compare and swap", INDEXED(0x3fa07c00, 0x08a07c00), EXACT | ADDRESSES},
        {"structures", ACCESS(0xbfbf0000, 0x0c9f0000), EXACT | ADDRESSES},
        {"structures with a step", INDEXED(0xbfa00000, 0x0c800000), EXACT | ADDRESSES},
        {"lanes", ACCESS(0xbf9f0000, 0x0d9f0000), EXACT | ADDRESSES},
    };
    check_groups(groups, COUNT_OF(groups));
}

static void floating_point_and_neon(void **state)
{
    (void)state;
    static const struct group groups[] = {
        {"conversion", 0x7f20fc00 | LOW_TWO, 0x1e200000, 0},
        {"fixed point", 0x7f3c0000 | LOW_TWO, 0x1e000000, 0},
        {"one source", 0xff3c7c00, 0x1e204000, EXACT},
        {"compare", 0xff20fc07, 0x1e202000, 0},
        {"scalar", 0xff200000 | LOW_TWO, 0x1e200000, 0},
        {"fmadd", 0xff000000, 0x1f000000, EXACT},
        {"three of a kind", 0x8f200400 | LOW_TWO, 0x0e200400, 0},
        {"logical", 0x9f20fc00 | 0x1e03c0, 0x0e201c00, EXACT},
        {"three different", 0x9f200c00, 0x0e200000, EXACT},
        {"two registers", 0x9f2e0c00, 0x0e200800, EXACT},
        {"copy", 0x9fe08400 | LOW_TWO, 0x0e000400, 0},
        {"permute", 0x9f208400, 0x0e000000, EXACT},
        {"constant", 0x9fff0fc0, 0x0f000400, EXACT},
        {"shift", 0x9f800400, 0x0f000400, EXACT},
        {"by element", 0x9f000400, 0x0f000000, EXACT},
    };
    check_groups(groups, COUNT_OF(groups));
}

static void sve_loops(void **state)
{
    (void)state;
    static const struct group groups[] = {
        {"count", 0xff30fc00 | LOW_RD, 0x0420e000, EXACT},
        {"increment", 0xff30f800 | LOW_RD, 0x0430e000, EXACT},
        {"saturating decrement", 0xff20fc00 | LOW_RD, 0x0420fc00, EXACT},
        {"addvl", 0xffa0f800 | LOW_RD | LOW_RM, 0x04205000, EXACT},
        {"rdvl", 0xfffff800 | LOW_RD, 0x04bf5000, EXACT},
        {"whilelo and whilelt", 0xff20e410 | LOW_RN | LOW_RM, 0x25200400, EXACT},
        {"ld1 with an index", INDEXED(0xfe00fc00, 0xa4004000), EXACT | ADDRESSES},
        {"ld1 with an offset", ACCESS(0xfe10fc00, 0xa400a000), EXACT | ADDRESSES},
        {"ld2 to ld4", ACCESS(0xfe10fc00, 0xa400e000), EXACT | ADDRESSES},
        {"ld1r", ACCESS(0xfe409c00, 0x84408000), EXACT | ADDRESSES},
        {"st1 to st4 with an index", INDEXED(0xfe80dc00, 0xe4004000), EXACT | ADDRESSES},
        {"str", ACCESS(0xffffe000, 0xe5bf4000), EXACT | ADDRESSES},
        {"st1 to st4 with an offset", ACCESS(0xfe00fc00, 0xe400e000), EXACT | ADDRESSES},
    };
    if (!has_sve()) {
        print_message("this CPU has no SVE\n");
        skip();
    }
    check_groups(groups, COUNT_OF(groups));
}

int main(void)
{
    map_at(IMAGE_ADDRESS, IMAGE_LIMIT);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(integer_instructions),
        cmocka_unit_test(loads_and_stores),
        cmocka_unit_test(floating_point_and_neon),
        cmocka_unit_test(sve_loops),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
