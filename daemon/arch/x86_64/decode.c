/* What a snippet's bytes say, and the few changes that are made to them. */
#include <elf.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

#include "arch/layout.h"
#include "arch/x86_64/decoded.h"

ZyanStatus decode_at(struct code code, size_t offset, struct decoded *decoded)
{
    ZydisDecoder decoder;
    ZydisDecoderInit(&decoder, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64);
    return ZydisDecoderDecodeFull(&decoder, code.bytes + offset, code.size - offset, &decoded->info,
                                  decoded->operands);
}

static void format(const struct decoded *decoded, size_t offset, struct instruction *instruction)
{
    ZydisFormatter formatter;
    ZydisFormatterInit(&formatter, ZYDIS_FORMATTER_STYLE_INTEL);
    ZydisFormatterSetProperty(&formatter, ZYDIS_FORMATTER_PROP_FORCE_SIZE, ZYAN_TRUE);
    ZydisFormatterSetProperty(&formatter, ZYDIS_FORMATTER_PROP_HEX_UPPERCASE, ZYAN_FALSE);
    ZydisFormatterSetProperty(&formatter, ZYDIS_FORMATTER_PROP_FORCE_RELATIVE_RIPREL, ZYAN_TRUE);
    ZydisFormatterSetProperty(&formatter, ZYDIS_FORMATTER_PROP_ADDR_PADDING_ABSOLUTE, 0);
    ZydisFormatterSetProperty(&formatter, ZYDIS_FORMATTER_PROP_DISP_PADDING, 0);
    ZydisFormatterSetProperty(&formatter, ZYDIS_FORMATTER_PROP_IMM_PADDING, 0);
    ZydisFormatterFormatInstruction(&formatter, &decoded->info, decoded->operands,
                                    decoded->info.operand_count_visible, instruction->text,
                                    sizeof instruction->text, offset, NULL);
}

static bool enters_kernel(const struct decoded *decoded)
{
    ZydisMnemonic mnemonic = decoded->info.mnemonic;
    return mnemonic == ZYDIS_MNEMONIC_SYSCALL || mnemonic == ZYDIS_MNEMONIC_SYSENTER ||
           (mnemonic == ZYDIS_MNEMONIC_INT && decoded->operands[0].imm.value.u == 0x80);
}

void arch_decode(struct code code, size_t offset, struct instruction *instruction)
{
    struct decoded decoded;
    *instruction = (struct instruction){.length = 1};
    if (!ZYAN_SUCCESS(decode_at(code, offset, &decoded))) {
        snprintf(instruction->text, sizeof instruction->text, ".byte 0x%02x", code.bytes[offset]);
        return;
    }
    instruction->length = decoded.info.length;
    instruction->enters_kernel = enters_kernel(&decoded);
    format(&decoded, offset, instruction);
}

static enum flow flow_of(const ZydisDecodedInstruction *info)
{
    bool direct = info->raw.imm[0].is_relative;
    switch (info->meta.category) {
    case ZYDIS_CATEGORY_NOP:
    case ZYDIS_CATEGORY_WIDENOP:
        return FLOW_PADDING;
    case ZYDIS_CATEGORY_COND_BR:
        return direct && info->mnemonic != ZYDIS_MNEMONIC_XBEGIN ? FLOW_CONDITIONAL : FLOW_ONWARD;
    case ZYDIS_CATEGORY_UNCOND_BR:
        return direct ? FLOW_JUMP : FLOW_UNKNOWN;
    case ZYDIS_CATEGORY_CALL:
        return direct ? FLOW_CALL : FLOW_UNKNOWN;
    default:
        return info->mnemonic == ZYDIS_MNEMONIC_RET ? FLOW_RETURN : FLOW_ONWARD;
    }
}

struct reach arch_reach(struct code code, size_t offset)
{
    struct decoded decoded;
    if (!ZYAN_SUCCESS(decode_at(code, offset, &decoded)))
        return (struct reach){.length = 1, .flow = FLOW_UNKNOWN};
    const ZydisDecodedInstruction *info = &decoded.info;
    int64_t next = (int64_t)(offset + info->length);
    struct reach reach = {info->length, flow_of(info),
                          .target = (int64_t)(next + info->raw.imm[0].value.u)};
    reach.is_indirect = reach.flow == FLOW_UNKNOWN &&
                        info->meta.branch_type == ZYDIS_BRANCH_TYPE_NEAR &&
                        info->address_width == 64 && decoded.operands[0].size == 64;
    reach.is_indirect_call = reach.is_indirect && info->meta.category == ZYDIS_CATEGORY_CALL;
    for (unsigned i = 0; i < info->operand_count_visible; i++) {
        const ZydisDecodedOperand *operand = &decoded.operands[i];
        if (operand->type != ZYDIS_OPERAND_TYPE_MEMORY)
            continue;
        if (operand->mem.base == ZYDIS_REGISTER_RIP) {
            reach.target = next + operand->mem.disp.value;
            reach.relative = RELATIVE_FAR;
            reach.field = info->raw.disp.offset;
            reach.access_bytes = operand->mem.type == ZYDIS_MEMOP_TYPE_AGEN ? 0 : operand->size / 8;
        } else {
            reach.indexed = operand->mem.base || operand->mem.index;
        }
    }
    return reach;
}

void arch_disarm_branch(uint8_t *instruction, size_t length)
{
    enum {
        IF_EQUAL = 4
    };
    struct decoded decoded;
    if (!ZYAN_SUCCESS(decode_at((struct code){instruction, .size = length}, 0, &decoded)))
        return;
    size_t field = decoded.info.raw.imm[0].offset;
    memset(instruction + field, 0, length - field);
    uint8_t *opcode = &instruction[field - 1];
    if (*opcode >> 4 == 7 || *opcode >> 4 == 8) /* the short and the long Jcc */
        *opcode = (*opcode & 0xf0) | IF_EQUAL;
}

bool arch_relocation_is_indirect(uint32_t type)
{
    return type == R_X86_64_GOTPCREL || type == R_X86_64_GOTPCRELX ||
           type == R_X86_64_REX_GOTPCRELX || type == R_X86_64_GOTTPOFF;
}

/* Thread-local variables stay in their sections, which the thread pointer can reach. */
static uint64_t thread_offset(uint64_t address)
{
    return address - scratch_pointer(SCRATCH_THREAD_AREA);
}

uint64_t arch_table_entry(uint32_t type, uint64_t address)
{
    return type == R_X86_64_GOTTPOFF ? thread_offset(address) : address;
}

bool arch_relocate(uint32_t type, uint8_t *place, size_t room, uint64_t address, uint64_t value)
{
    size_t size = type == R_X86_64_64 ? 8 : 4;
    if (type == R_X86_64_PC32 || type == R_X86_64_PLT32 || arch_relocation_is_indirect(type))
        value -= address;
    else if (type == R_X86_64_TPOFF32)
        value = thread_offset(value);
    else if (type != R_X86_64_64 && type != R_X86_64_32 && type != R_X86_64_32S)
        return false;
    if (room < size || (size == 4 && (int64_t)value != (int32_t)value))
        return false;
    memcpy(place, &value, size);
    return true;
}

uint64_t arch_faulting_address(int signal, uint64_t program_counter)
{
    /* Traps, unlike faults, are reported after their instruction. */
    return program_counter - (signal == SIGSYS || signal == SIGTRAP);
}
