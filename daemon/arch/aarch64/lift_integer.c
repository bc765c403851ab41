/* arch_lift, for data processing on the general registers. */
#include "arch/aarch64/lifter.h"

static uint64_t ones(unsigned count)
{
    return count < 64 ? (1ULL << count) - 1 : UINT64_MAX;
}

static void set_result(const struct lifter *lifter, unsigned value)
{
    assign(lifter, general(lifter, RD), general_bytes(lifter), value);
}

static unsigned apply(const struct lifter *lifter, enum opcode opcode, unsigned a, unsigned b)
{
    return lift(lifter->out, opcode, general_bytes(lifter), a, b);
}

static unsigned apply_constant(const struct lifter *lifter, enum opcode opcode, unsigned a,
                               uint64_t constant)
{
    return with_constant(lifter, opcode, general_bytes(lifter), a, (int64_t)constant);
}

static unsigned shifted(const struct lifter *lifter, enum opcode opcode, unsigned a, unsigned count)
{
    return count ? apply_constant(lifter, opcode, a, count) : a;
}

/* The operations for lsl, lsr, asr and ror are in the order of their codes. */
static unsigned shifted_register(const struct lifter *lifter)
{
    return shifted(lifter, OP_SHIFT_LEFT + field(lifter, 23, 22), general(lifter, RM),
                   field(lifter, 15, 10));
}

unsigned lift_extended(const struct lifter *lifter, unsigned shift)
{
    unsigned bytes = 1U << field(lifter, 14, 13), value = general(lifter, RM);
    if (bytes < 8)
        value = lift(lifter->out, bit(lifter, 15) ? OP_SIGN_EXTEND : OP_MOVE, bytes, value, ZERO);
    return shift ? with_constant(lifter, OP_SHIFT_LEFT, 8, value, shift) : value;
}

/* Unoptimised code compares with subs and drops the difference, so none counts as kept. */
static unsigned flags_of_sum(const struct lifter *lifter, unsigned a, unsigned b)
{
    return lift_with(lifter->out, bit(lifter, 30) ? OP_COMPARE : OP_COMPARE_SUM,
                     general_bytes(lifter), a, b, true);
}

static void add_or_subtract(const struct lifter *lifter, unsigned a, unsigned b, bool may_write_sp)
{
    bool sets_flags = bit(lifter, 29);
    unsigned to = may_write_sp && !sets_flags ? general_or_sp(lifter, RD) : general(lifter, RD);
    if (sets_flags)
        assign(lifter, FLAGS, 8, flags_of_sum(lifter, a, b));
    if (to != ZERO)
        assign(lifter, to, 8, apply(lifter, bit(lifter, 30) ? OP_SUBTRACT : OP_ADD, a, b));
}

static void logical(const struct lifter *lifter, unsigned b, bool may_write_sp)
{
    static const enum opcode opcodes[] = {OP_AND, OP_OR, OP_XOR, OP_AND};
    unsigned kind = field(lifter, 30, 29), a = general(lifter, RN);
    bool sets_flags = kind == 3, is_move = opcodes[kind] == OP_OR && a == ZERO;
    unsigned result = is_move ? b : apply(lifter, opcodes[kind], a, b);
    if (sets_flags) /* ands clears the carry */
        assign(
            lifter, FLAGS, 8,
            with_constant(lifter, OP_OR, 8, apply(lifter, OP_COMPARE, result, ZERO), FLAG_BORROW));
    assign(lifter, may_write_sp && !sets_flags ? general_or_sp(lifter, RD) : general(lifter, RD),
           general_bytes(lifter), result);
}

/* A rotated run of ones, repeated in elements of 2 to 64 bits. */
static uint64_t bit_pattern(const struct lifter *lifter)
{
    unsigned length = field(lifter, 15, 10);
    unsigned size = 1U << (31 - __builtin_clz(bit(lifter, 22) << 6 | (~length & 63) | 1));
    unsigned rotation = field(lifter, 21, 16) % size;
    uint64_t run = ones(length % size + 1);
    uint64_t element = rotation ? (run >> rotation | run << (size - rotation)) & ones(size) : run;
    return element * (UINT64_MAX / ones(size));
}

static void move_wide(const struct lifter *lifter)
{
    unsigned shift = 16 * field(lifter, 22, 21);
    uint64_t part = (uint64_t)field(lifter, 20, 5) << shift;
    unsigned value = lift_constant(lifter->out, (int64_t)(bit(lifter, 30) ? part : ~part));
    if (bit(lifter, 29)) /* movk */
        value = apply(lifter, OP_OR, value,
                      apply_constant(lifter, OP_AND, general(lifter, RD), ~(ones(16) << shift)));
    set_result(lifter, value);
}

static unsigned low_bits(const struct lifter *lifter, unsigned value, unsigned count,
                         bool is_signed)
{
    unsigned spare = 8 * general_bytes(lifter) - count;
    if (!spare)
        return value;
    if (!is_signed)
        return apply_constant(lifter, OP_AND, value, ones(count));
    return shifted(lifter, OP_SHIFT_RIGHT_SIGNED, shifted(lifter, OP_SHIFT_LEFT, value, spare),
                   spare);
}

/* sbfm, bfm and ubfm, which are also the shifts by a constant and the extensions. */
static void bit_field(const struct lifter *lifter)
{
    unsigned width = 8 * general_bytes(lifter), kind = field(lifter, 30, 29);
    unsigned rotation = field(lifter, 21, 16) % width, count = field(lifter, 15, 10) % width + 1;
    bool is_signed = kind == 0, extracts = count > rotation;
    unsigned value = low_bits(lifter, general(lifter, RN), count, is_signed);
    value = extracts ? shifted(lifter, is_signed ? OP_SHIFT_RIGHT_SIGNED : OP_SHIFT_RIGHT, value,
                               rotation)
                     : shifted(lifter, OP_SHIFT_LEFT, value, width - rotation);
    if (kind == 1) {
        uint64_t replaced = extracts ? ones(count) >> rotation : ones(count) << (width - rotation);
        value = apply(lifter, OP_OR, value,
                      apply_constant(lifter, OP_AND, general(lifter, RD), ~replaced));
    }
    set_result(lifter, value);
}

static void extract(const struct lifter *lifter)
{
    unsigned width = 8 * general_bytes(lifter), count = field(lifter, 15, 10) % width;
    unsigned low = shifted(lifter, OP_SHIFT_RIGHT, general(lifter, RM), count);
    unsigned high =
        count ? shifted(lifter, OP_SHIFT_LEFT, general(lifter, RN), width - count) : ZERO;
    set_result(lifter, apply(lifter, OP_OR, low, high));
}

/* smax, umax, smin and umin, in the order of their codes. */
static unsigned extreme(const struct lifter *lifter, unsigned kind, unsigned b)
{
    unsigned a = general(lifter, RN), condition = (kind & 1 ? IF_BELOW : IF_LESS) + !(kind & 2);
    return either(lifter, compared(lifter, general_bytes(lifter), a, b, condition), a, b);
}

static void add_immediate(const struct lifter *lifter)
{
    int64_t constant = field(lifter, 21, 10) << 12 * bit(lifter, 22);
    if (!bit(lifter, 23)) {
        add_or_subtract(lifter, general_or_sp(lifter, RN), lift_constant(lifter->out, constant),
                        true);
    } else if (bit(lifter, 22)) {
        constant = bit(lifter, 18) ? field(lifter, 17, 10) : a64_signed_bits(lifter->word, 17, 10);
        set_result(lifter,
                   extreme(lifter, field(lifter, 19, 18), lift_constant(lifter->out, constant)));
    } else { /* of memory tags */
        assign(lifter, general_or_sp(lifter, RD), 8,
               unknown(lifter, general_or_sp(lifter, RN), ZERO));
    }
}

void lift_integer_immediate(const struct lifter *lifter)
{
    uint64_t address = lifter->target & (bit(lifter, 31) ? -RELATIVE_PAGE_BYTES : -1);
    switch (field(lifter, 25, 23)) {
    case 0 ... 1: /* adr and adrp */
        assign(lifter, general(lifter, RD), 8, lift_constant(lifter->out, (int64_t)address));
        break;
    case 2 ... 3:
        add_immediate(lifter);
        break;
    case 4:
        logical(lifter, lift_constant(lifter->out, (int64_t)bit_pattern(lifter)), true);
        break;
    case 5:
        move_wide(lifter);
        break;
    case 6:
        bit_field(lifter);
        break;
    default:
        extract(lifter);
    }
}

/* The carry out is wrong only where adding the carry to Rm wraps around. */
static void add_with_carry(const struct lifter *lifter)
{
    enum {
        CARRY_SET = 2
    };
    unsigned carry = lift_condition(lifter, CARRY_SET + bit(lifter, 30));
    add_or_subtract(lifter, general(lifter, RN), apply(lifter, OP_ADD, general(lifter, RM), carry),
                    false);
}

static void conditional_compare(const struct lifter *lifter)
{
    unsigned b =
        bit(lifter, 11) ? lift_constant(lifter->out, field(lifter, 20, 16)) : general(lifter, RM);
    unsigned otherwise = bit(lifter, 3) * FLAG_NEGATIVE | bit(lifter, 2) * FLAG_ZERO |
                         !bit(lifter, 1) * FLAG_BORROW | bit(lifter, 0) * FLAG_OVERFLOW;
    unsigned condition = lift_condition(lifter, field(lifter, 15, 12));
    unsigned flags = flags_of_sum(lifter, general(lifter, RN), b);
    assign(lifter, FLAGS, 8,
           either(lifter, condition, flags, lift_constant(lifter->out, otherwise)));
}

static void conditional_select(const struct lifter *lifter)
{
    unsigned code = field(lifter, 15, 12), a = general(lifter, RN), b = general(lifter, RM);
    bool inverts = bit(lifter, 30), increments = bit(lifter, 10);
    /* cset is the test itself, which still tells how far apart the compared values were. */
    if (a == ZERO && b == ZERO && increments && !inverts && code < 14) {
        set_result(lifter, lift_condition(lifter, code ^ 1));
        return;
    }
    b = inverts ? apply_constant(lifter, OP_XOR, b, UINT64_MAX) : b;
    b = increments ? apply_constant(lifter, OP_ADD, b, 1) : b;
    set_result(lifter, either(lifter, lift_condition(lifter, code), a, b));
}

static unsigned of_two_sources(const struct lifter *lifter)
{
    unsigned code = field(lifter, 15, 10), a = general(lifter, RN), b = general(lifter, RM);
    switch (code) {
    case 2 ... 3:
        return apply(lifter, code & 1 ? OP_DIVIDE_SIGNED : OP_DIVIDE, a, b);
    case 8 ... 11:
        return apply(lifter, OP_SHIFT_LEFT + code % 4, a, b);
    case 24 ... 27:
        return extreme(lifter, code % 4, b);
    default:
        return unknown(lifter, a, b);
    }
}

/* Compilers count trailing zeros with rbit and clz, so the guess has its highest bit right. */
static unsigned reversed_bits(const struct lifter *lifter, unsigned a)
{
    unsigned top = lift_constant(lifter->out, (int64_t)(1ULL << (8 * general_bytes(lifter) - 1)));
    unsigned highest =
        apply(lifter, OP_SHIFT_RIGHT, top, apply(lifter, OP_TRAILING_ZEROS, a, ZERO));
    return apply(lifter, OP_OR, highest, unknown(lifter, a, ZERO));
}

static unsigned of_one_source(const struct lifter *lifter)
{
    unsigned a = general(lifter, RN);
    switch (field(lifter, 20, 10)) {
    case 0:
        return reversed_bits(lifter, a);
    case 4:
        return apply(lifter, OP_LEADING_ZEROS, a, ZERO);
    case 6:
        return apply(lifter, OP_TRAILING_ZEROS, a, ZERO);
    case 7:
        return apply(lifter, OP_COUNT_ONES, a, ZERO);
    case 8: /* abs */
        return extreme(lifter, 0, apply(lifter, OP_SUBTRACT, ZERO, a));
    case 64 ... 127: /* pointer authentication */
        return general(lifter, RD);
    default:
        return unknown(lifter, a, ZERO);
    }
}

static unsigned multiplied(const struct lifter *lifter)
{
    unsigned a = general(lifter, RN), b = general(lifter, RM);
    bool is_unsigned = bit(lifter, 23);
    if (bit(lifter, 22))
        return apply(lifter, is_unsigned ? OP_MULTIPLY_HIGH : OP_MULTIPLY_HIGH_SIGNED, a, b);
    if (bit(lifter, 21)) {
        a = lift(lifter->out, is_unsigned ? OP_MOVE : OP_SIGN_EXTEND, 4, a, ZERO);
        b = lift(lifter->out, is_unsigned ? OP_MOVE : OP_SIGN_EXTEND, 4, b, ZERO);
    }
    return apply(lifter, bit(lifter, 15) ? OP_SUBTRACT : OP_ADD, general(lifter, RA),
                 apply(lifter, OP_MULTIPLY, a, b));
}

void lift_integer_register(const struct lifter *lifter)
{
    if (matches(lifter, 0x11000000, 0)) {
        unsigned b = shifted_register(lifter);
        logical(lifter, bit(lifter, 21) ? apply_constant(lifter, OP_XOR, b, UINT64_MAX) : b, false);
    } else if (matches(lifter, 0x11200000, 0x01000000)) {
        add_or_subtract(lifter, general(lifter, RN), shifted_register(lifter), false);
    } else if (!bit(lifter, 28)) {
        add_or_subtract(lifter, general_or_sp(lifter, RN),
                        lift_extended(lifter, field(lifter, 12, 10)), true);
    } else if (bit(lifter, 24)) {
        set_result(lifter, multiplied(lifter));
    } else if (matches(lifter, 0x00e0fc00, 0)) {
        add_with_carry(lifter);
    } else if (field(lifter, 23, 21) == 2) {
        conditional_compare(lifter);
    } else if (field(lifter, 23, 21) == 4) {
        conditional_select(lifter);
    } else if (field(lifter, 23, 21) == 6) {
        set_result(lifter, bit(lifter, 30) ? of_one_source(lifter) : of_two_sources(lifter));
    } else { /* rmif and setf */
        assign(lifter, FLAGS, 8, unknown(lifter, FLAGS, general(lifter, RN)));
    }
}
