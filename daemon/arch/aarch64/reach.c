/* How instructions depend on where they lie, and the few changes that are made to them. These read
 * the bits, so that they hold for instructions which Capstone does not know. */
#include <elf.h>

#include "arch/aarch64/a64.h"
#include "arch/aarch64/decoded.h"
#include "arch/rewrite.h"

struct field {
    unsigned shift, bits;
};

static const struct field IMM26 = {0, 26}, IMM19 = {5, 19}, IMM16 = {5, 16}, IMM14 = {5, 14},
                          IMM12 = {10, 12};

static int64_t signed_field(uint32_t word, struct field field)
{
    return (int32_t)(word << (32 - field.shift - field.bits)) >> (32 - field.bits);
}

static uint32_t with_field(uint32_t word, struct field field, uint64_t value)
{
    uint32_t mask = ((1U << field.bits) - 1) << field.shift;
    return (word & ~mask) | ((uint32_t)value << field.shift & mask);
}

static bool fits(int64_t value, unsigned bits)
{
    return value >= -(1LL << (bits - 1)) && value < 1LL << (bits - 1);
}

static enum flow flow_of(uint32_t word)
{
    if ((word & 0x7c000000) == 0x14000000)
        return word >> 31 ? FLOW_CALL : FLOW_JUMP;
    if (a64_is_flag_branch(word))
        return (word & 0xe) == 0xe ? FLOW_JUMP : FLOW_CONDITIONAL; /* b.al and b.nv */
    if (a64_is_zero_branch(word) || a64_is_bit_branch(word))
        return FLOW_CONDITIONAL;
    if ((word & 0xfe000000) == 0xd6000000) /* to a register, with or without authentication */
        return word >> 16 == A64_RET >> 16 ? FLOW_RETURN : FLOW_UNKNOWN;
    return word == A64_NOP ? FLOW_PADDING : FLOW_ONWARD;
}

/* Of a direct branch, in words. */
static struct field distance_field(uint32_t word)
{
    return a64_is_bit_branch(word)                                ? IMM14
           : a64_is_flag_branch(word) || a64_is_zero_branch(word) ? IMM19
                                                                  : IMM26;
}

static unsigned literal_bytes(uint32_t word)
{
    static const uint8_t sizes[2][4] = {{4, 8, 4, 0}, {4, 8, 16, 0}}; /* general, and vector */
    return sizes[word >> 26 & 1][word >> 30];
}

static void note_operand(uint32_t word, struct reach *reach)
{
    if ((word & 0x1f000000) == 0x10000000) { /* adr and adrp */
        int64_t distance = signed_field(word, IMM19) * 4 + (word >> 29 & 3);
        reach->relative = word >> 31 ? RELATIVE_PAGE : RELATIVE_NEAR;
        reach->target += word >> 31 ? distance * RELATIVE_PAGE_BYTES : distance;
    } else if ((word & 0x3b000000) == 0x18000000) {
        reach->relative = RELATIVE_NEAR;
        reach->target += signed_field(word, IMM19) * A64_WORD_BYTES;
        reach->access_bytes = literal_bytes(word);
    } else { /* a load, a store, or the add that completes an address */
        reach->indexed = (word & 0x0a000000) == 0x08000000 || word >> 24 == 0x91;
    }
}

struct reach arch_reach(struct code code, size_t offset)
{
    if (code.size - offset < A64_WORD_BYTES)
        return (struct reach){.length = 1, .flow = FLOW_UNKNOWN};
    uint32_t word = word_at(code, offset);
    struct reach reach = {A64_WORD_BYTES, flow_of(word), .target = (int64_t)offset};
    if (reach.flow == FLOW_CONDITIONAL || reach.flow == FLOW_JUMP || reach.flow == FLOW_CALL)
        reach.target += signed_field(word, distance_field(word)) * A64_WORD_BYTES;
    else
        note_operand(word, &reach);
    reach.is_indirect = (word & 0xfedf0000) == 0xd61f0000; /* br and blr, authenticated or not */
    reach.is_indirect_call = reach.is_indirect && word >> 21 & 1;
    /* A call to itself is one that was never linked, so it is meant to lead out of the code. */
    if (reach.flow == FLOW_CALL && reach.target == (int64_t)offset)
        reach.target = -1;
    return reach;
}

void arch_disarm_branch(uint8_t *instruction, size_t length)
{
    enum {
        CONDITION = 0xf, /* 0 is eq */
        IF_NOT_ZERO = 1 << 24,
    };
    uint32_t word = word_at((struct code){instruction, .size = length}, 0);
    if (a64_is_flag_branch(word))
        word &= ~CONDITION;
    else if (a64_is_zero_branch(word)) /* few registers are zero */
        word &= ~IF_NOT_ZERO;
    else if (a64_is_bit_branch(word)) /* but most bits are */
        word |= IF_NOT_ZERO;
    word = with_field(word, distance_field(word), 1);
    memcpy(instruction, &word, sizeof word);
}

bool arch_relocation_is_indirect(uint32_t type)
{
    return type == R_AARCH64_ADR_GOT_PAGE || type == R_AARCH64_LD64_GOT_LO12_NC;
}

uint64_t arch_table_entry(uint32_t type, uint64_t address)
{
    (void)type;
    return address;
}

/* One that cannot reach is aimed at the next word, so that a tail call does not pass for a loop. */
static bool link_distance(uint32_t *word, struct field field, int64_t distance)
{
    bool reaches = distance % A64_WORD_BYTES == 0 && fits(distance / A64_WORD_BYTES, field.bits);
    *word = with_field(*word, field, reaches ? distance / A64_WORD_BYTES : 1);
    return reaches;
}

bool arch_aim_branch(uint8_t *bytes, size_t size, size_t offset, int64_t target)
{
    struct code code = {bytes, .size = size};
    enum flow flow = arch_reach(code, offset).flow;
    if (flow != FLOW_CONDITIONAL && flow != FLOW_JUMP && flow != FLOW_CALL)
        return false;
    uint32_t word = word_at(code, offset);
    if (!link_distance(&word, distance_field(word), target - (int64_t)offset))
        return false;
    memcpy(bytes + offset, &word, sizeof word);
    return true;
}

static bool link_address(uint32_t *word, int64_t distance)
{
    *word = a64_aim_address(*word, distance);
    return fits(distance, IMM19.bits + 2);
}

/* The offset in a page counts in units of the access. */
static bool link_low_bits(uint32_t *word, uint64_t value, unsigned unit)
{
    *word = with_field(*word, IMM12, value % RELATIVE_PAGE_BYTES / unit);
    return value % unit == 0;
}

/* The types come in pairs for each 16 bits, of which the first allows no higher ones. */
static bool link_move(uint32_t *word, uint32_t type, uint64_t value)
{
    unsigned rank = type - R_AARCH64_MOVW_UABS_G0;
    uint64_t rest = value >> rank / 2 * 16;
    *word = with_field(*word, IMM16, rest);
    return rank % 2 || rest <= UINT16_MAX;
}

static bool link_word(uint32_t *word, uint32_t type, uint64_t address, uint64_t value)
{
    int64_t distance = (int64_t)(value - address);
    switch (type) {
    case R_AARCH64_ABS32:
        *word = value;
        return value <= UINT32_MAX;
    case R_AARCH64_PREL32:
        *word = distance;
        return fits(distance, 32);
    case R_AARCH64_JUMP26:
    case R_AARCH64_CALL26:
        return link_distance(word, IMM26, distance);
    case R_AARCH64_CONDBR19:
    case R_AARCH64_LD_PREL_LO19:
        return link_distance(word, IMM19, distance);
    case R_AARCH64_TSTBR14:
        return link_distance(word, IMM14, distance);
    case R_AARCH64_ADR_PREL_LO21:
        return link_address(word, distance);
    case R_AARCH64_ADR_PREL_PG_HI21:
    case R_AARCH64_ADR_GOT_PAGE:
        return link_address(word, a64_pages_between(address, value));
    case R_AARCH64_ADD_ABS_LO12_NC:
    case R_AARCH64_LDST8_ABS_LO12_NC:
        return link_low_bits(word, value, 1);
    case R_AARCH64_LDST16_ABS_LO12_NC:
        return link_low_bits(word, value, 2);
    case R_AARCH64_LDST32_ABS_LO12_NC:
        return link_low_bits(word, value, 4);
    case R_AARCH64_LDST64_ABS_LO12_NC:
    case R_AARCH64_LD64_GOT_LO12_NC:
        return link_low_bits(word, value, 8);
    case R_AARCH64_LDST128_ABS_LO12_NC:
        return link_low_bits(word, value, 16);
    default:
        return type >= R_AARCH64_MOVW_UABS_G0 && type <= R_AARCH64_MOVW_UABS_G3 &&
               link_move(word, type, value);
    }
}

bool arch_relocate(uint32_t type, uint8_t *place, size_t room, uint64_t address, uint64_t value)
{
    uint32_t word;
    if (room < (type == R_AARCH64_ABS64 ? sizeof value : sizeof word))
        return false;
    if (type == R_AARCH64_ABS64) {
        memcpy(place, &value, sizeof value);
        return true;
    }
    memcpy(&word, place, sizeof word);
    bool linked = link_word(&word, type, address, value);
    memcpy(place, &word, sizeof word);
    return linked;
}
