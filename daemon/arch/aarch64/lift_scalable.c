/* arch_lift, for SVE: its loop control and contiguous accesses exactly, and the rest roughly. */
#include "arch/aarch64/identify.h"
#include "arch/aarch64/lifter.h"

static unsigned lane_count(const struct lifter *lifter)
{
    return scalable_vector_bytes() >> field(lifter, 23, 22);
}

static unsigned result_predicate(const struct lifter *lifter)
{
    return FIRST_MASK + field(lifter, 3, 0);
}

/* How many lanes a pattern such as vl4 or mul3 selects. */
static unsigned pattern_count(unsigned pattern, unsigned lanes)
{
    unsigned fixed = pattern <= 8 ? pattern : pattern <= 13 ? 16U << (pattern - 9) : 0;
    switch (pattern) {
    case 0:
        return 1U << (31 - __builtin_clz(lanes));
    case 29:
        return lanes - lanes % 4;
    case 30:
        return lanes - lanes % 3;
    case 31:
        return lanes;
    default:
        return fixed <= lanes ? fixed : 0;
    }
}

/* cntw, incw, uqdecw and their like. Only an unsigned decrement is likely to saturate. */
static void lift_count(const struct lifter *lifter)
{
    struct operations *out = lifter->out;
    unsigned holder = general(lifter, RD),
             lanes = pattern_count(field(lifter, 9, 5), lane_count(lifter));
    unsigned count = lift_constant(out, lanes * (field(lifter, 19, 16) + 1));
    bool saturates = bit(lifter, 12), is_wide = bit(lifter, 20),
         is_unsigned = saturates && bit(lifter, 10);
    if (!saturates && !is_wide) {
        assign(lifter, holder, 8, count);
        return;
    }
    unsigned bytes = is_wide ? 8 : 4;
    bool subtracts = bit(lifter, saturates ? 11 : 10);
    unsigned value = lift(out, subtracts ? OP_SUBTRACT : OP_ADD, bytes, holder, count);
    if (subtracts && is_unsigned)
        value = either(lifter, compared(lifter, bytes, holder, count, IF_BELOW), ZERO, value);
    assign(lifter, holder, 8,
           is_wide || is_unsigned ? value : lift(out, OP_SIGN_EXTEND, 4, value, ZERO));
}

/* addvl, addpl and rdvl. */
static void lift_length(const struct lifter *lifter)
{
    int64_t bytes = a64_signed_bits(lifter->word, 10, 5) *
                    (scalable_vector_bytes() / (bit(lifter, 22) ? 8 : 1));
    if (bit(lifter, 23))
        assign(lifter, general(lifter, RD), 8, lift_constant(lifter->out, bytes));
    else
        assign(lifter, general_or_sp(lifter, RD), 8,
               with_constant(lifter, OP_ADD, 8, general_or_sp(lifter, RM), bytes));
}

/* whilelo, whilels, whilelt and whilele. N says that the first lane is active, Z that none is, and
 * C that the last is not. */
static void lift_while(const struct lifter *lifter)
{
    static const uint8_t conditions[2][2] = {{IF_LESS, IF_LESS_OR_EQUAL},
                                             {IF_BELOW, IF_BELOW_OR_EQUAL}};
    struct operations *out = lifter->out;
    unsigned a = general(lifter, RN), b = general(lifter, RM), bytes = bit(lifter, 12) ? 8 : 4;
    bool is_inclusive = bit(lifter, 4);
    unsigned is_first = compared(lifter, bytes, a, b, conditions[bit(lifter, 11)][is_inclusive]);
    unsigned needed = lift_constant(out, lane_count(lifter) - is_inclusive);
    unsigned is_last =
        compared(lifter, bytes, lift(out, OP_SUBTRACT, bytes, b, a), needed, IF_BELOW + 1);
    unsigned all = lift_constant(out, FLAG_NEGATIVE | FLAG_BORROW);
    unsigned some = either(lifter, is_last, all, lift_constant(out, FLAG_NEGATIVE));
    unsigned flags = either(lifter, is_first, some, lift_constant(out, FLAG_ZERO));
    /* This changes no bit, but the flags then tell how far apart the two registers were. */
    assign(lifter, FLAGS, 8, lift(out, OP_OR, 8, lift(out, OP_AND, 8, is_first, ZERO), flags));
    assign(lifter, result_predicate(lifter), 8, unknown(lifter, a, b));
}

static void move_vectors(const struct lifter *lifter, unsigned first, unsigned count,
                         unsigned bytes, unsigned offset)
{
    unsigned address = lift(lifter->out, OP_ADD, 8, general_or_sp(lifter, RN), offset);
    bool stores = field(lifter, 31, 29) == 7;
    unsigned value = stores ? ZERO : lift(lifter->out, OP_LOAD, bytes, address, ZERO);
    for (unsigned i = 0; i < count; i++) {
        unsigned holder = i ? listed_vector(lifter, RD, i) : first;
        if (stores)
            value = unknown(lifter, value, holder);
        else
            assign(lifter, holder, 8, unknown(lifter, value, ZERO));
    }
    if (stores)
        lift(lifter->out, OP_STORE, bytes, address, value);
}

/* Sizes are logarithms. Every lane counts as active. */
static void move_contiguous(const struct lifter *lifter, unsigned count, unsigned memory_size,
                            unsigned lane_size, bool has_index)
{
    unsigned bytes = count * (scalable_vector_bytes() >> lane_size << memory_size);
    unsigned offset =
        !has_index    ? lift_constant(lifter->out, a64_signed_bits(lifter->word, 19, 16) * bytes)
        : memory_size ? with_constant(lifter, OP_SHIFT_LEFT, 8, general(lifter, RM), memory_size)
                      : general(lifter, RM);
    move_vectors(lifter, vector(lifter, RD), count, bytes, offset);
}

/* ldr and str, of a vector or a predicate. */
static void move_whole(const struct lifter *lifter)
{
    bool is_vector = bit(lifter, 14);
    unsigned bytes = scalable_vector_bytes() / (is_vector ? 1 : 8);
    int64_t index = a64_signed_bits(lifter->word, 21, 16) * 8 + field(lifter, 12, 10);
    move_vectors(lifter, is_vector ? vector(lifter, RD) : result_predicate(lifter), 1, bytes,
                 lift_constant(lifter->out, index * bytes));
}

static void lift_load(const struct lifter *lifter)
{
    unsigned size = field(lifter, 24, 23), lane_size = field(lifter, 22, 21),
             form = field(lifter, 15, 13);
    bool is_signed = size > lane_size; /* which inverts both fields */
    if (form < 2)                      /* ld1rq */
        move_vectors(lifter, vector(lifter, RD), 1, A64_NEON_BYTES, ZERO);
    else if (form >= 6) /* ldnt1, and ld2 to ld4 */
        move_contiguous(lifter, lane_size + 1, size, size, form == 6);
    else
        move_contiguous(lifter, 1, is_signed ? 3 - size : size,
                        is_signed ? 3 - lane_size : lane_size, form != 5);
}

static void lift_access(const struct lifter *lifter)
{
    unsigned group = field(lifter, 31, 29), form = field(lifter, 15, 13);
    unsigned size = field(lifter, 24, 23), lane_size = field(lifter, 22, 21);
    if (matches(lifter, 0x1fc0a000, 0x05800000) && (group == 4 || group == 7)) {
        move_whole(lifter);
    } else if (group == 5) {
        lift_load(lifter);
    } else if (group == 7 && (form == 2 || (form == 7 && !bit(lifter, 20)))) {
        move_contiguous(lifter, 1, size, lane_size, form == 2);
    } else if (group == 7 && (form == 3 || form == 7)) { /* stnt1, and st2 to st4 */
        move_contiguous(lifter, lane_size + 1, size, size, form == 3);
    } else if (matches(lifter, 0xfe408000, 0x84408000)) { /* ld1r */
        unsigned bytes = 1U << (size > field(lifter, 14, 13) ? 3 - size : size);
        move_vectors(lifter, vector(lifter, RD), 1, bytes,
                     lift_constant(lifter->out, field(lifter, 21, 16) * bytes));
    } else if (matches(lifter, 0xffc08000, 0x85c00000)) { /* a prefetch */
        return;
    } else if (group == 7 ? form != 5 || !bit(lifter, 22) : form < 4 || bit(lifter, 22)) {
        /* A gather or scatter, whose indices are not known. */
        move_vectors(lifter, vector(lifter, RD), 1, 1U << size,
                     unknown(lifter, vector(lifter, RM), ZERO));
    } else if (group != 7) {
        assign(lifter, vector(lifter, RD), 8, unknown(lifter, vector(lifter, RN), ZERO));
    }
}

static void lift_predicate(const struct lifter *lifter)
{
    bool is_count = matches(lifter, 0xff30c000, 0x25208000); /* cntp, incp and their like */
    bool compares = !bit(lifter, 24) ||
                    (!bit(lifter, 21) && field(lifter, 15, 14) != 1 && field(lifter, 15, 14) != 3);
    unsigned source = compares ? vector(lifter, RN) : FIRST_MASK + field(lifter, 8, 5);
    if (is_count) {
        bool is_scalar = !bit(lifter, 19) || bit(lifter, 11);
        unsigned to = is_scalar ? general(lifter, RD) : vector(lifter, RD);
        unsigned count = unknown(lifter, source, ZERO);
        assign(lifter, to, 8, bit(lifter, 19) ? lift(lifter->out, OP_ADD, 8, to, count) : count);
    } else if (matches(lifter, 0xff3ffc10, 0x2518e000)) { /* ptrue keeps the flags */
        assign(lifter, result_predicate(lifter), 8, unknown(lifter, ZERO, ZERO));
    } else {
        unsigned value = unknown(lifter, source, ZERO);
        assign(lifter, result_predicate(lifter), 8, value);
        if (compares || bit(lifter, 21) || bit(lifter, 22) || matches(lifter, 0x3f0000, 0x190000))
            assign(lifter, FLAGS, 8, value);
    }
}

/* Most unpredicated forms have bit 21 set and read Zn and Zm; the others read Zn and Zd. */
static void lift_arithmetic(const struct lifter *lifter)
{
    bool is_floating = field(lifter, 31, 29) == 3, has_three = bit(lifter, 21);
    bool is_conversion = matches(lifter, 0xff38e000, 0x6510a000); /* from integers */
    bool is_plain = matches(lifter, 0xff20e000, 0x65000000);      /* unpredicated floating point */
    unsigned bytes = is_floating && !is_conversion ? 1U << field(lifter, 23, 22) : 0;
    unsigned second = has_three || is_plain ? vector(lifter, RM) : vector(lifter, RD);
    unsigned value = unknown(lifter, as_floating(lifter, vector(lifter, RN), bytes), second);
    if (is_floating && (has_three || is_plain))
        as_floating(lifter, second, bytes);
    if (is_floating && has_three)
        value = unknown(lifter, value, vector(lifter, RD));
    if (matches(lifter, 0xff204000, 0x65004000) || matches(lifter, 0xff3ce000, 0x65102000))
        assign(lifter, result_predicate(lifter), 8, value); /* fcmgt and its like */
    else if (matches(lifter, 0xff2ee000, 0x0520a000))       /* lasta and its like */
        assign(lifter, general(lifter, RD), 8, value);
    else
        assign(lifter, vector(lifter, RD), 8, value);
}

void lift_scalable(const struct lifter *lifter)
{
    if (bit(lifter, 31))
        lift_access(lifter);
    else if (matches(lifter, 0xff20e000, 0x0420e000))
        lift_count(lifter);
    else if (matches(lifter, 0xff20f800, 0x04205000))
        lift_length(lifter);
    else if (matches(lifter, 0xff20e400, 0x25200400))
        lift_while(lifter);
    else if (matches(lifter, 0xff20c000,
                     0x2520c000)) /* with a constant; dup and fdup read nothing */
        assign(lifter, vector(lifter, RD), 8,
               unknown(lifter, field(lifter, 20, 19) == 3 ? ZERO : vector(lifter, RD), ZERO));
    else if (field(lifter, 31, 29) == 1)
        lift_predicate(lifter);
    else if (matches(lifter, 0xff3ffc00, 0x05203800)) /* dup from a general register */
        assign(lifter, vector(lifter, RD), 8, unknown(lifter, general_or_sp(lifter, RN), ZERO));
    else
        lift_arithmetic(lifter);
}
