/* arch_lift, for loads and stores other than SVE's. */
#include "arch/aarch64/lifter.h"

/* What moves between one register and memory. */
struct transfer {
    unsigned bytes; /* 0 for a prefetch */
    bool loads;
    unsigned signed_bytes; /* of the register, if the value is sign-extended to fill it */
};

static unsigned data_register(const struct lifter *lifter, enum register_field at)
{
    return bit(lifter, 26) ? vector(lifter, at) : general(lifter, at);
}

static unsigned offset_by(const struct lifter *lifter, unsigned address, int64_t distance)
{
    return distance ? with_constant(lifter, OP_ADD, 8, address, distance) : address;
}

/* A copy, since a load may overwrite the register. */
static unsigned base_address(const struct lifter *lifter)
{
    return lift(lifter->out, OP_MOVE, 8, general_or_sp(lifter, RN), ZERO);
}

static void write_back(const struct lifter *lifter, unsigned address)
{
    assign(lifter, general_or_sp(lifter, RN), 8, address);
}

static void move_data(const struct lifter *lifter, struct transfer transfer, unsigned holder,
                      unsigned address)
{
    if (!transfer.bytes)
        return;
    if (!transfer.loads) {
        lift(lifter->out, OP_STORE, transfer.bytes, address, holder);
        return;
    }
    unsigned value = lift(lifter->out, OP_LOAD, transfer.bytes, address, ZERO);
    if (transfer.signed_bytes)
        value = lift(lifter->out, OP_SIGN_EXTEND, transfer.bytes, value, ZERO);
    assign(lifter, holder, transfer.signed_bytes ? transfer.signed_bytes : 8, value);
}

/* Two NEON registers move in one access, which keeps a walk's steps even. */
static void move_pair(const struct lifter *lifter, struct transfer transfer, unsigned address)
{
    unsigned first = data_register(lifter, RD), second = data_register(lifter, RA);
    if (transfer.bytes < A64_NEON_BYTES) {
        move_data(lifter, transfer, first, address);
        move_data(lifter, transfer, second, offset_by(lifter, address, transfer.bytes));
        return;
    }
    transfer.bytes *= 2;
    move_data(lifter, transfer, transfer.loads ? first : unknown(lifter, first, second), address);
    if (transfer.loads)
        assign(lifter, second, 8, first);
}

static void lift_pair(const struct lifter *lifter)
{
    unsigned size = field(lifter, 31, 30), mode = field(lifter, 24, 23);
    bool is_vector = bit(lifter, 26);
    struct transfer transfer = {4U << (is_vector ? size : size / 2), bit(lifter, 22),
                                !is_vector && size == 1 ? 8 : 0};
    unsigned base = base_address(lifter);
    unsigned moved =
        offset_by(lifter, base, a64_signed_bits(lifter->word, 21, 15) * transfer.bytes);
    move_pair(lifter, transfer, mode == 1 ? base : moved);
    if (mode & 1)
        write_back(lifter, moved);
}

static struct transfer single_transfer(const struct lifter *lifter)
{
    unsigned bytes = 1U << field(lifter, 31, 30), kind = field(lifter, 23, 22);
    if (bit(lifter, 26))
        return (struct transfer){kind & 2 ? A64_NEON_BYTES : bytes, kind & 1, 0};
    if (kind < 2)
        return (struct transfer){bytes, kind, 0};
    return (struct transfer){bytes < 8 ? bytes : 0, true, kind == 2 ? 8 : 4};
}

static void lift_single(const struct lifter *lifter)
{
    struct transfer transfer = single_transfer(lifter);
    unsigned base = base_address(lifter), holder = data_register(lifter, RD);
    if (!transfer.bytes)
        return;
    if (bit(lifter, 24)) {
        move_data(lifter, transfer, holder,
                  offset_by(lifter, base, field(lifter, 21, 10) * transfer.bytes));
    } else if (bit(lifter, 21)) {
        unsigned index = lift_extended(lifter, bit(lifter, 12) ? __builtin_ctz(transfer.bytes) : 0);
        move_data(lifter, transfer, holder, lift(lifter->out, OP_ADD, 8, base, index));
    } else {
        unsigned mode = field(lifter, 11, 10);
        unsigned moved = offset_by(lifter, base, a64_signed_bits(lifter->word, 20, 12));
        move_data(lifter, transfer, holder, mode == 1 ? base : moved);
        if (mode & 1)
            write_back(lifter, moved);
    }
}

static void lift_literal(const struct lifter *lifter)
{
    unsigned size = field(lifter, 31, 30);
    struct transfer transfer = {size < 3 ? 4U << size : 0, true, 0};
    if (size == 2 && !bit(lifter, 26))
        transfer = (struct transfer){4, true, 8};
    move_data(lifter, transfer, data_register(lifter, RD),
              lift_constant(lifter->out, (int64_t)lifter->target));
}

/* ldadd, swp and their like, and ldapr. */
static void lift_atomic(const struct lifter *lifter)
{
    enum {
        ADD = 0,
        SWAP = 8,
        ONLY_LOAD = 12,
    };
    struct operations *out = lifter->out;
    unsigned bytes = 1U << field(lifter, 31, 30), kind = field(lifter, 15, 12);
    unsigned address = base_address(lifter), operand = general(lifter, RM);
    unsigned old = lift(out, OP_LOAD, bytes, address, ZERO);
    if (kind != ONLY_LOAD)
        lift(out, OP_STORE, bytes, address,
             kind == SWAP ? operand
                          : lift(out, kind == ADD ? OP_ADD : OP_UNKNOWN, 8, old, operand));
    assign(lifter, general(lifter, RD), 8, old);
}

static void lift_compare_and_swap(const struct lifter *lifter, unsigned bytes, unsigned address)
{
    unsigned old = lift(lifter->out, OP_LOAD, bytes, address, ZERO);
    unsigned is_equal = compared(lifter, bytes, old, general(lifter, RM), IF_EQUAL);
    lift(lifter->out, OP_STORE, bytes, address, either(lifter, is_equal, general(lifter, RD), old));
    assign(lifter, general(lifter, RM), 8, old);
}

/* With one thread, an exclusive store succeeds. So does casp, whose registers then stay. */
static void lift_exclusive(const struct lifter *lifter)
{
    struct transfer transfer = {1U << field(lifter, 31, 30), bit(lifter, 22), 0};
    unsigned address = base_address(lifter);
    bool is_ordered = bit(lifter, 23), has_two = bit(lifter, 21);
    if (has_two && is_ordered) {
        lift_compare_and_swap(lifter, transfer.bytes, address);
    } else if (has_two && !bit(lifter, 31)) {
        lift(lifter->out, OP_STORE, 8 * transfer.bytes, address,
             unknown(lifter, general(lifter, RD), ZERO));
    } else {
        if (has_two)
            move_pair(lifter, transfer, address);
        else
            move_data(lifter, transfer, general(lifter, RD), address);
        if (!transfer.loads && !is_ordered)
            assign(lifter, general(lifter, RM), 8, ZERO);
    }
}

/* The registers of ld1 to ld4 and st1 to st4, and how much of each moves. */
struct structure {
    unsigned registers, bytes;
    bool is_lane;
};

static struct structure structure_of(const struct lifter *lifter)
{
    static const uint8_t counts[16] = {4, 0, 4, 0, 3, 0, 3, 1, 2, 0, 2};
    if (!bit(lifter, 24))
        return (struct structure){counts[field(lifter, 15, 12)], bit(lifter, 30) ? 16 : 8, false};
    unsigned registers = 2 * bit(lifter, 13) + bit(lifter, 21) + 1, scale = field(lifter, 15, 14);
    if (scale == 3) /* to all lanes */
        return (struct structure){registers, 1U << field(lifter, 11, 10), false};
    return (struct structure){registers, 1U << (scale + (scale == 2 && bit(lifter, 10))), true};
}

static void lift_structure(const struct lifter *lifter)
{
    struct structure structure = structure_of(lifter);
    unsigned bytes = structure.registers * structure.bytes, base = base_address(lifter);
    if (!bytes) {
        lift(lifter->out, OP_TRAP, 0, ZERO, ZERO);
    } else if (bit(lifter, 22)) {
        unsigned value = lift(lifter->out, OP_LOAD, bytes, base, ZERO);
        for (unsigned i = 0; i < structure.registers; i++) {
            unsigned to = listed_vector(lifter, RD, i);
            assign(lifter, to, 8, unknown(lifter, value, structure.is_lane ? to : ZERO));
        }
    } else {
        unsigned value = ZERO;
        for (unsigned i = 0; i < structure.registers; i++)
            value = unknown(lifter, value, listed_vector(lifter, RD, i));
        lift(lifter->out, OP_STORE, bytes, base, value);
    }
    if (!bit(lifter, 23))
        return;
    unsigned step = general(lifter, RM);
    write_back(lifter, step == ZERO ? offset_by(lifter, base, bytes)
                                    : lift(lifter->out, OP_ADD, 8, base, step));
}

/* Those of memory tags, and the copies and fills of Armv8.8, are left out. */
void lift_memory(const struct lifter *lifter)
{
    if (matches(lifter, 0x3f200c00, 0x38200000))
        lift_atomic(lifter);
    else if (matches(lifter, 0x30000000, 0x30000000))
        lift_single(lifter);
    else if (matches(lifter, 0x30000000, 0x20000000))
        lift_pair(lifter);
    else if (matches(lifter, 0x31000000, 0x10000000))
        lift_literal(lifter);
    else if (matches(lifter, 0x35000000, 0))
        lift_exclusive(lifter);
    else if (matches(lifter, 0xb4000000, 0x04000000))
        lift_structure(lifter);
    else if (matches(lifter, 0x3f200c00, 0x19000000)) /* ldapur and stlur */
        move_data(lifter, single_transfer(lifter), general(lifter, RD),
                  offset_by(lifter, base_address(lifter), a64_signed_bits(lifter->word, 20, 12)));
}
