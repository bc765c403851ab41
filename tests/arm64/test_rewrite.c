/* What the emitters write is run on the CPU, and must keep every other register and flag. */
#include "arch/aarch64/encode.h"
#include "arch/rewrite.h"
#include "real_cpu.h"

enum {
    MARK = 9,     /* a register that is cleared if a branch is taken */
    FAR = 0xf0000 /* beyond the reach of tbz */
};

static uint64_t *word_in_harness(uint64_t address)
{
    return (uint64_t *)address;
}

static struct code code_of(const uint32_t *word)
{
    return (struct code){(const uint8_t *)word, .size = sizeof *word};
}

/* Runs the image, and empties it. */
static void expect(struct buffer *image, struct registers before, struct registers expected)
{
    put(image, A64_RET);
    struct registers after = run_code(image->data, image->size, before);
    assert_memory_equal(&after, &expected, sizeof after);
    buffer_free(image);
}

static void expect_branch(struct buffer *image, size_t branch, bool taken, struct registers before,
                          struct registers expected)
{
    put(image, A64_RET);
    buffer_extend(image, FAR);
    assert_true(arch_aim_branch((uint8_t *)image->data, image->size, branch, (int64_t)image->size));
    put(image, a64_movz(MARK, 0, 0));
    before.general[MARK] = 1;
    expected.general[MARK] = !taken;
    expect(image, before, expected);
}

static void stores_and_counters(void **state)
{
    (void)state;
    struct buffer image = {0};
    struct registers before = random_registers();
    uint8_t bytes[18] = {0};
    for (unsigned size = 1; size <= 8; size *= 2)
        arch_emit_store(&image, (uint64_t)bytes + size, size, 0x0807060504030201);
    uint64_t counter = HARNESS_ADDRESS + HARNESS_SIZE - 8;
    arch_emit_increment(&image, counter);
    arch_emit_increment(&image, counter);
    expect(&image, before, before);
    assert_memory_equal(bytes, "\0\1\1\2\1\2\3\4\1\2\3\4\5\6\7\10\0", sizeof bytes);
    assert_int_equal(*word_in_harness(counter), 2);
}

static void registers_are_set(void **state)
{
    (void)state;
    struct buffer image = {0};
    struct registers before = random_registers(), expected = before;
    arch_emit_set_register(&image, PAGE, expected.general[PAGE] = 0xffff00001234);
    put(&image, a64_move_sp(0, A64_SP));
    arch_emit_set_register(&image, A64_SP, expected.general[1] = HARNESS_ADDRESS + HARNESS_SIZE);
    put(&image, a64_move_sp(1, A64_SP));
    put(&image, a64_move_sp(A64_SP, 0));
    arch_emit_set_register(&image, 0, expected.general[0] = 0);
    expect(&image, before, expected);
}

static void conditions_reach_far(void **state)
{
    (void)state;
    static const uint32_t branches[] = {0x54ffffe0, 0xb4ffffe0, 0x3607ffe0}; /* if x0 or Z says 0 */
    struct buffer image = {0};
    for (unsigned i = 0; i < 6; i++) {
        struct registers before = random_registers();
        before.general[0] = i % 2;
        before.nzcv = !(i % 2) << 30;
        size_t branch = arch_emit_branch_like(&image, code_of(&branches[i / 2]), 0);
        expect_branch(&image, branch, !(i % 2), before, before);
    }
    uint32_t word = branches[2];
    assert_false(arch_aim_branch((uint8_t *)&word, sizeof word, 0, FAR));
    assert_int_equal(word, branches[2]);
}

static void countdowns_and_comparisons(void **state)
{
    (void)state;
    struct buffer image = {0};
    for (uint64_t count = 1; count <= 2; count++) {
        struct registers before = random_registers(), expected = before;
        *word_in_harness(COUNTDOWN_ADDRESS) = count;
        expect_branch(&image, arch_emit_branch_if_equal(&image, COUNTDOWN_ADDRESS, 2), count == 2,
                      before, before);
        expect_branch(&image, arch_emit_countdown(&image, NO_REGISTER), count == 1, before, before);
        assert_int_equal(*word_in_harness(COUNTDOWN_ADDRESS), count - 1);
        before.general[3] = count;
        expected.general[3] = count - 1;
        expect_branch(&image, arch_emit_countdown(&image, 3), count == 1, before, expected);
    }
}

static void destinations_are_saved(void **state)
{
    (void)state;
    struct buffer image = {0};
    for (unsigned number = PAGE - 1; number <= VALUE; number++) {
        struct registers before = random_registers();
        uint32_t word = 0xd63f0000 | number << 5; /* blr */
        assert_true(arch_reach(code_of(&word), 0).is_indirect_call);
        arch_emit_save_destination(&image, code_of(&word), 0, MODULE_ADDRESS);
        expect(&image, before, before);
        assert_int_equal(*word_in_harness(DESTINATION_ADDRESS), before.general[number]);
    }
}

static void moved_operands_keep_their_targets(void **state)
{
    (void)state;
    /* Each refers to 8 bytes on: adr x0, adrp x1, ldr x2, ldr w3, ldrsw x4, ldr s5, ldr q6, prfm.
     */
    static const uint32_t words[] = {0x10000040, 0x90000001, 0x58000042, 0x18000043,
                                     0x98000044, 0x1c000045, 0x9c000046, 0xd8000040};
    uint64_t address = BLOCK_COUNTERS_ADDRESS + 8, *data = word_in_harness(address + 8);
    struct buffer image = {0};
    struct registers before = random_registers(), expected = before;
    expected.general[0] = address + 8;
    expected.general[1] = address & -4096;
    expected.general[2] = expected.vectors[6][0] = data[0] = 0x1122334485667788;
    expected.general[3] = expected.vectors[5][0] = 0x85667788;
    expected.general[4] = 0xffffffff85667788;
    expected.vectors[5][1] = 0;
    expected.vectors[6][1] = data[1] = 5;
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        arch_emit_moved(&image, code_of(&words[i]), 0, address);
    expect(&image, before, expected);
}

int main(void)
{
    map_at(IMAGE_ADDRESS, IMAGE_LIMIT);
    map_at(HARNESS_ADDRESS, HARNESS_SIZE);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stores_and_counters),
        cmocka_unit_test(registers_are_set),
        cmocka_unit_test(conditions_reach_far),
        cmocka_unit_test(countdowns_and_comparisons),
        cmocka_unit_test(destinations_are_saved),
        cmocka_unit_test(moved_operands_keep_their_targets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
