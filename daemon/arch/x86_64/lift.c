/* arch_lift, for the integer instructions that compilers use for addresses and loop control. */
#include "arch/layout.h"
#include "arch/operation.h"
#include "arch/x86_64/decoded.h"

enum {
    RAX = 0,
    RDX = 2,
    RSP = 4,
    RBP = 5,
    X87 = FIRST_MASK + 8, /* one holder stands for the x87 and MMX registers */
};

const struct convention arch_convention = {
    .general_count = 16,
    .stack_pointer = RSP,
    .result = RAX,
    .link_register = -1,
    .arguments = 0x3c6,
    .windows_arguments = 0x306,
    .order = {7, 6, 2, 1, 8, 9, 3, 5, 10, 11, 12, 13, 14, 15, 0, 4}};

struct lifter {
    struct operations *out;
    const ZydisDecodedInstruction *info;
    const ZydisDecodedOperand *operands;
    uint64_t next;  /* the address of the next instruction */
    unsigned bytes; /* of the first operand */
};

static unsigned holder_of(ZydisRegister name)
{
    ZydisRegister whole = ZydisRegisterGetLargestEnclosing(ZYDIS_MACHINE_MODE_LONG_64, name);
    whole = whole ? whole : name;
    switch (ZydisRegisterGetClass(whole)) {
    case ZYDIS_REGCLASS_GPR64:
        return ZydisRegisterGetId(whole);
    case ZYDIS_REGCLASS_ZMM:
        return FIRST_VECTOR + ZydisRegisterGetId(whole);
    case ZYDIS_REGCLASS_MASK:
        return FIRST_MASK + ZydisRegisterGetId(whole);
    case ZYDIS_REGCLASS_FLAGS:
        return FLAGS;
    case ZYDIS_REGCLASS_X87:
    case ZYDIS_REGCLASS_MMX:
        return X87;
    default:
        return ZERO;
    }
}

static bool is_high_byte(ZydisRegister name)
{
    return name >= ZYDIS_REGISTER_AH && name <= ZYDIS_REGISTER_BH;
}

static unsigned with_constant(const struct lifter *lifter, enum opcode opcode, unsigned bytes,
                              unsigned a, int64_t constant)
{
    return lift(lifter->out, opcode, bytes, a, lift_constant(lifter->out, constant));
}

static unsigned address_of(const struct lifter *lifter, const ZydisDecodedOperand *operand)
{
    const ZydisDecodedOperandMem *memory = &operand->mem;
    uint64_t fixed = memory->disp.value + (memory->base == ZYDIS_REGISTER_RIP ? lifter->next : 0);
    if (memory->segment == ZYDIS_REGISTER_FS && memory->type != ZYDIS_MEMOP_TYPE_AGEN)
        fixed += scratch_pointer(SCRATCH_THREAD_AREA);
    unsigned bytes = lifter->info->address_width / 8, address = holder_of(memory->base);
    if (memory->index) {
        unsigned index = holder_of(memory->index);
        if (memory->scale > 1 || index >= FIRST_VECTOR)
            index = with_constant(lifter, OP_MULTIPLY, 8, index, memory->scale);
        address = lift(lifter->out, OP_ADD, bytes, address, index);
    }
    return fixed ? with_constant(lifter, OP_ADD, bytes, address, (int64_t)fixed) : address;
}

static unsigned read_operand(const struct lifter *lifter, unsigned number)
{
    const ZydisDecodedOperand *operand = &lifter->operands[number];
    if (operand->type == ZYDIS_OPERAND_TYPE_IMMEDIATE)
        return lift_constant(lifter->out, operand->imm.value.s);
    if (operand->type == ZYDIS_OPERAND_TYPE_MEMORY)
        return lift(lifter->out, OP_LOAD, operand->size / 8, address_of(lifter, operand), ZERO);
    if (operand->type != ZYDIS_OPERAND_TYPE_REGISTER)
        return ZERO;
    unsigned holder = holder_of(operand->reg.value);
    return is_high_byte(operand->reg.value) ? with_constant(lifter, OP_SHIFT_RIGHT, 2, holder, 8)
                                            : holder;
}

/* Writing 8 or 16 bits of a general register keeps the rest. */
static void write_register(const struct lifter *lifter, ZydisRegister name, unsigned value)
{
    unsigned to = holder_of(name), shift = is_high_byte(name) ? 8 : 0;
    unsigned bytes = ZydisRegisterGetWidth(ZYDIS_MACHINE_MODE_LONG_64, name) / 8;
    if (to < FIRST_VECTOR && bytes < 4) {
        unsigned part = lift(lifter->out, OP_MOVE, bytes, value, ZERO);
        part = shift ? with_constant(lifter, OP_SHIFT_LEFT, 2, part, shift) : part;
        int64_t kept = ~(((1LL << 8 * bytes) - 1) << shift);
        value = lift(lifter->out, OP_OR, 8, part, with_constant(lifter, OP_AND, 8, to, kept));
    }
    if (to != ZERO)
        lift_move(lifter->out, to, to < FIRST_VECTOR && bytes == 4 ? 4 : 8, value);
}

static void write_operand(const struct lifter *lifter, unsigned number, unsigned value)
{
    const ZydisDecodedOperand *operand = &lifter->operands[number];
    if (operand->type == ZYDIS_OPERAND_TYPE_MEMORY)
        lift(lifter->out, OP_STORE, operand->size / 8, address_of(lifter, operand), value);
    else
        write_register(lifter, operand->reg.value, value);
}

static void set_flags(const struct lifter *lifter, enum opcode opcode, unsigned a, unsigned b)
{
    lift_move(lifter->out, FLAGS, 8, lift(lifter->out, opcode, lifter->bytes, a, b));
}

/* The low four bits of a conditional instruction's opcode are in the order of `enum condition`. */
static unsigned own_condition(const struct lifter *lifter)
{
    return lift_with(lifter->out, OP_TEST, 8, FLAGS, ZERO, lifter->info->opcode & 15);
}

static bool has_twin_operands(const struct lifter *lifter)
{
    const ZydisDecodedOperand *operands = lifter->operands;
    return operands[0].type == ZYDIS_OPERAND_TYPE_REGISTER &&
           operands[1].type == ZYDIS_OPERAND_TYPE_REGISTER &&
           operands[0].reg.value == operands[1].reg.value;
}

static void arithmetic(const struct lifter *lifter, enum opcode opcode, unsigned a, unsigned b)
{
    unsigned result = lift(lifter->out, opcode, lifter->bytes, a, b);
    if (opcode == OP_ADD || opcode == OP_SUBTRACT)
        set_flags(lifter, opcode == OP_ADD ? OP_COMPARE_SUM : OP_COMPARE, a, b);
    else if (lifter->info->cpu_flags->modified & ZYDIS_CPUFLAG_ZF)
        set_flags(lifter, OP_COMPARE, result, ZERO);
    write_operand(lifter, 0, result);
}

/* The sources are the last two of the operands that are written out. */
static void binary(const struct lifter *lifter, enum opcode opcode)
{
    unsigned last = lifter->info->operand_count_visible - 1;
    if ((opcode == OP_XOR || opcode == OP_SUBTRACT) && has_twin_operands(lifter)) {
        arithmetic(lifter, opcode, ZERO, ZERO);
        return;
    }
    unsigned a = read_operand(lifter, last - 1);
    arithmetic(lifter, opcode, a, read_operand(lifter, last));
}

static void with_carry(const struct lifter *lifter, enum opcode opcode)
{
    unsigned carry = lift_with(lifter->out, OP_TEST, 8, FLAGS, ZERO, IF_BELOW);
    unsigned a = read_operand(lifter, 0);
    arithmetic(lifter, opcode, a,
               lift(lifter->out, OP_ADD, lifter->bytes, read_operand(lifter, 1), carry));
}

static void multiply_wide(const struct lifter *lifter, enum opcode high_opcode)
{
    unsigned factor = read_operand(lifter, 0);
    unsigned high = lift(lifter->out, high_opcode, lifter->bytes, RAX, factor);
    lift_move(lifter->out, RAX, 8, lift(lifter->out, OP_MULTIPLY, lifter->bytes, RAX, factor));
    lift_move(lifter->out, RDX, 8, high);
}

/* Compilers only ever extend the dividend into rdx. */
static void divide(const struct lifter *lifter, enum opcode opcode)
{
    unsigned divisor = read_operand(lifter, 0), bytes = lifter->bytes;
    unsigned quotient = lift(lifter->out, opcode, bytes, RAX, divisor);
    unsigned product = lift(lifter->out, OP_MULTIPLY, bytes, quotient, divisor);
    if (bytes > 1)
        lift_move(lifter->out, RDX, bytes, lift(lifter->out, OP_SUBTRACT, bytes, RAX, product));
    lift_move(lifter->out, RAX, bytes, quotient);
}

static void push(const struct lifter *lifter, unsigned value)
{
    unsigned top = with_constant(lifter, OP_ADD, 8, RSP, -8);
    lift(lifter->out, OP_STORE, 8, top, value);
    lift_move(lifter->out, RSP, 8, top);
}

static unsigned pop(const struct lifter *lifter)
{
    unsigned value = lift(lifter->out, OP_LOAD, 8, RSP, ZERO);
    lift_move(lifter->out, RSP, 8, with_constant(lifter, OP_ADD, 8, RSP, 8));
    return value;
}

static unsigned jump_target(const struct lifter *lifter)
{
    const ZydisDecodedOperand *operand = &lifter->operands[0];
    return operand->type == ZYDIS_OPERAND_TYPE_IMMEDIATE
               ? lift_constant(lifter->out, (int64_t)lifter->next + operand->imm.value.s)
               : lift(lifter->out, OP_MOVE, 8, read_operand(lifter, 0), ZERO);
}

/* Of loop, jrcxz and their like. */
static unsigned count_condition(const struct lifter *lifter)
{
    enum {
        RCX = 1
    };
    bool counts = lifter->info->opcode != 0xe3;
    if (counts)
        lift_move(lifter->out, RCX, 8, with_constant(lifter, OP_ADD, 8, RCX, -1));
    return lift_with(lifter->out, OP_TEST, 8, lift(lifter->out, OP_COMPARE, 8, RCX, ZERO), ZERO,
                     IF_EQUAL + counts);
}

static bool lift_control(const struct lifter *lifter)
{
    struct operations *out = lifter->out;
    const ZydisDecodedInstruction *info = lifter->info;
    switch (info->meta.category) {
    case ZYDIS_CATEGORY_COND_BR:
        return lift(out, OP_BRANCH, 8,
                    info->opcode >> 4 == 0xe ? count_condition(lifter) : own_condition(lifter),
                    ZERO);
    case ZYDIS_CATEGORY_UNCOND_BR:
        return lift(out, OP_JUMP, 8, jump_target(lifter), ZERO);
    case ZYDIS_CATEGORY_CALL: {
        unsigned target = jump_target(lifter);
        push(lifter, lift_constant(out, (int64_t)lifter->next));
        return lift(out, OP_JUMP, 8, target, ZERO);
    }
    case ZYDIS_CATEGORY_RET:
        return lift(out, OP_JUMP, 8, pop(lifter), ZERO);
    case ZYDIS_CATEGORY_CMOV: {
        unsigned condition = own_condition(lifter), source = read_operand(lifter, 1);
        write_operand(lifter, 0,
                      lift_with(out, OP_SELECT, 8, source, read_operand(lifter, 0), condition));
        return true;
    }
    case ZYDIS_CATEGORY_SETCC:
        write_operand(lifter, 0, own_condition(lifter));
        return true;
    case ZYDIS_CATEGORY_NOP:
    case ZYDIS_CATEGORY_WIDENOP:
    case ZYDIS_CATEGORY_PREFETCH:
        return true;
    default:
        return false;
    }
}

static bool lift_transfer(const struct lifter *lifter)
{
    struct operations *out = lifter->out;
    unsigned source_bytes = lifter->operands[1].size / 8;
    switch (lifter->info->mnemonic) {
    case ZYDIS_MNEMONIC_MOV:
        write_operand(lifter, 0, read_operand(lifter, 1));
        return true;
    case ZYDIS_MNEMONIC_MOVZX:
    case ZYDIS_MNEMONIC_MOVD:
    case ZYDIS_MNEMONIC_MOVQ:
    case ZYDIS_MNEMONIC_VMOVD:
    case ZYDIS_MNEMONIC_VMOVQ: {
        unsigned last = lifter->info->operand_count_visible - 1;
        source_bytes = lifter->operands[last].size / 8;
        write_operand(lifter, 0,
                      lift(out, OP_MOVE, source_bytes < 8 ? source_bytes : 8,
                           read_operand(lifter, last), ZERO));
        return true;
    }
    case ZYDIS_MNEMONIC_MOVSX:
    case ZYDIS_MNEMONIC_MOVSXD:
    case ZYDIS_MNEMONIC_CDQE:
    case ZYDIS_MNEMONIC_CWDE:
        write_operand(lifter, 0,
                      lift(out, OP_SIGN_EXTEND, source_bytes, read_operand(lifter, 1), ZERO));
        return true;
    case ZYDIS_MNEMONIC_CDQ:
    case ZYDIS_MNEMONIC_CQO:
        write_operand(lifter, 0,
                      with_constant(lifter, OP_SHIFT_RIGHT_SIGNED, source_bytes, RAX, -1));
        return true;
    case ZYDIS_MNEMONIC_LEA:
        write_operand(lifter, 0, address_of(lifter, &lifter->operands[1]));
        return true;
    case ZYDIS_MNEMONIC_XCHG: {
        unsigned first = lift(out, OP_MOVE, lifter->bytes, read_operand(lifter, 0), ZERO);
        write_operand(lifter, 0, read_operand(lifter, 1));
        write_operand(lifter, 1, first);
        return true;
    }
    case ZYDIS_MNEMONIC_PUSH:
        push(lifter, read_operand(lifter, 0));
        return true;
    case ZYDIS_MNEMONIC_POP:
        write_operand(lifter, 0, pop(lifter));
        return true;
    case ZYDIS_MNEMONIC_LEAVE:
        lift_move(out, RSP, 8, RBP);
        lift_move(out, RBP, 8, pop(lifter));
        return true;
    default:
        return false;
    }
}

static bool lift_binary(const struct lifter *lifter)
{
    static const struct {
        ZydisMnemonic mnemonic;
        enum opcode opcode;
    } table[] = {{ZYDIS_MNEMONIC_ADD, OP_ADD},
                 {ZYDIS_MNEMONIC_SUB, OP_SUBTRACT},
                 {ZYDIS_MNEMONIC_AND, OP_AND},
                 {ZYDIS_MNEMONIC_OR, OP_OR},
                 {ZYDIS_MNEMONIC_XOR, OP_XOR},
                 {ZYDIS_MNEMONIC_IMUL, OP_MULTIPLY},
                 {ZYDIS_MNEMONIC_SHL, OP_SHIFT_LEFT},
                 {ZYDIS_MNEMONIC_SHLX, OP_SHIFT_LEFT},
                 {ZYDIS_MNEMONIC_SHR, OP_SHIFT_RIGHT},
                 {ZYDIS_MNEMONIC_SHRX, OP_SHIFT_RIGHT},
                 {ZYDIS_MNEMONIC_SAR, OP_SHIFT_RIGHT_SIGNED},
                 {ZYDIS_MNEMONIC_SARX, OP_SHIFT_RIGHT_SIGNED},
                 {ZYDIS_MNEMONIC_ROR, OP_ROTATE_RIGHT},
                 {ZYDIS_MNEMONIC_RORX, OP_ROTATE_RIGHT}};
    for (size_t i = 0; lifter->info->operand_count_visible > 1 && i < sizeof table / sizeof *table;
         i++) {
        if (table[i].mnemonic == lifter->info->mnemonic) {
            binary(lifter, table[i].opcode);
            return true;
        }
    }
    return false;
}

static void keep_low_bits(const struct lifter *lifter, unsigned source, unsigned count)
{
    unsigned one = lift_constant(lifter->out, 1);
    unsigned bit = lift(lifter->out, OP_SHIFT_LEFT, 8, one, count);
    arithmetic(lifter, OP_AND, source, lift(lifter->out, OP_SUBTRACT, 8, bit, one));
}

static bool lift_bits(const struct lifter *lifter)
{
    struct operations *out = lifter->out;
    ZydisMnemonic mnemonic = lifter->info->mnemonic;
    unsigned bytes = lifter->bytes;
    if (mnemonic == ZYDIS_MNEMONIC_BLSR) {
        unsigned source = read_operand(lifter, 1);
        arithmetic(lifter, OP_AND, source, with_constant(lifter, OP_ADD, bytes, source, -1));
    } else if (mnemonic == ZYDIS_MNEMONIC_ANDN) {
        unsigned inverted = with_constant(lifter, OP_XOR, bytes, read_operand(lifter, 1), -1);
        arithmetic(lifter, OP_AND, inverted, read_operand(lifter, 2));
    } else if (mnemonic == ZYDIS_MNEMONIC_ROL) {
        unsigned source = read_operand(lifter, 0);
        arithmetic(lifter, OP_ROTATE_RIGHT, source,
                   lift(out, OP_SUBTRACT, 8, ZERO, read_operand(lifter, 1)));
    } else if (mnemonic == ZYDIS_MNEMONIC_POPCNT) {
        arithmetic(lifter, OP_COUNT_ONES, read_operand(lifter, 1), ZERO);
    } else if (mnemonic == ZYDIS_MNEMONIC_LZCNT) {
        arithmetic(lifter, OP_LEADING_ZEROS, read_operand(lifter, 1), ZERO);
    } else if (mnemonic == ZYDIS_MNEMONIC_TZCNT || mnemonic == ZYDIS_MNEMONIC_BSF) {
        arithmetic(lifter, OP_TRAILING_ZEROS, read_operand(lifter, 1), ZERO);
    } else if (mnemonic == ZYDIS_MNEMONIC_BZHI) {
        unsigned source = read_operand(lifter, 1);
        keep_low_bits(lifter, source, read_operand(lifter, 2));
    } else if (mnemonic == ZYDIS_MNEMONIC_BEXTR) {
        unsigned source = read_operand(lifter, 1), field = read_operand(lifter, 2);
        unsigned shifted = lift(out, OP_SHIFT_RIGHT, bytes, source, field);
        keep_low_bits(lifter, shifted, with_constant(lifter, OP_SHIFT_RIGHT, 2, field, 8));
    } else if (mnemonic == ZYDIS_MNEMONIC_BT) {
        unsigned source = read_operand(lifter, 0);
        unsigned shifted = lift(out, OP_SHIFT_RIGHT, bytes, source, read_operand(lifter, 1));
        set_flags(lifter, OP_COMPARE, ZERO, with_constant(lifter, OP_AND, bytes, shifted, 1));
    } else {
        return false;
    }
    return true;
}

static bool lift_arithmetic(const struct lifter *lifter)
{
    ZydisMnemonic mnemonic = lifter->info->mnemonic;
    if (mnemonic == ZYDIS_MNEMONIC_CMP || mnemonic == ZYDIS_MNEMONIC_TEST) {
        unsigned a = read_operand(lifter, 0), b = read_operand(lifter, 1);
        if (mnemonic == ZYDIS_MNEMONIC_TEST && !has_twin_operands(lifter))
            a = lift(lifter->out, OP_AND, lifter->bytes, a, b);
        b = mnemonic == ZYDIS_MNEMONIC_TEST ? ZERO : b;
        lift_move(lifter->out, FLAGS, 8,
                  lift_with(lifter->out, OP_COMPARE, lifter->bytes, a, b, true));
    } else if (mnemonic == ZYDIS_MNEMONIC_INC || mnemonic == ZYDIS_MNEMONIC_DEC) {
        unsigned source = read_operand(lifter, 0);
        arithmetic(lifter, mnemonic == ZYDIS_MNEMONIC_INC ? OP_ADD : OP_SUBTRACT, source,
                   lift_constant(lifter->out, 1));
    } else if (mnemonic == ZYDIS_MNEMONIC_NEG) {
        arithmetic(lifter, OP_SUBTRACT, ZERO, read_operand(lifter, 0));
    } else if (mnemonic == ZYDIS_MNEMONIC_NOT) {
        write_operand(lifter, 0,
                      with_constant(lifter, OP_XOR, lifter->bytes, read_operand(lifter, 0), -1));
    } else if (mnemonic == ZYDIS_MNEMONIC_ADC || mnemonic == ZYDIS_MNEMONIC_SBB) {
        with_carry(lifter, mnemonic == ZYDIS_MNEMONIC_ADC ? OP_ADD : OP_SUBTRACT);
    } else if (mnemonic == ZYDIS_MNEMONIC_DIV || mnemonic == ZYDIS_MNEMONIC_IDIV) {
        divide(lifter, mnemonic == ZYDIS_MNEMONIC_DIV ? OP_DIVIDE : OP_DIVIDE_SIGNED);
    } else if ((mnemonic == ZYDIS_MNEMONIC_MUL || mnemonic == ZYDIS_MNEMONIC_IMUL) &&
               lifter->bytes > 1) {
        multiply_wide(lifter,
                      mnemonic == ZYDIS_MNEMONIC_MUL ? OP_MULTIPLY_HIGH : OP_MULTIPLY_HIGH_SIGNED);
    } else if (mnemonic == ZYDIS_MNEMONIC_MULX) {
        unsigned factor = read_operand(lifter, 2);
        unsigned high = lift(lifter->out, OP_MULTIPLY_HIGH, lifter->bytes, RDX, factor);
        write_operand(lifter, 1, lift(lifter->out, OP_MULTIPLY, lifter->bytes, RDX, factor));
        write_operand(lifter, 0, high);
    } else if (mnemonic == ZYDIS_MNEMONIC_UD2 || mnemonic == ZYDIS_MNEMONIC_INT3) {
        lift(lifter->out, OP_TRAP, 0, ZERO, ZERO);
    } else {
        return false;
    }
    return true;
}

static unsigned floating_bytes(const struct lifter *lifter, const ZydisDecodedOperand *operand)
{
    ZydisInstructionCategory category = lifter->info->meta.category;
    if (category == ZYDIS_CATEGORY_DATAXFER || category == ZYDIS_CATEGORY_LOGICAL_FP ||
        category == ZYDIS_CATEGORY_BROADCAST || lifter->info->raw.imm[0].size) /* a shuffle */
        return 0;
    return operand->element_type == ZYDIS_ELEMENT_TYPE_FLOAT32   ? 4
           : operand->element_type == ZYDIS_ELEMENT_TYPE_FLOAT64 ? 8
                                                                 : 0;
}

static bool clears_vector(const struct lifter *lifter)
{
    const ZydisDecodedOperand *last = &lifter->operands[lifter->info->operand_count_visible - 1];
    ZydisInstructionCategory category = lifter->info->meta.category;
    return (category == ZYDIS_CATEGORY_LOGICAL_FP || category == ZYDIS_CATEGORY_LOGICAL) &&
           lifter->info->operand_count_visible > 1 && last->type == ZYDIS_OPERAND_TYPE_REGISTER &&
           last[-1].type == ZYDIS_OPERAND_TYPE_REGISTER && last->reg.value == last[-1].reg.value;
}

/* A string or stack instruction keeps its pointers, since an unknown one would lead nowhere. */
static bool is_pointer_of(const struct lifter *lifter, const ZydisDecodedOperand *operand)
{
    for (unsigned i = lifter->info->operand_count_visible; i < lifter->info->operand_count; i++)
        if (operand->type == ZYDIS_OPERAND_TYPE_REGISTER &&
            lifter->operands[i].type == ZYDIS_OPERAND_TYPE_MEMORY &&
            lifter->operands[i].mem.base == operand->reg.value)
            return true;
    return false;
}

static void lift_unknown(const struct lifter *lifter)
{
    enum {
        ROOM = 12 /* for the operations of one operand */
    };
    struct operations *out = lifter->out;
    unsigned count = lifter->info->operand_count, result = lift(out, OP_UNKNOWN, 8, ZERO, ZERO);
    for (unsigned i = 0; i < count && !clears_vector(lifter) && out->count + ROOM < MAX_OPERATIONS;
         i++) {
        const ZydisDecodedOperand *operand = &lifter->operands[i];
        if (!(operand->actions & ZYDIS_OPERAND_ACTION_MASK_READ) ||
            operand->type == ZYDIS_OPERAND_TYPE_IMMEDIATE ||
            operand->encoding == ZYDIS_OPERAND_ENCODING_MASK)
            continue;
        unsigned source = read_operand(lifter, i);
        if (floating_bytes(lifter, operand))
            lift(out, OP_FLOATING, floating_bytes(lifter, operand), source, ZERO);
        result = lift(out, OP_UNKNOWN, 8, result, source);
    }
    for (unsigned i = 0; i < count && out->count + ROOM < MAX_OPERATIONS; i++)
        if (lifter->operands[i].actions & ZYDIS_OPERAND_ACTION_MASK_WRITE &&
            !is_pointer_of(lifter, &lifter->operands[i]))
            write_operand(lifter, i, result);
}

void arch_lift(struct code code, size_t offset, uint64_t address, struct operations *operations)
{
    struct decoded decoded;
    operations->count = 0;
    if (!ZYAN_SUCCESS(decode_at(code, offset, &decoded))) {
        lift(operations, OP_TRAP, 0, ZERO, ZERO);
        return;
    }
    struct lifter lifter = {operations, &decoded.info, decoded.operands,
                            address + offset + decoded.info.length, decoded.operands[0].size / 8};
    if (!lift_control(&lifter) && !lift_transfer(&lifter) && !lift_binary(&lifter) &&
        !lift_arithmetic(&lifter) && !lift_bits(&lifter))
        lift_unknown(&lifter);
}
