/* An x86-64 form: how to encode it, and what each of its operands does. */
#pragma once

#include "arch/forms.h"
#include "arch/x86_64/decoded.h"
#include "arch/x86_64/encode.h"

enum {
    MAX_ROLES = 16,
    MAX_SPELT_OPERANDS = 5,
    SPELT_WORD_BYTES = 32,
    NO_SLOT = -1,
    LONG_NOP_OPCODE = 0x1f,
    STATUS_FLAGS = ZYDIS_CPUFLAG_CF | ZYDIS_CPUFLAG_PF | ZYDIS_CPUFLAG_ZF | ZYDIS_CPUFLAG_SF |
                   ZYDIS_CPUFLAG_OF,
};

/* A name taken apart, in the words of the forms' own names. */
struct spelling {
    char mnemonic[SPELT_WORD_BYTES];
    char operands[MAX_SPELT_OPERANDS][SPELT_WORD_BYTES];
    unsigned operand_count;
    ZydisInstructionAttributes prefixes;
    bool evex, masked, zeroing, rounding, sae;
    unsigned broadcast; /* to so many elements, or 0 */
};

enum bank {
    BANK_GENERAL,
    BANK_VECTOR,
    BANK_MASK,
    BANK_MMX,
    BANK_X87,
    BANK_FLAGS,
    BANK_MEMORY,
    BANKS,
};

enum part {
    PART_WHOLE,
    PART_BASE,
    PART_INDEX,
};

/* A register, the flags or the memory that a form reads or writes. */
struct role {
    char label[OPERAND_LABEL_BYTES];
    enum bank bank;
    int slot; /* among the request's operands; NO_SLOT if the register cannot be chosen */
    enum part part;
    unsigned number; /* of such a fixed register */
    unsigned bits;
    bool high_byte, is_write_mask;
    bool read;        /* also where a write keeps some of the old value */
    bool only_merged; /* that is all that it is read for */
    bool written;
    bool addresses; /* memory is accessed through it */
    bool spent;     /* the form uses it up, so it must be set again for each copy */
};

struct form {
    struct form_facts facts;
    ZydisEncoderRequest request;
    struct decoded decoded; /* of the request as it stands */
    struct role roles[MAX_ROLES];
    unsigned role_count;
    bool has_high_byte;      /* so it can have no REX prefix */
    bool has_stack_operands; /* rsp has a role where it is written out; set by the caller */
};

/* Fills in as much as it could read, even if it fails. */
bool spelling_read(const char *text, struct spelling *spelling);
void spelling_write(const struct spelling *spelling, char name[FORM_NAME_BYTES]);
/* Never sets `evex`, which depends on what other forms there are. */
void spelling_of(const struct decoded *decoded, struct spelling *spelling);

/* Returns false if there is no such instruction. */
bool form_encode(const ZydisEncoderRequest *request, uint8_t bytes[ZYDIS_MAX_INSTRUCTION_LENGTH],
                 struct decoded *decoded);

bool form_load(const char *text, struct form *form);
bool form_from_spelling(struct spelling spelling, struct form *form);

/* Each completes a form that has been decoded. */
void form_find_roles(struct form *form);
void form_judge_support(struct form *form);

/* Of an instruction that was decoded, whose roles have their registers' numbers. */
bool form_has_same_sources(const struct form *form);

ZydisRegister bank_register(enum bank bank, unsigned number, unsigned bits, bool high_byte);

static inline bool form_is_x87(const struct form *form)
{
    const ZydisDecodedInstruction *info = &form->decoded.info;
    return info->opcode_map == ZYDIS_OPCODE_MAP_DEFAULT && (info->opcode & 0xf8) == 0xd8;
}

static inline bool form_repeats(const struct form *form)
{
    return form->request.prefixes & ~ZYDIS_ATTRIB_HAS_LOCK;
}

static inline bool form_divides(const struct form *form)
{
    return form->request.mnemonic == ZYDIS_MNEMONIC_DIV ||
           form->request.mnemonic == ZYDIS_MNEMONIC_IDIV;
}

static inline bool role_is_vector_index(const struct role *role)
{
    return role->bank == BANK_VECTOR && role->part == PART_INDEX;
}
