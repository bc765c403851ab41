#include "arch/usage.h"

#include <string.h>

#include "arch/x86_64/forms/writer.h"
#include "base/text.h"

static void add_use(struct instruction_usage *usage, const char *label, struct operand_use use)
{
    COPY_TEXT(use.label, label);
    if (usage->use_count < MAX_OPERAND_USES && (use.is_read || use.is_written))
        usage->uses[usage->use_count++] = use;
}

/* Cores rename the carry flag apart from the others, which `inc` and `dec` write without it. */
static void add_flags(struct instruction_usage *usage, const struct form *form, bool is_read)
{
    const ZydisAccessedFlags *flags = form->decoded.info.cpu_flags;
    ZydisAccessedFlagsMask written =
                               flags->modified | flags->set_0 | flags->set_1 | flags->undefined,
                           tested = flags->tested & STATUS_FLAGS;
    ZydisAccessedFlagsMask read = tested ? tested : is_read ? written : 0;
    const ZydisAccessedFlagsMask groups[] = {ZYDIS_CPUFLAG_CF, STATUS_FLAGS & ~ZYDIS_CPUFLAG_CF};
    for (unsigned i = 0; i < COUNT_OF(groups); i++)
        add_use(usage, "flags",
                (struct operand_use){.number = TRACKED_CARRY + i,
                                     .is_read = read & groups[i],
                                     .is_written = written & groups[i]});
}

static void add_roles(struct instruction_usage *usage, const struct form *form)
{
    static const uint8_t first_numbers[BANKS] = {[BANK_VECTOR] = TRACKED_VECTORS,
                                                 [BANK_MASK] = TRACKED_MASKS,
                                                 [BANK_MMX] = TRACKED_X87,
                                                 [BANK_X87] = TRACKED_X87};
    bool reads_flags = false;
    for (const struct role *role = form->roles; role < form->roles + form->role_count; role++) {
        reads_flags |= role->bank == BANK_FLAGS && role->read;
        if (role->bank >= BANK_FLAGS)
            continue;
        usage->is_vector |= role->bank != BANK_GENERAL;
        add_use(usage, role->label,
                (struct operand_use){.number = first_numbers[role->bank] + role->number,
                                     .is_read = role->read,
                                     .is_written = role->written,
                                     .is_address = role->addresses});
    }
    add_flags(usage, form, reads_flags);
}

static void add_addressing(struct instruction_usage *usage, const struct decoded *decoded)
{
    for (unsigned i = 0; i < decoded->info.operand_count; i++) {
        const ZydisDecodedOperand *operand = &decoded->operands[i];
        if (operand->type != ZYDIS_OPERAND_TYPE_MEMORY || operand->mem.type != ZYDIS_MEMOP_TYPE_MEM)
            continue;
        bool is_on_stack = operand->mem.base == ZYDIS_REGISTER_RSP;
        usage->is_indexed |= operand->mem.index != ZYDIS_REGISTER_NONE;
        usage->is_complex |= operand->mem.scale > 1 || (operand->mem.index && operand->mem.base &&
                                                        decoded->info.raw.disp.size);
        usage->is_relative |= operand->mem.base == ZYDIS_REGISTER_RIP;
        usage->displacement |= operand->mem.disp.value;
        usage->is_on_stack |= is_on_stack;
        usage->moves_stack |= is_on_stack && operand->visibility == ZYDIS_OPERAND_VISIBILITY_HIDDEN;
    }
    if (usage->moves_stack)
        add_use(usage, "rsp",
                (struct operand_use){
                    .number = TRACKED_STACK_POINTER, .is_read = true, .is_address = true});
}

static enum flow flow_of(const ZydisDecodedInstruction *info)
{
    switch (info->meta.category) {
    case ZYDIS_CATEGORY_COND_BR:
        return FLOW_CONDITIONAL;
    case ZYDIS_CATEGORY_UNCOND_BR:
        return FLOW_JUMP;
    case ZYDIS_CATEGORY_CALL:
        return FLOW_CALL;
    case ZYDIS_CATEGORY_RET:
        return FLOW_RETURN;
    default:
        return info->mnemonic == ZYDIS_MNEMONIC_NOP ? FLOW_PADDING : FLOW_ONWARD;
    }
}

/* Only `lea` has forms by address, and those have one scale for all. */
static void name_form(struct instruction_usage *usage, const struct decoded *decoded)
{
    static const char *const branches[] = {[FLOW_CONDITIONAL] = FORM_OF_BRANCH,
                                           [FLOW_JUMP] = FORM_OF_JUMP,
                                           [FLOW_CALL] = FORM_OF_CALL,
                                           [FLOW_RETURN] = FORM_OF_RETURN};
    if (usage->flow >= FLOW_CONDITIONAL) {
        COPY_TEXT(usage->form, branches[usage->flow]);
        return;
    }
    struct spelling spelling;
    spelling_of(decoded, &spelling);
    spelling_write(&spelling, usage->form);
    char *scale = strchr(usage->form, '*');
    if (scale && scale[1] != '1')
        scale[1] = '8';
}

static bool is_plain_move(const struct decoded *decoded)
{
    ZydisMnemonic mnemonic = decoded->info.mnemonic;
    return mnemonic == ZYDIS_MNEMONIC_MOV || mnemonic == ZYDIS_MNEMONIC_MOVZX ||
           mnemonic == ZYDIS_MNEMONIC_PUSH || mnemonic == ZYDIS_MNEMONIC_POP;
}

bool arch_usage(struct code code, size_t offset, struct instruction_usage *usage)
{
    struct form form = {.has_stack_operands = true};
    if (!ZYAN_SUCCESS(decode_at(code, offset, &form.decoded)))
        return false;
    const ZydisDecodedInstruction *info = &form.decoded.info;
    form.request.mnemonic = info->mnemonic;
    form.facts.mnemonic = ZydisMnemonicGetString(info->mnemonic);
    form_find_roles(&form);
    unsigned immediate_bits = info->raw.imm[0].size + info->raw.imm[1].size;
    *usage = (struct instruction_usage){
        .is_evex = info->encoding == ZYDIS_INSTRUCTION_ENCODING_EVEX,
        .has_same_sources = form_has_same_sources(&form),
        .length = info->length,
        .flow = flow_of(info),
        .loads = form.facts.loads,
        .stores = form.facts.stores,
        .is_plain_move = is_plain_move(&form.decoded),
        .copies_stack_pointer = info->mnemonic == ZYDIS_MNEMONIC_MOV && !form.facts.stores &&
                                form.decoded.operands[1].type == ZYDIS_OPERAND_TYPE_REGISTER &&
                                form.decoded.operands[1].reg.value == ZYDIS_REGISTER_RSP,
        .is_locked =
            info->attributes & ZYDIS_ATTRIB_HAS_LOCK || info->mnemonic == ZYDIS_MNEMONIC_XCHG,
        .has_immediate = immediate_bits,
        .changes_length = info->attributes & ZYDIS_ATTRIB_HAS_OPERANDSIZE && immediate_bits == 16,
        .is_barrier = info->mnemonic == ZYDIS_MNEMONIC_LFENCE,
        .uses_x87_stack = form_is_x87(&form),
        .x87_pushes = form_is_x87(&form) ? form_stack_effect(&form) : 0,
        .constant_bytes = (immediate_bits + info->raw.disp.size) / 8};
    name_form(usage, &form.decoded);
    add_roles(usage, &form);
    add_addressing(usage, &form.decoded);
    return true;
}

const char *arch_tracked_register_name(unsigned number)
{
    if (number >= TRACKED_CARRY)
        return "flags";
    return ZydisRegisterGetString(
        number >= TRACKED_X87       ? bank_register(BANK_X87, number - TRACKED_X87, 0, false)
        : number >= TRACKED_MASKS   ? bank_register(BANK_MASK, number - TRACKED_MASKS, 0, false)
        : number >= TRACKED_VECTORS ? bank_register(BANK_VECTOR, number - TRACKED_VECTORS, 0, false)
                                    : bank_register(BANK_GENERAL, number, 64, false));
}
