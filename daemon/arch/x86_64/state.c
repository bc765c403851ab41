/* Which initial state lets a snippet run, from the roles that its registers play. */
#include "arch/state.h"

#include <stdlib.h>

#include "arch/dataflow.h"
#include "arch/layout.h"
#include "arch/x86_64/pointers.h"
#include "base/memory.h"

enum {
    RCX = 1,
    RDX = 2,
    RSP = 4,
    GENERAL_REGISTERS = 16,
    SMALL_INDEX = 0,
    SMALL_COUNT = 16,
    SMALL_STRIDE = 64,
};

struct analysis {
    struct effect *effects;
    struct access *accesses;
    size_t count, access_count;
    uint32_t count_register, high_dividend, divisor;
    uint32_t multiplier; /* of a product whose high half is left in rdx */
    uint32_t masked;     /* by `and`, which may clear the low bits */
    uint32_t offsets;    /* last shifted, multiplied or extended, so they hold no pointer */
    bool has_floats, has_doubles;
    ZydisRegister spent; /* the last register that an instruction uses up */
};

static ZydisRegister enclosing(ZydisRegister name)
{
    ZydisRegister whole = ZydisRegisterGetLargestEnclosing(ZYDIS_MACHINE_MODE_LONG_64, name);
    return whole ? whole : name;
}

/* Records a use of the register. Returns its bit if it is a general one, else 0. */
static uint32_t note_register(ZydisRegister name, struct initial_state *state)
{
    ZydisRegister whole = enclosing(name);
    if (ZydisRegisterGetClass(whole) == ZYDIS_REGCLASS_GPR64) {
        state->general_used |= 1U << ZydisRegisterGetId(whole);
        return 1U << ZydisRegisterGetId(whole);
    }
    ZydisRegisterClass class = ZydisRegisterGetClass(name);
    if (ZydisRegisterGetClass(whole) == ZYDIS_REGCLASS_ZMM) {
        unsigned bytes = ZydisRegisterGetWidth(ZYDIS_MACHINE_MODE_LONG_64, name) / 8;
        state->vector_used |= 1U << ZydisRegisterGetId(name);
        state->vector_bytes = bytes > state->vector_bytes ? bytes : state->vector_bytes;
    } else if (class == ZYDIS_REGCLASS_MASK && name != ZYDIS_REGISTER_K0) {
        state->mask_used |= 1U << ZydisRegisterGetId(name);
    } else if (class == ZYDIS_REGCLASS_X87) {
        state->uses_x87 = true;
    }
    return 0;
}

static void note_memory(const ZydisDecodedOperand *operand, struct initial_state *state,
                        struct effect *effect)
{
    uint32_t base = note_register(operand->mem.base, state);
    uint32_t index = note_register(operand->mem.index, state);
    if (operand->mem.type == ZYDIS_MEMOP_TYPE_AGEN) {
        effect->read |= base | index;
        effect->copied = base;
        effect->addend = index;
        effect->step = llabs(operand->mem.disp.value);
        return;
    }
    effect->base |= base;
    /* With no base and a small displacement, the index is all the address there is. */
    if (base || (uint64_t)operand->mem.disp.value >= LOWEST_MAPPED_ADDRESS)
        effect->index |= index;
    else
        effect->base |= index;
    effect->loads |= operand->actions & ZYDIS_OPERAND_ACTION_MASK_READ;
    effect->stores |= operand->actions & ZYDIS_OPERAND_ACTION_MASK_WRITE;
    if (operand->visibility == ZYDIS_OPERAND_VISIBILITY_HIDDEN) /* the stack, or a string */
        effect->step = operand->size / 8;
}

static void note_arithmetic(const struct decoded *decoded, struct effect *effect)
{
    const ZydisDecodedOperand *source = &decoded->operands[1];
    ZydisMnemonic mnemonic = decoded->info.mnemonic;
    if (mnemonic == ZYDIS_MNEMONIC_INC || mnemonic == ZYDIS_MNEMONIC_DEC)
        effect->step = 1;
    if (mnemonic == ZYDIS_MNEMONIC_MOV || decoded->info.meta.category == ZYDIS_CATEGORY_CMOV)
        effect->copied = effect->read & ~effect->written;
    if (mnemonic == ZYDIS_MNEMONIC_MOVSXD)
        effect->copied = effect->read;
    if (mnemonic != ZYDIS_MNEMONIC_ADD && mnemonic != ZYDIS_MNEMONIC_SUB)
        return;
    effect->addend = effect->read & ~effect->written;
    if (source->type == ZYDIS_OPERAND_TYPE_IMMEDIATE)
        effect->step = llabs(source->imm.value.s);
}

static bool is_simple(const struct decoded *decoded)
{
    switch (decoded->info.mnemonic) {
    case ZYDIS_MNEMONIC_IMUL:
        return decoded->info.operand_count_visible > 1;
    case ZYDIS_MNEMONIC_SHL:
    case ZYDIS_MNEMONIC_SHR:
    case ZYDIS_MNEMONIC_SAR:
    case ZYDIS_MNEMONIC_ROL:
    case ZYDIS_MNEMONIC_ROR:
        return decoded->operands[1].type == ZYDIS_OPERAND_TYPE_IMMEDIATE;
    case ZYDIS_MNEMONIC_SUB:
    case ZYDIS_MNEMONIC_XOR: /* of a register with itself, they wait for nothing */
        return decoded->operands[0].reg.value != decoded->operands[1].reg.value;
    case ZYDIS_MNEMONIC_ADD:
    case ZYDIS_MNEMONIC_AND:
    case ZYDIS_MNEMONIC_OR:
    case ZYDIS_MNEMONIC_NEG:
    case ZYDIS_MNEMONIC_NOT:
    case ZYDIS_MNEMONIC_LEA:
        return true;
    default:
        return false;
    }
}

static bool scrambles(ZydisMnemonic mnemonic)
{
    return mnemonic == ZYDIS_MNEMONIC_IMUL || mnemonic == ZYDIS_MNEMONIC_MUL ||
           mnemonic == ZYDIS_MNEMONIC_XOR || mnemonic == ZYDIS_MNEMONIC_ROL ||
           mnemonic == ZYDIS_MNEMONIC_ROR || mnemonic == ZYDIS_MNEMONIC_CRC32;
}

/* With no lane chosen it would map no page, and then take hundreds of cycles to find that out. */
static void note_lane_mask(const struct decoded *decoded, struct initial_state *state)
{
    ZydisMnemonic mnemonic = decoded->info.mnemonic;
    if (mnemonic == ZYDIS_MNEMONIC_VMASKMOVPS || mnemonic == ZYDIS_MNEMONIC_VMASKMOVPD ||
        mnemonic == ZYDIS_MNEMONIC_VPMASKMOVD || mnemonic == ZYDIS_MNEMONIC_VPMASKMOVQ)
        state->mask_vectors |= 1U << ZydisRegisterGetId(decoded->operands[1].reg.value);
}

static struct effect effect_of(const struct decoded *decoded, struct initial_state *state)
{
    struct effect effect = {0};
    if (decoded->info.meta.category == ZYDIS_CATEGORY_WIDENOP)
        return effect;
    for (unsigned i = 0; i < decoded->info.operand_count; i++) {
        const ZydisDecodedOperand *operand = &decoded->operands[i];
        if (operand->type == ZYDIS_OPERAND_TYPE_MEMORY)
            note_memory(operand, state, &effect);
        if (operand->type != ZYDIS_OPERAND_TYPE_REGISTER)
            continue;
        uint32_t bit = note_register(operand->reg.value, state);
        effect.read |= operand->actions & ZYDIS_OPERAND_ACTION_MASK_READ ? bit : 0;
        effect.written |= operand->actions & ZYDIS_OPERAND_ACTION_MASK_WRITE ? bit : 0;
    }
    note_arithmetic(decoded, &effect);
    note_lane_mask(decoded, state);
    effect.simple = is_simple(decoded) && !effect.loads && !effect.stores;
    effect.scrambles = scrambles(decoded->info.mnemonic);
    return effect;
}

static void note_special_roles(const struct decoded *decoded, const struct effect *effect,
                               struct analysis *analysis)
{
    const ZydisDecodedInstruction *info = &decoded->info;
    if (info->attributes &
        (ZYDIS_ATTRIB_HAS_REP | ZYDIS_ATTRIB_HAS_REPE | ZYDIS_ATTRIB_HAS_REPNE)) {
        analysis->count_register = 1U << RCX;
        analysis->spent = ZYDIS_REGISTER_RCX;
    }
    if (info->mnemonic == ZYDIS_MNEMONIC_DIV || info->mnemonic == ZYDIS_MNEMONIC_IDIV) {
        analysis->high_dividend = 1U << RDX;
        analysis->divisor |= effect->read & ~effect->written;
    }
    if (info->mnemonic == ZYDIS_MNEMONIC_MUL)
        analysis->multiplier |= effect->read & ~effect->written;
    if (info->mnemonic == ZYDIS_MNEMONIC_AND)
        analysis->masked |= effect->written;
    for (unsigned i = 0; i < info->operand_count_visible; i++) {
        const ZydisDecodedOperand *operand = &decoded->operands[i];
        /* A gather's mask is the register after the destination, or else after the address. */
        if (operand->type == ZYDIS_OPERAND_TYPE_MEMORY &&
            operand->mem.type == ZYDIS_MEMOP_TYPE_VSIB)
            analysis->spent = decoded->operands[info->avx.mask.reg ? 1 : 2].reg.value;
        if (info->meta.category == ZYDIS_CATEGORY_DATAXFER) /* movaps moves anything */
            continue;
        analysis->has_floats |= operand->element_type == ZYDIS_ELEMENT_TYPE_FLOAT32;
        analysis->has_doubles |= operand->element_type == ZYDIS_ELEMENT_TYPE_FLOAT64;
    }
}

/* Whether some instruction has the register as its destination. */
static bool is_set(struct code code, ZydisRegister name)
{
    struct decoded decoded;
    for (size_t offset = 0; offset < code.size && ZYAN_SUCCESS(decode_at(code, offset, &decoded));
         offset += decoded.info.length) {
        const ZydisDecodedOperand *first = &decoded.operands[0];
        if (decoded.info.operand_count_visible && first->type == ZYDIS_OPERAND_TYPE_REGISTER &&
            first->actions & ZYDIS_OPERAND_ACTION_MASK_WRITE &&
            enclosing(first->reg.value) == enclosing(name))
            return true;
    }
    return false;
}

static void note_offsets(const ZydisDecodedInstruction *info, struct effect *effect,
                         struct analysis *analysis)
{
    effect->rebases = info->mnemonic == ZYDIS_MNEMONIC_ADD && effect->addend &&
                      effect->written & analysis->offsets;
    bool makes_offset =
        info->meta.category == ZYDIS_CATEGORY_SHIFT || info->mnemonic == ZYDIS_MNEMONIC_IMUL ||
        info->mnemonic == ZYDIS_MNEMONIC_MOVZX || info->mnemonic == ZYDIS_MNEMONIC_MOVSXD;
    analysis->offsets =
        (analysis->offsets & ~effect->written) | (makes_offset ? effect->written : 0);
}

static void analyse(struct code code, struct initial_state *state, struct analysis *analysis)
{
    bool jumps = false; /* so the last bytes may be data */
    for (size_t offset = 0; offset < code.size; state->instruction_count++) {
        struct decoded decoded;
        ZyanStatus status = decode_at(code, offset, &decoded);
        bool known = ZYAN_SUCCESS(status);
        if (known) {
            struct effect *effect = APPEND(analysis->effects, analysis->count);
            *effect = effect_of(&decoded, state);
            *APPEND(analysis->accesses, analysis->access_count) = access_of(&decoded);
            note_special_roles(&decoded, effect, analysis);
            note_offsets(&decoded.info, effect, analysis);
        }
        jumps |= known && decoded.info.meta.branch_type != ZYDIS_BRANCH_TYPE_NONE;
        state->cut_short |= status == ZYDIS_STATUS_NO_MORE_DATA && !state->opaque && !jumps;
        state->opaque |= !known;
        offset += known ? decoded.info.length : 1;
    }
    state->has_branches = jumps;
}

static void note_movement(const struct effect *effect, struct demand after,
                          struct initial_state *state)
{
    uint32_t moved = effect->written & effect->read & any_of(after);
    if (effect->loads)
        state->chasing |= effect->written & ~effect->read & after.base;
    if (effect->loads && effect->written & ~(1U << RSP) & any_of(after))
        state->stores_and_chases = true;
    if (!moved)
        return;
    state->walking |= moved;
    uint64_t step = effect->step + (effect->addend || !effect->step ? SMALL_STRIDE : 0);
    state->walked_bytes += step * __builtin_popcount(moved) * (moved & after.base ? 1 : 8);
}

/* Goes backward through the code twice, since one pass follows another. */
static struct demand trace_addresses(const struct analysis *analysis, struct initial_state *state)
{
    struct demand demand = {0};
    bool stores = false;
    for (size_t i = analysis->count; i-- > 0;)
        demand = demand_before(&analysis->effects[i], demand);
    for (size_t i = analysis->count; i-- > 0;) {
        note_movement(&analysis->effects[i], demand, state);
        demand = demand_before(&analysis->effects[i], demand);
        stores |= analysis->effects[i].stores;
    }
    state->stores_and_chases &= stores;
    /* One that is overwritten before its use goes nowhere. */
    state->walking &= any_of(demand) & ~state->chasing;
    state->walked_bytes *= state->walking != 0;
    return demand;
}

static uint64_t general_value(uint32_t bit, const struct analysis *analysis, struct demand demand)
{
    uint64_t pointer = scratch_pointer(__builtin_ctz(bit));
    if ((demand.base | 1U << RSP) & bit)
        return pointer;
    if (analysis->count_register & bit)
        return SMALL_COUNT;
    if (analysis->divisor & bit) /* no quotient then overflows, however often it is divided */
        return analysis->masked & bit ? SMALL_STRIDE + 1 : 1;
    if (analysis->high_dividend && analysis->multiplier & bit) /* nor after a product */
        return 1;
    if ((demand.index | analysis->high_dividend) & bit)
        return SMALL_INDEX;
    /* Any other may still reach an address, by way of memory. */
    return demand.stride & bit ? SMALL_STRIDE : pointer;
}

static bool is_serial(const struct analysis *analysis)
{
    for (size_t i = 0; i < analysis->count; i++) {
        const struct effect *next = &analysis->effects[(i + 1) % analysis->count];
        if (!analysis->effects[i].simple || !(analysis->effects[i].written & next->read))
            return false;
    }
    return analysis->count > 0;
}

static int free_register(uint32_t used)
{
    /* Only r8 to r15, which no instruction uses without naming them. */
    for (int number = GENERAL_REGISTERS - 1; number >= 8; number--)
        if (!(used & 1U << number))
            return number;
    return NO_REGISTER;
}

void arch_choose_state(struct code code, struct code setup, struct initial_state *state)
{
    *state = (struct initial_state){0};
    struct analysis of_setup = {0}, analysis = {0};
    analyse(setup, state, &of_setup);
    state->instruction_count = 0;
    analyse(code, state, &analysis);
    struct block_facts block = {analysis.effects, analysis.accesses, analysis.count};
    bool is_plain_block = !state->has_branches && !state->opaque && !setup.size;
    if (is_plain_block)
        pointers_choose_bases(block);
    struct demand demand = trace_addresses(&analysis, state);
    for (size_t i = of_setup.count; i-- > 0;)
        demand = demand_before(&of_setup.effects[i], demand);
    for (unsigned number = 0; number < GENERAL_REGISTERS; number++)
        state->general[number] = general_value(1U << number, &analysis, demand);
    if (is_plain_block)
        pointers_place(block, demand, state);
    dataflow_classify(analysis.effects, analysis.count, demand, state);
    state->is_serial = !state->opaque && is_serial(&analysis);
    state->uses_doubles = analysis.has_doubles && !analysis.has_floats;
    state->spends_operand = analysis.spent && !is_set(code, analysis.spent);
    state->loop_register = state->opaque ? NO_REGISTER : free_register(state->general_used);
    free(of_setup.effects);
    free(of_setup.accesses);
    free(analysis.effects);
    free(analysis.accesses);
}
