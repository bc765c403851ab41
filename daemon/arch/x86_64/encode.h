/* Writing instructions, through Zydis. */
#pragma once

#include <Zydis/Zydis.h>
#include <assert.h>

#include "arch/layout.h"
#include "base/buffer.h"
#include "base/memory.h"

/* Slots in the harness page. They are addressed absolutely, so that no register is reserved. */
enum {
    SLOT_VECTORS = HARNESS_ADDRESS + 0x600, /* a line for each vector register */
    SLOT_ZEROS = HARNESS_ADDRESS + 0xe40,   /* a line that is never written */
    SLOT_REWOUND = HARNESS_ADDRESS + 0xe80, /* this and the next: one for each general register */
    SLOT_CARRIED = SLOT_REWOUND + 0x80,
    SLOT_STACK = SLOT_CARRIED + 0x80,
    SLOT_TRIPS = SLOT_STACK + 8,
    SLOT_START = SLOT_STACK + 16,
    SLOT_MXCSR = SLOT_STACK + 24,
    SLOT_BORROWED = SLOT_STACK + 32, /* two of them */
};

#define NAMED(name) reg(ZYDIS_REGISTER_##name)
#define EMIT(out, mnemonic, ...)                                                 \
    encode(out, ZYDIS_MNEMONIC_##mnemonic, (ZydisEncoderOperand[]){__VA_ARGS__}, \
           COUNT_OF(((ZydisEncoderOperand[]){__VA_ARGS__})))
#define EMIT_BARE(out, mnemonic) encode(out, ZYDIS_MNEMONIC_##mnemonic, NULL, 0)

static inline ZydisEncoderOperand reg(ZydisRegister name)
{
    return (ZydisEncoderOperand){.type = ZYDIS_OPERAND_TYPE_REGISTER, .reg.value = name};
}

static inline ZydisEncoderOperand numbered(ZydisRegisterClass class, unsigned number)
{
    return reg(ZydisRegisterEncode(class, number));
}

static inline ZydisEncoderOperand immediate(int64_t value)
{
    return (ZydisEncoderOperand){.type = ZYDIS_OPERAND_TYPE_IMMEDIATE, .imm.s = value};
}

static inline ZydisEncoderOperand memory(ZydisRegister base, int64_t displacement, unsigned size)
{
    return (ZydisEncoderOperand){.type = ZYDIS_OPERAND_TYPE_MEMORY,
                                 .mem = {.base = base, .displacement = displacement, .size = size}};
}

static inline ZydisEncoderOperand slot(int64_t address, unsigned size)
{
    return memory(ZYDIS_REGISTER_NONE, address, size);
}

static inline void encode(struct buffer *out, ZydisMnemonic mnemonic,
                          const ZydisEncoderOperand *operands, size_t count)
{
    ZydisEncoderRequest request = {
        .machine_mode = ZYDIS_MACHINE_MODE_LONG_64, .mnemonic = mnemonic, .operand_count = count};
    for (size_t i = 0; i < count; i++)
        request.operands[i] = operands[i];
    uint8_t bytes[ZYDIS_MAX_INSTRUCTION_LENGTH];
    ZyanUSize length = sizeof bytes;
    ZyanStatus status = ZydisEncoderEncodeInstruction(&request, bytes, &length);
    assert(ZYAN_SUCCESS(status));
    (void)status;
    buffer_append(out, bytes, length);
}
