/* From a name to a form. A form exists if Zydis encodes an instruction that has that very name, so
 * there is no table to build or search. */
#include "arch/x86_64/forms/form.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

enum {
    MODRM_REG_FIELD = 0x38
};

static const ZydisEncodableEncoding BEFORE_EVEX =
    ZYDIS_ENCODABLE_ENCODING_LEGACY | ZYDIS_ENCODABLE_ENCODING_3DNOW |
    ZYDIS_ENCODABLE_ENCODING_XOP | ZYDIS_ENCODABLE_ENCODING_VEX;

const char *arch_forms_obstacle(void)
{
    return NULL;
}

/* Zydis numbers its mnemonics in the order of their names. */
static ZydisMnemonic find_mnemonic(const char *name)
{
    for (int low = ZYDIS_MNEMONIC_INVALID + 1, high = ZYDIS_MNEMONIC_MAX_VALUE; low <= high;) {
        int middle = (low + high) / 2, order = strcmp(name, ZydisMnemonicGetString(middle));
        if (order == 0)
            return middle;
        if (order < 0)
            high = middle - 1;
        else
            low = middle + 1;
    }
    return ZYDIS_MNEMONIC_INVALID;
}

/* Each operand gets another register, and none the accumulator, which has short encodings. */
static ZydisRegister sample_register(const char *word, unsigned position)
{
    static const struct {
        const char *word;
        ZydisRegister samples[3];
    } classes[] = {
#define SAMPLES(a, b, c) {ZYDIS_REGISTER_##a, ZYDIS_REGISTER_##b, ZYDIS_REGISTER_##c}
        {"r8", SAMPLES(BL, DL, CL)},        {"r8h", SAMPLES(BH, DH, CH)},
        {"r16", SAMPLES(BX, DX, CX)},       {"r32", SAMPLES(EBX, EDX, ECX)},
        {"r64", SAMPLES(RBX, RDX, RCX)},    {"xmm", SAMPLES(XMM1, XMM2, XMM3)},
        {"ymm", SAMPLES(YMM1, YMM2, YMM3)}, {"zmm", SAMPLES(ZMM1, ZMM2, ZMM3)},
        {"mm", SAMPLES(MM1, MM2, MM3)},     {"tmm", SAMPLES(TMM1, TMM2, TMM3)},
        {"k", SAMPLES(K2, K3, K4)},         {"st", SAMPLES(ST1, ST1, ST1)},
        {"sreg", SAMPLES(ES, ES, ES)},      {"cr", SAMPLES(CR0, CR0, CR0)},
        {"dr", SAMPLES(DR0, DR0, DR0)},     {"bnd", SAMPLES(BND1, BND2, BND3)},
#undef SAMPLES
    };
    for (size_t i = 0; i < COUNT_OF(classes); i++)
        if (strcmp(word, classes[i].word) == 0)
            return classes[i].samples[position % 3];
    for (int name = ZYDIS_REGISTER_NONE + 1; name <= ZYDIS_REGISTER_MAX_VALUE; name++)
        if (strcmp(word, ZydisRegisterGetString(name)) == 0)
            return name;
    return ZYDIS_REGISTER_NONE;
}

static ZydisEncoderOperand sample_address(const char *word)
{
    const char *star = strchr(word, '*');
    bool has_base = text_starts_with(word, "[r64") && word[4] != '*';
    ZydisEncoderOperand address = memory(has_base ? ZYDIS_REGISTER_RSI : ZYDIS_REGISTER_NONE,
                                         strstr(word, "disp8")    ? 8
                                         : strstr(word, "disp32") ? 0x1000
                                                                  : 0,
                                         8);
    if (star || strstr(word, "+r64")) {
        address.mem.index = ZYDIS_REGISTER_RDI;
        address.mem.scale = star ? star[1] - '0' : 1;
    }
    return address;
}

static ZydisEncoderOperand sample_vector_address(const char *word, const char *mnemonic)
{
    bool of_quadwords = text_ends_with(mnemonic, "pd") || text_ends_with(mnemonic, "q");
    ZydisEncoderOperand address = memory(ZYDIS_REGISTER_RSI, 0, of_quadwords ? 8 : 4);
    address.mem.index = strchr(word, 'z')   ? ZYDIS_REGISTER_ZMM7
                        : strchr(word, 'y') ? ZYDIS_REGISTER_YMM7
                                            : ZYDIS_REGISTER_XMM7;
    address.mem.scale = 1;
    return address;
}

/* Too large for a shorter encoding, and otherwise small: 2, 0x102, 0x10002 and so on. */
static ZydisEncoderOperand sample_immediate(const char *size)
{
    unsigned long bits = strtoul(size, NULL, 10);
    return immediate(bits > 8 && bits <= 64 ? 2 + (1LL << bits / 2) : 2);
}

static ZydisEncoderOperand sample_operand(const struct spelling *spelling, unsigned position)
{
    const char *word = spelling->operands[position];
    if (strcmp(word, "rel8") == 0) /* to the next instruction */
        return immediate(0);
    if (text_starts_with(word, "imm") || text_starts_with(word, "rel"))
        return sample_immediate(word + 3);
    if (strcmp(word, "1") == 0)
        return immediate(1);
    if (text_starts_with(word, "[m"))
        return memory(ZYDIS_REGISTER_RSI, 0, strtoul(word + 2, NULL, 10) / 8);
    if (text_starts_with(word, "[vsib"))
        return sample_vector_address(word, spelling->mnemonic);
    return *word == '[' ? sample_address(word) : reg(sample_register(word, position));
}

bool form_encode(const ZydisEncoderRequest *request, uint8_t bytes[ZYDIS_MAX_INSTRUCTION_LENGTH],
                 struct decoded *decoded)
{
    ZyanUSize length = ZYDIS_MAX_INSTRUCTION_LENGTH;
    if (!ZYAN_SUCCESS(ZydisEncoderEncodeInstruction(request, bytes, &length)))
        return false;
    struct code code = {bytes, .size = length};
    if (!ZYAN_SUCCESS(decode_at(code, 0, decoded)))
        return false;
    /* Zydis takes an opcode that is reserved for hints, and costs Skylake four cycles. */
    if (request->mnemonic == ZYDIS_MNEMONIC_NOP && request->operand_count == 1) {
        uint8_t *modrm = bytes + decoded->info.raw.modrm.offset;
        modrm[-1] = LONG_NOP_OPCODE;
        *modrm &= ~MODRM_REG_FIELD;
    }
    return true;
}

static bool encodes_as(const char *name, struct form *form)
{
    uint8_t bytes[ZYDIS_MAX_INSTRUCTION_LENGTH];
    if (!form_encode(&form->request, bytes, &form->decoded))
        return false;
    struct spelling found;
    spelling_of(&form->decoded, &found);
    spelling_write(&found, form->facts.name);
    return strcmp(name, form->facts.name) == 0;
}

/* The encoder must be told some things that a name leaves out. */
static bool encodes_before_evex(const char *name, ZydisEncoderRequest request, struct form *form)
{
    request.allowed_encodings = BEFORE_EVEX;
    form->request = request;
    if (encodes_as(name, form))
        return true;
    for (unsigned i = request.operand_count; i-- > 2;) {
        form->request = request;
        form->request.operands[i].reg.is4 = true;
        if (request.operands[i].type == ZYDIS_OPERAND_TYPE_REGISTER && encodes_as(name, form))
            return true;
    }
    form->request = request;
    if (request.prefixes & ZYDIS_ATTRIB_HAS_REP)
        form->request.prefixes = ZYDIS_ATTRIB_HAS_REPE;
    else
        form->request.branch_type = ZYDIS_BRANCH_TYPE_FAR;
    return encodes_as(name, form);
}

static bool encodes_with_evex(const char *name, ZydisEncoderRequest request,
                              const struct spelling *spelling, struct form *form)
{
    request.allowed_encodings = ZYDIS_ENCODABLE_ENCODING_EVEX;
    request.evex.zeroing_mask = spelling->zeroing;
    request.evex.sae = spelling->sae || spelling->rounding;
    request.evex.rounding = spelling->rounding ? ZYDIS_ROUNDING_MODE_RN : 0;
    if (spelling->broadcast)
        request.evex.broadcast =
            ZYDIS_BROADCAST_MODE_1_TO_2 + __builtin_ctz(spelling->broadcast) - 1;
    form->request = request;
    if (!spelling->masked && encodes_as(name, form))
        return true;
    if (request.operand_count == 0 || request.operand_count == ZYDIS_ENCODER_MAX_OPERANDS)
        return false;
    ZydisEncoderOperand *operands = form->request.operands;
    memmove(operands + 2, operands + 1, (form->request.operand_count++ - 1) * sizeof *operands);
    operands[1] = reg(spelling->masked ? ZYDIS_REGISTER_K1 : ZYDIS_REGISTER_K0);
    if (encodes_as(name, form))
        return true;
    /* A mask as the destination is always zeroed. */
    form->request.evex.zeroing_mask = true;
    return encodes_as(name, form);
}

static void complete(struct form *form, const struct spelling *spelling)
{
    spelling_write(spelling, form->facts.name);
    form->facts.mnemonic = ZydisMnemonicGetString(form->request.mnemonic);
    form_find_roles(form);
    form_judge_support(form);
}

/* Only a form that VEX encodes too has {evex} in its name. */
bool form_from_spelling(struct spelling spelling, struct form *form)
{
    ZydisEncoderRequest request = {.machine_mode = ZYDIS_MACHINE_MODE_LONG_64,
                                   .mnemonic = find_mnemonic(spelling.mnemonic),
                                   .prefixes = spelling.prefixes,
                                   .operand_count = spelling.operand_count};
    for (unsigned i = 0; i < spelling.operand_count; i++)
        request.operands[i] = sample_operand(&spelling, i);
    bool wants_evex = spelling.evex;
    char name[FORM_NAME_BYTES];
    spelling.evex = false;
    spelling_write(&spelling, name);
    *form = (struct form){0};
    bool has_older = !spelling.masked && encodes_before_evex(name, request, form);
    spelling.evex = has_older && wants_evex;
    if ((!has_older || wants_evex) && !encodes_with_evex(name, request, &spelling, form))
        return false;
    complete(form, &spelling);
    return true;
}

bool form_load(const char *text, struct form *form)
{
    struct spelling spelling;
    if (!spelling_read(text, &spelling) || !form_from_spelling(spelling, form))
        return false;
    /* Some extensions came with EVEX first, and with VEX on later CPUs. */
    struct form other;
    spelling.evex = true;
    if (!form->facts.on_host && form_from_spelling(spelling, &other) && other.facts.on_host)
        *form = other;
    return true;
}

bool arch_form_find(const char *spelling, struct form_facts *facts)
{
    struct form form;
    if (!form_load(spelling, &form))
        return false;
    *facts = form.facts;
    return true;
}
