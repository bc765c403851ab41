/* arch_lift, for floating point and NEON. Only plain moves give known values. Of the rest it
 * matters which registers they read, and whether as floating-point numbers. */
#include "arch/aarch64/lifter.h"

/* What an instruction reads to write Rd. */
struct reading {
    bool rn, rm, rd;
    unsigned floating_bytes; /* of the lanes, or 0 */
};

static void combine(const struct lifter *lifter, struct reading reading, unsigned other)
{
    const bool reads[] = {reading.rn, reading.rm, reading.rd};
    const enum register_field fields[] = {RN, RM, RD};
    unsigned value = unknown(lifter, other, ZERO);
    for (unsigned i = 0; i < 3; i++)
        if (reads[i])
            value = unknown(lifter, value,
                            as_floating(lifter, vector(lifter, fields[i]), reading.floating_bytes));
    assign(lifter, vector(lifter, RD), 8, value);
}

static unsigned scalar_bytes(const struct lifter *lifter)
{
    return bit(lifter, 23) ? 2 : bit(lifter, 22) ? 8 : 4;
}

static unsigned scalar(const struct lifter *lifter, enum register_field at)
{
    return as_floating(lifter, vector(lifter, at), scalar_bytes(lifter));
}

/* Between general and vector registers. */
static void lift_conversion(const struct lifter *lifter)
{
    unsigned code = field(lifter, 18, 16), from = general(lifter, RN), to = general(lifter, RD);
    bool is_plain_move = code >= 6 && !field(lifter, 20, 19);
    if (is_plain_move && code == 6)
        assign(lifter, to, scalar_bytes(lifter), vector(lifter, RN));
    else if (is_plain_move)
        assign(lifter, vector(lifter, RD), scalar_bytes(lifter), from);
    else if (code == 2 || code == 3 || code == 7) /* from an integer, or into the upper half */
        combine(lifter, (struct reading){.rd = code == 7}, from);
    else
        assign(lifter, to, 8, unknown(lifter, scalar(lifter, RN), ZERO));
    if (matches(lifter, 0xfffffc00, 0x1e7e0000)) /* fjcvtzs */
        assign(lifter, FLAGS, 8, unknown(lifter, vector(lifter, RN), ZERO));
}

static void lift_floating(const struct lifter *lifter)
{
    struct reading both = {true, true, false, scalar_bytes(lifter)};
    if (bit(lifter, 24)) { /* fmadd */
        combine(lifter, both, scalar(lifter, RA));
    } else if (!bit(lifter, 21) || !field(lifter, 15, 10)) {
        lift_conversion(lifter);
    } else if (field(lifter, 20, 10) == 0x10) { /* fmov */
        assign(lifter, vector(lifter, RD), scalar_bytes(lifter), vector(lifter, RN));
    } else if (field(lifter, 14, 10) == 0x10) {
        combine(lifter, (struct reading){true, .floating_bytes = scalar_bytes(lifter)}, ZERO);
    } else if (field(lifter, 13, 10) == 8) { /* fcmp */
        unsigned b = bit(lifter, 3) ? ZERO : scalar(lifter, RM);
        assign(lifter, FLAGS, 8, unknown(lifter, scalar(lifter, RN), b));
    } else if (field(lifter, 12, 10) == 4) { /* a constant */
        combine(lifter, (struct reading){0}, ZERO);
    } else if (field(lifter, 11, 10) == 1) { /* fccmp */
        unsigned b = scalar(lifter, RM);
        assign(lifter, FLAGS, 8, unknown(lifter, FLAGS, unknown(lifter, scalar(lifter, RN), b)));
    } else { /* two sources, or fcsel */
        combine(lifter, both, bit(lifter, 10) ? FLAGS : ZERO);
    }
}

static unsigned lane_bytes(const struct lifter *lifter)
{
    return bit(lifter, 22) ? 8 : 4;
}

/* The second forms of narrowing instructions keep the lower half of Rd. */
static bool writes_upper_half(const struct lifter *lifter)
{
    return bit(lifter, 30) && !bit(lifter, 28);
}

static void lift_three_same(const struct lifter *lifter)
{
    unsigned code = field(lifter, 15, 11), kind = bit(lifter, 29) << 2 | field(lifter, 23, 22);
    bool has_twins = vector(lifter, RN) == vector(lifter, RM), is_logical = code == 3;
    bool accumulates = code == 0x0f || code == 0x12 || code == 0x19 || (is_logical && kind > 4);
    if (is_logical && has_twins && (kind == 2 || kind == 4)) /* orr moves, and eor clears */
        assign(lifter, vector(lifter, RD), 8, kind == 2 ? vector(lifter, RN) : ZERO);
    else
        combine(lifter,
                (struct reading){true, true, accumulates, code >= 0x18 ? lane_bytes(lifter) : 0},
                ZERO);
}

static struct reading three_different(const struct lifter *lifter)
{
    unsigned code = field(lifter, 15, 12);
    bool narrows = code == 4 || code == 6, accumulates = code == 5 || (code >= 8 && code <= 11);
    return (struct reading){true, true, accumulates || (narrows && writes_upper_half(lifter)), 0};
}

/* These include the reductions across lanes, and AES. */
static struct reading two_registers(const struct lifter *lifter)
{
    enum {
        WIDEN = 0x17,
        ADD_ACROSS = 0x1b,
        FROM_INTEGER = 0x1d,
    };
    unsigned code = field(lifter, 16, 12);
    bool is_across = bit(lifter, 20), is_half = bit(lifter, 19);
    bool is_floating = !is_half && ((code >= 0x0c && code <= 0x0f) || code >= 0x16) &&
                       !(is_across && code >= 0x1a && code <= ADD_ACROSS) &&
                       !(code == FROM_INTEGER && !bit(lifter, 23));
    bool narrows = code == 0x12 || code == 0x14 || code == 0x16;
    bool keeps = !is_across && (code == 3 || code == 6 || bit(lifter, 19) ||
                                (narrows && writes_upper_half(lifter)));
    return (struct reading){true, false, keeps,
                            is_floating ? lane_bytes(lifter) >> (code == WIDEN) : 0};
}

/* dup, ins, smov and umov. */
static void lift_copy(const struct lifter *lifter)
{
    unsigned kind = field(lifter, 14, 11), lane = field(lifter, 20, 16);
    bool is_first_lane = lane && lane <= 8 && !(lane & (lane - 1)); /* `lane` is then its size */
    if (bit(lifter, 29) || kind == 0)
        combine(lifter, (struct reading){true, .rd = bit(lifter, 29)}, ZERO);
    else if (kind < 4)
        combine(lifter, (struct reading){.rd = kind == 3}, general(lifter, RN));
    else if (kind == 7 && is_first_lane)
        assign(lifter, general(lifter, RD), lane, vector(lifter, RN));
    else
        assign(lifter, general(lifter, RD), 8, unknown(lifter, vector(lifter, RN), ZERO));
}

static void lift_table_lookup(const struct lifter *lifter)
{
    unsigned table = ZERO;
    for (unsigned i = 0; i <= field(lifter, 14, 13); i++)
        table = unknown(lifter, table, listed_vector(lifter, RN, i));
    combine(lifter, (struct reading){.rm = true, .rd = bit(lifter, 12)}, table);
}

static void lift_immediate(const struct lifter *lifter)
{
    unsigned mode = field(lifter, 15, 12);
    bool modifies = mode < 12 && mode & 1; /* orr and bic */
    bool is_zero = !field(lifter, 18, 16) && !field(lifter, 9, 5) && mode != 12 && mode != 13 &&
                   mode != 15 && (!bit(lifter, 29) || mode == 14);
    if (is_zero && !modifies)
        assign(lifter, vector(lifter, RD), 8, ZERO);
    else
        combine(lifter, (struct reading){.rd = modifies}, ZERO);
}

static struct reading shift_by_constant(const struct lifter *lifter)
{
    enum {
        TO_FIXED_POINT = 0x1f
    };
    unsigned code = field(lifter, 15, 11);
    bool keeps = code == 2 || code == 6 || code == 8 || (code == 10 && bit(lifter, 29)) ||
                 (code >= 0x10 && code <= 0x13 && writes_upper_half(lifter));
    return (struct reading){true, false, keeps, code == TO_FIXED_POINT ? lane_bytes(lifter) : 0};
}

static void lift_by_element(const struct lifter *lifter)
{
    unsigned code = field(lifter, 15, 12);
    bool is_floating = bit(lifter, 23) && (code == 1 || code == 5 || code == 9);
    bool only_multiplies = bit(lifter, 29) ? code == 9 || code == 10 : code >= 8 && code <= 13;
    unsigned bytes = is_floating ? lane_bytes(lifter) : 0;
    /* With 16-bit lanes, the register's highest bit is mostly part of the index. */
    unsigned element =
        is_floating ? vector(lifter, RM)
                    : unknown(lifter, vector(lifter, RM), FIRST_VECTOR + field(lifter, 19, 16));
    combine(lifter, (struct reading){true, false, !only_multiplies, bytes},
            as_floating(lifter, element, bytes));
}

static void lift_neon(const struct lifter *lifter)
{
    if (matches(lifter, 0x01780400, 0x01000400))
        lift_immediate(lifter);
    else if (matches(lifter, 0x01000400, 0x01000400))
        combine(lifter, shift_by_constant(lifter), ZERO);
    else if (bit(lifter, 24))
        lift_by_element(lifter);
    else if (matches(lifter, 0x00200400, 0x00200400))
        lift_three_same(lifter);
    else if (bit(lifter, 21))
        combine(lifter, (bit(lifter, 11) ? two_registers : three_different)(lifter), ZERO);
    else if (matches(lifter, 0x00c08400, 0x00000400))
        lift_copy(lifter);
    else if (matches(lifter, 0x30008c00, 0))
        lift_table_lookup(lifter);
    else /* permutations, and newer instructions such as sdot and SHA's, which accumulate */
        combine(lifter, (struct reading){true, true, bit(lifter, 15) || bit(lifter, 28), 0}, ZERO);
}

void lift_vector(const struct lifter *lifter)
{
    if (matches(lifter, 0x50000000, 0x10000000))
        lift_floating(lifter);
    else if (!bit(lifter, 31))
        lift_neon(lifter);
    else /* SHA-3, SHA-512 and their like, some with a fourth register */
        combine(lifter, (struct reading){true, true, true, 0},
                bit(lifter, 15) ? ZERO : vector(lifter, RA));
}
