#include "arch/x86_64/pointers.h"

#include "arch/layout.h"

enum {
    STACK = 1U << 4,
    GENERAL_REGISTERS = 16,
    WORD_BYTES = 8,
    /* More than most fields' offsets in a structure. */
    STACK_CLEARANCE = 0x800,
};

/* Masks of registers, and offsets by register number. */
struct placement {
    uint32_t reads_pointers; /* what is loaded through them becomes an address */
    uint32_t reads_whole_words;
    uint32_t to_zeros, to_halves;
    unsigned word_offsets[GENERAL_REGISTERS];
    uint32_t vectors; /* that hold pointers */
    bool pops_pointers;
};

static bool needs_alignment(const struct decoded *decoded, unsigned bytes)
{
    switch (decoded->info.mnemonic) {
    case ZYDIS_MNEMONIC_MOVUPS:
    case ZYDIS_MNEMONIC_MOVUPD:
    case ZYDIS_MNEMONIC_MOVDQU:
    case ZYDIS_MNEMONIC_LDDQU:
    case ZYDIS_MNEMONIC_PCMPESTRI:
    case ZYDIS_MNEMONIC_PCMPESTRM:
    case ZYDIS_MNEMONIC_PCMPISTRI:
    case ZYDIS_MNEMONIC_PCMPISTRM:
        return false;
    default:
        break;
    }
    ZydisExceptionClass class = decoded->info.meta.exception_class;
    if (decoded->info.encoding == ZYDIS_INSTRUCTION_ENCODING_LEGACY)
        return bytes == 16;
    return class == ZYDIS_EXCEPTION_CLASS_AVX1 || class == ZYDIS_EXCEPTION_CLASS_E1 ||
           class == ZYDIS_EXCEPTION_CLASS_E1NF;
}

static bool makes_small(const struct decoded *decoded)
{
    const ZydisDecodedOperand *source = &decoded->operands[1];
    switch (decoded->info.mnemonic) {
    case ZYDIS_MNEMONIC_AND:
        return source->type == ZYDIS_OPERAND_TYPE_IMMEDIATE &&
               source->imm.value.u < LOWEST_MAPPED_ADDRESS && decoded->operands[0].size >= 32;
    case ZYDIS_MNEMONIC_MOVZX:
    case ZYDIS_MNEMONIC_MOVSX:
    case ZYDIS_MNEMONIC_MUL:
    case ZYDIS_MNEMONIC_BSF:
    case ZYDIS_MNEMONIC_BSR:
    case ZYDIS_MNEMONIC_LZCNT:
    case ZYDIS_MNEMONIC_TZCNT:
    case ZYDIS_MNEMONIC_POPCNT:
    case ZYDIS_MNEMONIC_PMOVMSKB:
    case ZYDIS_MNEMONIC_PCMPESTRI:
    case ZYDIS_MNEMONIC_PCMPISTRI:
        return true;
    default:
        return false;
    }
}

struct access access_of(const struct decoded *decoded)
{
    struct access access = {decoded->info.mnemonic, .makes_small = makes_small(decoded),
                            .may_keep_value = decoded->info.meta.category == ZYDIS_CATEGORY_CMOV};
    for (unsigned i = 0; i < decoded->info.operand_count_visible; i++) {
        const ZydisDecodedOperand *operand = &decoded->operands[i];
        if (operand->type != ZYDIS_OPERAND_TYPE_MEMORY || operand->mem.type != ZYDIS_MEMOP_TYPE_MEM)
            continue;
        access.displacement = operand->mem.disp.value;
        access.bytes = operand->size / 8;
        access.needs_alignment = needs_alignment(decoded, access.bytes);
    }
    const ZydisDecodedOperand *source = &decoded->operands[1];
    if ((access.mnemonic == ZYDIS_MNEMONIC_MOVQ || access.mnemonic == ZYDIS_MNEMONIC_VMOVQ) &&
        source->type == ZYDIS_OPERAND_TYPE_REGISTER &&
        ZydisRegisterGetClass(source->reg.value) == ZYDIS_REGCLASS_XMM)
        access.unpacked = 1U << ZydisRegisterGetId(source->reg.value);
    return access;
}

/* Goes through the code twice, since one pass follows another. */
void pointers_choose_bases(struct block_facts block)
{
    if (!block.count)
        return;
    uint32_t small = 0;
    for (size_t step = 0; step < 2 * block.count; step++) {
        struct effect *effect = &block.effects[step % block.count];
        const struct access *access = &block.accesses[step % block.count];
        if (step >= block.count && effect->base & small && effect->index & ~small &&
            access->displacement < (int64_t)LOWEST_MAPPED_ADDRESS) {
            uint32_t base = effect->base;
            effect->base = effect->index;
            effect->index = base;
        }
        if (access->makes_small || (effect->copied & small && !effect->addend))
            small |= effect->written;
        else if (!access->may_keep_value)
            small &= ~effect->written;
    }
}

static bool extends_sign(const struct access *access)
{
    return access->mnemonic == ZYDIS_MNEMONIC_MOVSXD || access->mnemonic == ZYDIS_MNEMONIC_CDQE;
}

static uint32_t sign_extended_registers(struct block_facts block)
{
    uint32_t registers = 0;
    for (size_t i = 0; i < block.count; i++)
        registers |= extends_sign(&block.accesses[i]) ? block.effects[i].read : 0;
    return registers;
}

/* Only an aligned word of scratch, or its low half, is a pointer. */
static void note_pointer_load(const struct effect *effect, const struct access *access,
                              struct placement *placement)
{
    unsigned offset = -access->displacement & (WORD_BYTES - 1);
    placement->reads_pointers |= effect->base;
    placement->pops_pointers |= access->mnemonic == ZYDIS_MNEMONIC_POP;
    if (access->mnemonic != ZYDIS_MNEMONIC_MOV || access->bytes < 4 || !effect->base)
        return;
    if (!offset)
        placement->reads_whole_words |= effect->base;
    else if (effect->base != effect->written)
        placement->word_offsets[__builtin_ctz(effect->base)] = offset;
    else if (offset == 4 && access->bytes == 4)
        placement->to_halves |= effect->base;
}

/* Follows values back from the addresses that they become, to the loads that give them. */
static void trace_loads(struct block_facts block, struct demand demand, struct placement *placement)
{
    uint32_t accumulators = sign_extended_registers(block) & any_of(demand);
    uint32_t factors = 0; /* multiplied by a word of scratch to give an index */
    for (size_t i = block.count; i-- > 0; demand = demand_before(&block.effects[i], demand)) {
        const struct effect *effect = &block.effects[i];
        const struct access *access = &block.accesses[i];
        uint32_t loaded = effect->loads ? effect->written & ~STACK : 0;
        bool replaces = !(effect->written & effect->read & ~STACK);
        if (effect->written & demand.base)
            placement->vectors |= access->unpacked;
        if (replaces && loaded & demand.base)
            note_pointer_load(effect, access, placement);
        if (loaded & any_of(demand) && access->displacement % WORD_BYTES == 0 &&
            access->bytes == WORD_BYTES)
            placement->reads_whole_words |= effect->base;
        if (loaded & (replaces ? factors : accumulators))
            placement->to_zeros |= effect->base;
        if (replaces && effect->written & factors)
            factors = (factors & ~effect->written) | effect->copied;
        if (access->mnemonic == ZYDIS_MNEMONIC_IMUL && access->bytes == WORD_BYTES)
            factors |= loaded & effect->read & demand.index;
    }
}

/* Whether an address takes in a signed 32-bit number that the code may make anything. */
static bool has_wild_offset(struct block_facts block, struct demand demand)
{
    uint32_t wild = 0;
    bool stores = false;
    for (size_t i = 0; i < block.count; i++) {
        const struct effect *effect = &block.effects[i];
        bool only_steps = effect->step && effect->read == effect->written;
        wild |= only_steps || extends_sign(&block.accesses[i]) ? 0 : effect->written;
        stores |= effect->stores;
    }
    /* A value may take further passes to reach an address. */
    for (size_t step = 2 * block.count; step-- > 0;)
        demand = demand_before(&block.effects[step % block.count], demand);
    wild &= any_of(demand);
    for (size_t i = block.count; i-- > 0; demand = demand_before(&block.effects[i], demand)) {
        const struct effect *effect = &block.effects[i];
        if (extends_sign(&block.accesses[i]) && effect->written & any_of(demand) &&
            (effect->loads ? stores : effect->read & wild))
            return true;
    }
    return false;
}

/* What the widest aligned access through the register's first value needs, or else `offset`. */
static unsigned aligning_offset(struct block_facts block, uint32_t bit, unsigned offset)
{
    unsigned widest = 0;
    for (size_t i = 0; i < block.count; i++) {
        const struct effect *effect = &block.effects[i];
        const struct access *access = &block.accesses[i];
        if (access->needs_alignment && effect->base == bit && !effect->index &&
            access->bytes > widest) {
            widest = access->bytes;
            offset = -access->displacement & (widest - 1);
        }
        if (effect->written & bit)
            break;
    }
    return offset;
}

static uint64_t place(struct block_facts block, const struct placement *placement, unsigned number)
{
    uint32_t bit = 1U << number;
    if (placement->to_halves & bit)
        return scratch_fill(scratch_pointer(SCRATCH_HALVES_AREA));
    bool wants_zeros = placement->to_zeros & ~placement->reads_pointers & bit;
    uint64_t pointer = scratch_pointer(wants_zeros ? SCRATCH_ZEROS_AREA : number);
    /* What is popped points to the centre, so a store through it would hit the stack's own words.
     */
    if (bit == STACK && placement->pops_pointers)
        pointer += STACK_CLEARANCE;
    unsigned offset = placement->reads_whole_words & bit ? 0 : placement->word_offsets[number];
    return pointer + aligning_offset(block, bit, offset);
}

void pointers_place(struct block_facts block, struct demand demand, struct initial_state *state)
{
    struct placement placement = {0};
    trace_loads(block, demand, &placement);
    uint64_t distance = has_wild_offset(block, demand) ? SCRATCH_FAR : 0;
    for (unsigned number = 0; number < GENERAL_REGISTERS; number++)
        if (demand.base & 1U << number)
            state->general[number] = distance + place(block, &placement, number);
    state->pointer_vectors = placement.vectors;
}
