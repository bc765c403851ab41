/* What a form's operands do, from Zydis's account of them. */
#include <stdio.h>
#include <sys/param.h>

#include "arch/x86_64/forms/form.h"

ZydisRegister bank_register(enum bank bank, unsigned number, unsigned bits, bool high_byte)
{
    switch (bank) {
    case BANK_GENERAL:
        if (bits == 8) /* ah to bh come between bl and spl */
            return ZYDIS_REGISTER_AL + number + (high_byte || number >= 4 ? 4 : 0);
        return number + (bits == 16   ? ZYDIS_REGISTER_AX
                         : bits == 32 ? ZYDIS_REGISTER_EAX
                                      : ZYDIS_REGISTER_RAX);
    case BANK_VECTOR:
        return number + (bits == 512   ? ZYDIS_REGISTER_ZMM0
                         : bits == 256 ? ZYDIS_REGISTER_YMM0
                                       : ZYDIS_REGISTER_XMM0);
    case BANK_MASK:
        return ZYDIS_REGISTER_K0 + number;
    case BANK_MMX:
        return ZYDIS_REGISTER_MM0 + number;
    default:
        return ZYDIS_REGISTER_ST0 + number;
    }
}

/* Returns false for a register that no chain can run through. */
static bool describe_register(const struct form *form, ZydisRegister name, struct role *role)
{
    role->bits = ZydisRegisterGetWidth(ZYDIS_MACHINE_MODE_LONG_64, name);
    role->high_byte = name >= ZYDIS_REGISTER_AH && name <= ZYDIS_REGISTER_BH;
    ZydisRegister whole = ZydisRegisterGetLargestEnclosing(ZYDIS_MACHINE_MODE_LONG_64, name);
    whole = whole ? whole : name;
    role->number = (uint8_t)ZydisRegisterGetId(whole);
    switch (ZydisRegisterGetClass(whole)) {
    case ZYDIS_REGCLASS_GPR64:
        role->bank = BANK_GENERAL;
        return whole != ZYDIS_REGISTER_RSP || (form->has_stack_operands && role->slot != NO_SLOT);
    case ZYDIS_REGCLASS_ZMM:
        role->bank = BANK_VECTOR;
        return true;
    case ZYDIS_REGCLASS_MASK:
        role->bank = BANK_MASK;
        return whole != ZYDIS_REGISTER_K0;
    case ZYDIS_REGCLASS_MMX:
        role->bank = BANK_MMX;
        return true;
    case ZYDIS_REGCLASS_X87:
        role->bank = BANK_X87;
        return true;
    default:
        return false;
    }
}

/* One fixed register is one role, though Zydis may list it as several operands. */
static void add_role(struct form *form, struct role role)
{
    form->has_high_byte |= role.high_byte && role.slot != NO_SLOT;
    if (role.bank == BANK_VECTOR)
        form->facts.vector_bits = MAX(form->facts.vector_bits, role.bits);
    form->facts.has_output |= role.written;
    form->facts.uses_x87_registers |= role.bank == BANK_X87 || role.bank == BANK_MMX;
    form->facts.uses_masks |= role.bank == BANK_MASK;
    form->facts.writes_register |= role.bank < BANK_FLAGS && role.written;
    form->facts.writes_flags |= role.bank == BANK_FLAGS && role.written;
    for (struct role *old = form->roles; old < form->roles + form->role_count; old++) {
        bool is_same = old->bank == role.bank && old->number == role.number && role.slot == NO_SLOT;
        /* Some name the register of a hidden address as an operand, as movdir64b does. */
        if (is_same && (old->slot == NO_SLOT || role.addresses)) {
            old->only_merged = (old->only_merged || !old->read) && role.only_merged;
            old->read |= role.read;
            old->written |= role.written;
            old->addresses |= role.addresses;
            old->bits = role.written ? role.bits : old->bits;
            return;
        }
    }
    if (form->role_count < MAX_ROLES)
        form->roles[form->role_count++] = role;
}

static bool keeps_old_value(const struct form *form, const ZydisDecodedOperand *operand,
                            const struct role *role)
{
    bool is_legacy = form->decoded.info.encoding == ZYDIS_INSTRUCTION_ENCODING_LEGACY;
    return operand->actions & ZYDIS_OPERAND_ACTION_CONDWRITE ||
           (role->bank == BANK_GENERAL && role->bits < 32) ||
           (role->bank == BANK_VECTOR && is_legacy && operand->size < role->bits);
}

static bool gathers(const struct form *form)
{
    ZydisInstructionCategory category = form->decoded.info.meta.category;
    return category == ZYDIS_CATEGORY_GATHER || category == ZYDIS_CATEGORY_AVX2GATHER ||
           category == ZYDIS_CATEGORY_SCATTER;
}

static void add_register(struct form *form, const ZydisDecodedOperand *operand, unsigned position)
{
    bool is_free = operand->visibility == ZYDIS_OPERAND_VISIBILITY_EXPLICIT;
    bool is_write_mask = operand->encoding == ZYDIS_OPERAND_ENCODING_MASK;
    struct role role = {.slot = is_free ? operand->id : NO_SLOT,
                        .is_write_mask = is_write_mask,
                        .written = operand->actions & ZYDIS_OPERAND_ACTION_MASK_WRITE};
    if (!describe_register(form, operand->reg.value, &role))
        return;
    /* Zydis's account of these is wrong. */
    ZydisMnemonic mnemonic = form->request.mnemonic;
    role.written &= mnemonic != ZYDIS_MNEMONIC_FTST && mnemonic != ZYDIS_MNEMONIC_FXAM;
    role.addresses = mnemonic == ZYDIS_MNEMONIC_CLZERO;
    role.read = operand->actions & ZYDIS_OPERAND_ACTION_MASK_READ ||
                (role.written && keeps_old_value(form, operand, &role));
    role.only_merged = role.read && operand->actions == ZYDIS_OPERAND_ACTION_WRITE;
    role.spent = role.written && (form_repeats(form) ? operand->reg.value == ZYDIS_REGISTER_RCX
                                                     : gathers(form) && operand->id > 0);
    if (is_free && !is_write_mask)
        snprintf(role.label, sizeof role.label, "op%u", position);
    else
        snprintf(role.label, sizeof role.label, "%s",
                 is_write_mask ? "mask" : ZydisRegisterGetString(operand->reg.value));
    add_role(form, role);
}

static void add_address(struct form *form, const ZydisDecodedOperand *operand, enum part part)
{
    ZydisRegister name = part == PART_BASE ? operand->mem.base : operand->mem.index;
    bool is_free = operand->visibility == ZYDIS_OPERAND_VISIBILITY_EXPLICIT;
    struct role role = {.slot = is_free ? operand->id : NO_SLOT,
                        .part = part,
                        .read = true,
                        .addresses = operand->mem.type != ZYDIS_MEMOP_TYPE_AGEN};
    if (!name || !describe_register(form, name, &role))
        return;
    snprintf(role.label, sizeof role.label, "%s",
             !is_free            ? ZydisRegisterGetString(name)
             : part == PART_BASE ? "base"
                                 : "index");
    add_role(form, role);
}

static void add_memory(struct form *form, const ZydisDecodedOperand *operand)
{
    struct role role = {"memory",
                        BANK_MEMORY,
                        operand->id,
                        .bits = operand->size,
                        .read = operand->actions & ZYDIS_OPERAND_ACTION_MASK_READ,
                        .written = operand->actions & ZYDIS_OPERAND_ACTION_MASK_WRITE};
    add_address(form, operand, PART_BASE);
    add_address(form, operand, PART_INDEX);
    if (operand->mem.type == ZYDIS_MEMOP_TYPE_AGEN ||
        form->decoded.info.meta.category == ZYDIS_CATEGORY_WIDENOP)
        return;
    form->facts.loads |= role.read;
    form->facts.stores |= role.written;
    form->facts.has_output |= role.written;
    if (operand->visibility == ZYDIS_OPERAND_VISIBILITY_EXPLICIT)
        add_role(form, role);
}

/* A shift by zero keeps the flags, so one by a register reads them. */
static void add_flags(struct form *form, const ZydisDecodedOperand *operand)
{
    const ZydisAccessedFlags *flags = form->decoded.info.cpu_flags;
    struct role role = {"flags", BANK_FLAGS, NO_SLOT, .written = flags->modified & STATUS_FLAGS};
    role.read = flags->tested & STATUS_FLAGS ||
                (role.written && operand->actions & ZYDIS_OPERAND_ACTION_CONDWRITE);
    if (role.read || role.written)
        add_role(form, role);
}

void form_find_roles(struct form *form)
{
    const struct decoded *decoded = &form->decoded;
    ZydisInstructionCategory category = decoded->info.meta.category;
    form->facts.only_moves = category == ZYDIS_CATEGORY_DATAXFER ||
                             category == ZYDIS_CATEGORY_BROADCAST ||
                             category == ZYDIS_CATEGORY_PREFETCH ||
                             category == ZYDIS_CATEGORY_PUSH || category == ZYDIS_CATEGORY_POP;
    for (unsigned i = 0, position = 0; i < decoded->info.operand_count; i++) {
        const ZydisDecodedOperand *operand = &decoded->operands[i];
        position += operand->encoding != ZYDIS_OPERAND_ENCODING_MASK;
        if (operand->type == ZYDIS_OPERAND_TYPE_MEMORY)
            add_memory(form, operand);
        else if (operand->type != ZYDIS_OPERAND_TYPE_REGISTER)
            continue;
        else if (ZydisRegisterGetClass(operand->reg.value) == ZYDIS_REGCLASS_FLAGS)
            add_flags(form, operand);
        else
            add_register(form, operand, position);
    }
    /* To merge a value into a register is to compute. */
    const struct role *first = form->roles;
    form->facts.only_moves &= !(first->read && first->written);
}
