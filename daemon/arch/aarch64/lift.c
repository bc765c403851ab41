/* arch_lift: the choice of an instruction's group, and the branches and system instructions. */
#include "arch/aarch64/decoded.h"
#include "arch/aarch64/lifter.h"
#include "arch/layout.h"

const struct convention arch_convention = {.general_count = A64_REGISTERS,
                                           .stack_pointer = A64_SP,
                                           .result = 0,
                                           .link_register = A64_LR,
                                           .arguments = 0xff,
                                           .windows_arguments = 0xff,
                                           .order = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10,
                                                     11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21,
                                                     22, 23, 24, 25, 26, 27, 28, 29, 30, 31}};

unsigned lift_condition(const struct lifter *lifter, unsigned code)
{
    /* eq, cs, mi, vs, hi, ge and gt. A set carry means that nothing was borrowed. */
    static const uint8_t conditions[] = {
        IF_EQUAL,    IF_BELOW + 1,        IF_NEGATIVE, IF_OVERFLOW, IF_BELOW_OR_EQUAL + 1,
        IF_LESS + 1, IF_LESS_OR_EQUAL + 1};
    if (code / 2 == sizeof conditions)
        return lift_constant(lifter->out, 1);
    return lift_with(lifter->out, OP_TEST, 8, FLAGS, ZERO, conditions[code / 2] ^ (code & 1));
}

static unsigned branch_condition(const struct lifter *lifter)
{
    if (a64_is_flag_branch(lifter->word))
        return lift_condition(lifter, field(lifter, 3, 0));
    unsigned tested = general(lifter, RD), bytes = general_bytes(lifter);
    unsigned number = bit(lifter, 31) * 32 + field(lifter, 23, 19);
    if (a64_is_zero_branch(lifter->word))
        return compared(lifter, bytes, tested, ZERO, IF_EQUAL + bit(lifter, 24));
    /* A test of the sign is a comparison with 0, and can bound a loop. */
    if (number == 8 * bytes - 1)
        return compared(lifter, bytes, tested, ZERO, IF_NEGATIVE + !bit(lifter, 24));
    tested = with_constant(lifter, OP_AND, bytes, tested, (int64_t)(1ULL << number));
    return compared(lifter, bytes, tested, ZERO, IF_EQUAL + bit(lifter, 24));
}

static void lift_jump(const struct lifter *lifter, const struct reach *reach, uint64_t next)
{
    struct operations *out = lifter->out;
    bool is_direct = reach->flow == FLOW_JUMP || reach->flow == FLOW_CALL;
    bool is_authenticated_return = reach->flow == FLOW_RETURN && bit(lifter, 11);
    unsigned source = is_authenticated_return ? A64_LR : general(lifter, RN);
    unsigned destination = is_direct ? lift_constant(out, (int64_t)lifter->target)
                                     : lift(out, OP_MOVE, 8, source, ZERO);
    if (reach->flow == FLOW_CALL || reach->is_indirect_call)
        assign(lifter, A64_LR, 8, lift_constant(out, (int64_t)next));
    lift(out, OP_JUMP, 8, destination, ZERO);
}

/* Hints and barriers do nothing here, and a signed pointer is taken to equal the plain one. */
static void lift_system(const struct lifter *lifter)
{
    unsigned holder = general(lifter, RD);
    uint32_t word = lifter->word & ~31U;
    if (word >> 24 != 0xd5)
        lift(lifter->out, OP_TRAP, 0, ZERO, ZERO);
    else if (word == a64_mrs(0, A64_TPIDR))
        assign(lifter, holder, 8,
               lift_constant(lifter->out, (int64_t)scratch_pointer(SCRATCH_THREAD_AREA)));
    else if (word == a64_msr(A64_NZCV, 0))
        assign(lifter, FLAGS, 8, unknown(lifter, holder, ZERO));
    else if (bit(lifter, 21)) /* any other mrs */
        assign(lifter, holder, 8, unknown(lifter, ZERO, ZERO));
}

static void lift_control(const struct lifter *lifter, const struct reach *reach, uint64_t next)
{
    if (reach->flow == FLOW_CONDITIONAL)
        lift(lifter->out, OP_BRANCH, 8, branch_condition(lifter), ZERO);
    else if (reach->is_indirect || (reach->flow >= FLOW_JUMP && reach->flow <= FLOW_RETURN))
        lift_jump(lifter, reach, next);
    else
        lift_system(lifter);
}

void arch_lift(struct code code, size_t offset, uint64_t address, struct operations *operations)
{
    struct reach reach = arch_reach(code, offset);
    struct lifter lifter = {operations, reach.length == A64_WORD_BYTES ? word_at(code, offset) : 0,
                            address + reach.target};
    operations->count = 0;
    if (matches(&lifter, 0x1c000000, 0x10000000))
        lift_integer_immediate(&lifter);
    else if (matches(&lifter, 0x1c000000, 0x14000000))
        lift_control(&lifter, &reach, address + offset + A64_WORD_BYTES);
    else if (matches(&lifter, 0x0a000000, 0x08000000))
        lift_memory(&lifter);
    else if (matches(&lifter, 0x0e000000, 0x0a000000))
        lift_integer_register(&lifter);
    else if (matches(&lifter, 0x0e000000, 0x0e000000))
        lift_vector(&lifter);
    else if (matches(&lifter, 0x1e000000, 0x04000000))
        lift_scalable(&lifter);
    else if (!matches(&lifter, 0x9e000000, 0x80000000)) /* SME works on registers of its own */
        lift(operations, OP_TRAP, 0, ZERO, ZERO);
}
