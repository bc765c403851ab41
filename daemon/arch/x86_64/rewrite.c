#include "arch/rewrite.h"

#include <string.h>

#include "arch/state.h"
#include "arch/x86_64/decoded.h"
#include "arch/x86_64/encode.h"

enum {
    IF_EQUAL = 4,
    LONG_DISTANCE_BYTES = 4,
};

const size_t arch_jump_bytes = 1 + LONG_DISTANCE_BYTES;
const unsigned arch_code_alignment = 1;

static size_t emit_long_branch(struct buffer *image, const char *opcode)
{
    size_t offset = image->size;
    buffer_append(image, opcode, strlen(opcode));
    buffer_extend(image, LONG_DISTANCE_BYTES);
    return offset;
}

static size_t emit_conditional(struct buffer *image, unsigned condition)
{
    return emit_long_branch(image, (char[]){0x0f, (char)(0x80 | condition), 0});
}

size_t arch_emit_jump(struct buffer *image)
{
    return emit_long_branch(image, "\xe9");
}

size_t arch_emit_call(struct buffer *image)
{
    return emit_long_branch(image, "\xe8");
}

size_t arch_emit_branch_like(struct buffer *image, struct code code, size_t offset)
{
    struct decoded decoded;
    decode_at(code, offset, &decoded);
    if (decoded.info.opcode >> 4 != 0xe)
        return emit_conditional(image, decoded.info.opcode & 15);
    /* `loop` and `jrcxz` have only a short form, so they branch to a jump that is else skipped. */
    buffer_append(image, code.bytes + offset, decoded.info.length - 1);
    buffer_append(image, "\x02\xeb\x05", 3);
    return arch_emit_jump(image);
}

bool arch_aim_branch(uint8_t *bytes, size_t size, size_t offset, int64_t target)
{
    struct decoded decoded;
    if (!ZYAN_SUCCESS(decode_at((struct code){bytes, .size = size}, offset, &decoded)))
        return false;
    int64_t distance = target - (int64_t)(offset + decoded.info.length);
    unsigned bits = decoded.info.raw.imm[0].size;
    if (!bits || distance < -(1LL << (bits - 1)) || distance >= 1LL << (bits - 1))
        return false;
    memcpy(bytes + offset + decoded.info.raw.imm[0].offset, &distance, bits / 8);
    return true;
}

void arch_aim_operand(uint8_t *bytes, size_t size, size_t offset, uint64_t address, uint64_t target)
{
    struct reach reach = arch_reach((struct code){bytes, .size = size}, offset);
    uint32_t distance = target - (address + offset + reach.length);
    memcpy(bytes + offset + reach.field, &distance, sizeof distance);
}

void arch_fill_with_traps(uint8_t *bytes, size_t size)
{
    memset(bytes, 0xcc, size);
}

void arch_fill_with_nops(uint8_t *bytes, size_t size)
{
    memset(bytes, 0x90, size);
}

void arch_emit_moved(struct buffer *image, struct code code, size_t offset, uint64_t address)
{
    struct reach reach = arch_reach(code, offset);
    size_t start = image->size;
    buffer_append(image, code.bytes + offset, reach.length);
    if (reach.relative)
        arch_aim_operand((uint8_t *)image->data, image->size, start, IMAGE_ADDRESS,
                         address + reach.target);
}

void arch_emit_copy(struct buffer *image, uint64_t image_address, struct code code)
{
    size_t start = image->size;
    buffer_append(image, code.bytes, code.size);
    for (size_t i = 0; i < code.fixup_count; i++) {
        const struct fixup *fixup = &code.fixups[i];
        uint32_t displacement = fixup->target - (image_address + start + fixup->origin);
        memcpy(image->data + start + fixup->field, &displacement, sizeof displacement);
    }
}

void arch_emit_fence(struct buffer *image)
{
    EMIT_BARE(image, LFENCE);
}

/* Golden Cove keeps a small 64-bit immediate in its renamer, and some instructions then take longer
 * to read the register. A 32-bit one, as compilers use, gives an ordinary value. */
void arch_emit_set_register(struct buffer *image, unsigned number, uint64_t value)
{
    if (value <= UINT32_MAX)
        EMIT(image, MOV, numbered(ZYDIS_REGCLASS_GPR32, number), immediate((int32_t)value));
    else
        EMIT(image, MOV, numbered(ZYDIS_REGCLASS_GPR64, number), immediate((int64_t)value));
}

static void borrow(struct buffer *image)
{
    EMIT(image, MOV, slot(SLOT_BORROWED, 8), NAMED(RAX));
}

static void give_back(struct buffer *image)
{
    EMIT(image, MOV, NAMED(RAX), slot(SLOT_BORROWED, 8));
}

/* Only the accumulator can be stored at a 64-bit address that is given outright. */
void arch_emit_store(struct buffer *image, uint64_t address, unsigned bytes, uint64_t value)
{
    static const char *const opcodes[] = {
        [1] = "\xa2", [2] = "\x66\xa3", [4] = "\xa3", [8] = "\x48\xa3"};
    borrow(image);
    EMIT(image, MOV, NAMED(RAX), immediate((int64_t)value));
    buffer_append(image, opcodes[bytes], strlen(opcodes[bytes]));
    buffer_append(image, &address, sizeof address);
    give_back(image);
}

/* A fence does not do that on Zen 2, but any write to the base register does. */
void arch_emit_forget_stores(struct buffer *image)
{
    for (ZydisRegister name = ZYDIS_REGISTER_RAX; name <= ZYDIS_REGISTER_R15; name++)
        EMIT(image, LEA, numbered(ZYDIS_REGCLASS_GPR64, name - ZYDIS_REGISTER_RAX),
             memory(name, 0, 8));
}

void arch_emit_increment(struct buffer *image, uint64_t address)
{
    borrow(image);
    EMIT(image, MOV, NAMED(RAX), slot((int64_t)address, 8));
    EMIT(image, LEA, NAMED(RAX), memory(ZYDIS_REGISTER_RAX, 1, 8));
    EMIT(image, MOV, slot((int64_t)address, 8), NAMED(RAX));
    give_back(image);
}

size_t arch_emit_countdown(struct buffer *image, int number)
{
    EMIT(image, DEC,
         number == NO_REGISTER ? slot(COUNTDOWN_ADDRESS, 8)
                               : numbered(ZYDIS_REGCLASS_GPR64, number));
    return emit_conditional(image, IF_EQUAL);
}

void arch_emit_save_destination(struct buffer *image, struct code code, size_t offset,
                                uint64_t address)
{
    struct decoded decoded;
    decode_at(code, offset, &decoded);
    const ZydisDecodedOperand *operand = &decoded.operands[0];
    ZydisEncoderOperand source = memory(operand->mem.base, operand->mem.disp.value, 8);
    if (operand->type == ZYDIS_OPERAND_TYPE_REGISTER) {
        source = reg(operand->reg.value);
    } else if (operand->mem.base == ZYDIS_REGISTER_RIP) {
        source = slot((int32_t)(address + arch_reach(code, offset).target), 8);
    } else {
        source.mem.index = operand->mem.index;
        source.mem.scale = operand->mem.scale;
    }
    borrow(image);
    EMIT(image, MOV, NAMED(RAX), source);
    EMIT(image, MOV, slot(DESTINATION_ADDRESS, 8), NAMED(RAX));
    give_back(image);
}

size_t arch_emit_branch_if_equal(struct buffer *image, uint64_t address, uint64_t value)
{
    EMIT(image, CMP, slot((int64_t)address, 8), immediate((int64_t)value));
    return emit_conditional(image, IF_EQUAL);
}
