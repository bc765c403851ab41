/* The A64 instructions that the harness is made of, as words. Registers are 64 bits wide. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    A64_WORD_BYTES = 4,
    A64_REGISTERS = 32,
    A64_PREDICATES = 16,
    A64_NEON_BYTES = 16,
    A64_FP = 29,
    A64_LR = 30,
    A64_SP = 31, /* as a base, and in a64_move_sp */
    A64_ZR = 31, /* anywhere else */
    /* The architecture's limit. It stands for SVE registers, whatever their width on this CPU. */
    A64_SCALABLE_BYTES = 256,
};

#define A64_NOP 0xd503201fU
#define A64_AND_VECTORS 0x4e221c20U /* v0 from v1 and v2 */
#define A64_ISB 0xd5033fdfU
#define A64_DSB 0xd5033b9fU /* ish */
#define A64_RET 0xd65f03c0U
#define A64_B 0x14000000U
#define A64_BL 0x94000000U
#define A64_BRK 0xd4200000U
#define A64_SETFFR 0x252c9000U
#define A64_SMSTOP 0xd503467fU
#define A64_BRANCH_ALWAYS 0x5400000eU /* b.al, which has its distance where cbz has */

#define A64_FPCR_FLUSH (1U << 24)
#define A64_FPCR_FLUSH_HALVES (1U << 19)

/* Not x16, x17 or x30, which some instructions use without naming them, nor the frame pointer. */
#define A64_HARNESS_CANDIDATES 0x1ffcffffU

/* Bits `high` down to `low` of an instruction, as Arm's manual numbers them. */
static inline unsigned a64_bits(uint32_t word, unsigned high, unsigned low)
{
    return word << (31 - high) >> (31 - high + low);
}

static inline int64_t a64_signed_bits(uint32_t word, unsigned high, unsigned low)
{
    return (int32_t)(word << (31 - high)) >> (31 - high + low);
}

static inline bool a64_is_flag_branch(uint32_t word)
{
    return word >> 24 == 0x54;
}

static inline bool a64_is_zero_branch(uint32_t word)
{
    return (word & 0x7e000000) == 0x34000000;
}

static inline bool a64_is_bit_branch(uint32_t word)
{
    return (word & 0x7e000000) == 0x36000000;
}

/* The op0:op1:CRn:CRm:op2 field of mrs and msr. */
enum a64_system_register {
    A64_NZCV = 0xda10,
    A64_FPCR = 0xda20,
    A64_FPSR = 0xda21,
    A64_TPIDR = 0xde82,
    A64_CNTVCT = 0xdf02,
};

/* ldr and str, of general registers and of the low halves of vector registers. */
enum a64_transfer {
    A64_STORE_X = 0x3e4,
    A64_LOAD_X = 0x3e5,
    A64_STORE_D = 0x3f4,
    A64_LOAD_D = 0x3f5,
};

static inline uint32_t a64_transfer(enum a64_transfer kind, unsigned data, unsigned base,
                                    unsigned offset)
{
    return (uint32_t)kind << 22 | offset / 8 << 10 | base << 5 | data;
}

/* stur */
static inline uint32_t a64_store_below(unsigned data, unsigned base, unsigned distance)
{
    return 0xf8000000 | (-distance & 0x1ff) << 12 | base << 5 | data;
}

/* ldr and str of a whole NEON or SVE register. The index counts in such registers. */
static inline uint32_t a64_transfer_q(bool loads, unsigned vector, unsigned base, unsigned index)
{
    return (loads ? 0x3dc00000 : 0x3d800000) | index << 10 | base << 5 | vector;
}

static inline uint32_t a64_transfer_z(bool loads, unsigned vector, unsigned base, unsigned index)
{
    return (loads ? 0x85804000 : 0xe5804000) | index / 8 << 16 | index % 8 << 10 | base << 5 |
           vector;
}

/* strb, strh or str */
static inline uint32_t a64_store_sized(unsigned data, unsigned base, unsigned bytes)
{
    return 0x39000000 | (uint32_t)__builtin_ctz(bytes) << 30 | base << 5 | data;
}

static inline uint32_t a64_mrs(unsigned to, enum a64_system_register from)
{
    return 0xd5200000 | from << 5 | to;
}

static inline uint32_t a64_msr(enum a64_system_register to, unsigned from)
{
    return 0xd5000000 | to << 5 | from;
}

static inline uint32_t a64_movz(unsigned to, uint16_t value, unsigned shift)
{
    return 0xd2800000 | shift / 16 << 21 | value << 5 | to;
}

static inline uint32_t a64_movk(unsigned to, uint16_t value, unsigned shift)
{
    return 0xf2800000 | shift / 16 << 21 | value << 5 | to;
}

static inline uint32_t a64_move_sp(unsigned to, unsigned from)
{
    return 0x91000000 | from << 5 | to;
}

static inline uint32_t a64_add(unsigned to, unsigned left, unsigned right)
{
    return 0x8b000000 | right << 16 | left << 5 | to;
}

static inline uint32_t a64_sub(unsigned to, unsigned left, unsigned right)
{
    return 0xcb000000 | right << 16 | left << 5 | to;
}

/* A sub in which `to` and `left` may be sp. */
static inline uint32_t a64_sub_sp(unsigned to, unsigned left, unsigned right)
{
    return 0xcb206000 | right << 16 | left << 5 | to;
}

static inline uint32_t a64_mul(unsigned to, unsigned left, unsigned right)
{
    return 0x9b007c00 | right << 16 | left << 5 | to;
}

/* A sub that leaves the flags alone. */
static inline uint32_t a64_decrement(unsigned number)
{
    return 0xd1000400 | number << 5 | number;
}

static inline uint32_t a64_increment(unsigned number)
{
    return 0x91000400 | number << 5 | number;
}

/* Strips the authentication code from an instruction's address. */
static inline uint32_t a64_xpaci(unsigned number)
{
    return 0xdac143e0 | number;
}

/* blr */
static inline uint32_t a64_call(unsigned target)
{
    return 0xd63f0000 | target << 5;
}

static inline uint32_t a64_cbz(unsigned tested)
{
    return 0xb4000000 | tested;
}

static inline uint32_t a64_cbnz(unsigned tested)
{
    return 0xb5000000 | tested;
}

/* Gives one of the branches above its target, up to 1 MiB either way from the branch itself. */
static inline uint32_t a64_aim(uint32_t branch, int32_t words)
{
    return branch | ((uint32_t)words & 0x7ffff) << 5;
}

/* fmov vN.4s or vN.2d, #1.0 */
static inline uint32_t a64_neon_ones(unsigned vector, bool doubles)
{
    return (doubles ? 0x6f03f600 : 0x4f03f600) | vector;
}

/* fmov zN.s or zN.d, #1.0 */
static inline uint32_t a64_sve_ones(unsigned vector, bool doubles)
{
    return (doubles ? 0x25f9ce00 : 0x25b9ce00) | vector;
}

/* dup zN.q, zN.q[0] */
static inline uint32_t a64_sve_repeat(unsigned vector)
{
    return 0x05302000 | vector << 5 | vector;
}

/* Gives an adr its distance in bytes, or an adrp in pages. */
static inline uint32_t a64_aim_address(uint32_t word, int64_t distance)
{
    return (word & 0x9f00001f) | ((uint32_t)distance & 3) << 29 |
           ((uint32_t)distance >> 2 & 0x7ffff) << 5;
}

static inline int64_t a64_pages_between(uint64_t from, uint64_t to)
{
    return (int64_t)((to >> 12) - (from >> 12));
}

/* ptrue pN.b */
static inline uint32_t a64_ptrue(unsigned predicate)
{
    return 0x2518e3e0 | predicate;
}
