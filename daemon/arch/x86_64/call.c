/* The System V ABI for x86-64, section 3.2.3. */
#include "arch/call.h"

#include <string.h>
#include <sys/param.h>

#include "arch/rewrite.h"
#include "arch/x86_64/encode.h"

enum {
    INTEGER_REGISTERS = 6,
    WORD_BYTES = 8,
    XMM_BYTES = 16,
};

static const ZydisRegister integer_registers[INTEGER_REGISTERS] = {
    ZYDIS_REGISTER_RDI, ZYDIS_REGISTER_RSI, ZYDIS_REGISTER_RDX,
    ZYDIS_REGISTER_RCX, ZYDIS_REGISTER_R8,  ZYDIS_REGISTER_R9};

/* The registers that a value takes: one for each eight bytes, or one for a whole vector. */
struct classes {
    enum {
        IN_WORDS,
        IN_VECTOR,
        IN_X87,
        IN_MEMORY
    } place;
    bool is_integer[2], is_float[2];
};

static bool is_only(const struct value_shape *shape, enum part_class class)
{
    for (unsigned i = 0; i < shape->part_count; i++)
        if (shape->parts[i].class != class || shape->parts[i].size != shape->size)
            return false;
    return shape->part_count > 0;
}

static struct classes classify(const struct value_shape *shape)
{
    struct classes classes = {.place = IN_WORDS};
    if (shape->size >= XMM_BYTES && is_only(shape, PART_VECTOR))
        return (struct classes){.place = IN_VECTOR};
    if (shape->size == sizeof(long double) && is_only(shape, PART_FLOAT))
        return (struct classes){.place = IN_X87};
    if (shape->size > 2 * WORD_BYTES)
        return (struct classes){.place = IN_MEMORY};
    bool has_vector = false;
    for (unsigned i = 0; i < shape->part_count; i++) {
        struct value_part part = shape->parts[i];
        if (part.offset % part.size || (part.class == PART_FLOAT && part.size > WORD_BYTES))
            return (struct classes){.place = IN_MEMORY};
        bool *marks = part.class == PART_INTEGER ? classes.is_integer : classes.is_float;
        marks[part.offset / WORD_BYTES] = marks[(part.offset + part.size - 1) / WORD_BYTES] = true;
        has_vector |= part.class == PART_VECTOR && part.size == XMM_BYTES;
    }
    if (has_vector && !classes.is_integer[0] && !classes.is_integer[1])
        classes.place = IN_VECTOR;
    for (int word = 0; word < 2; word++)
        classes.is_float[word] &= !classes.is_integer[word];
    return classes;
}

static bool has_vectors_of(unsigned bytes)
{
    return bytes <= XMM_BYTES ||
           (bytes == 32 ? __builtin_cpu_supports("avx") : __builtin_cpu_supports("avx512f"));
}

bool arch_frame_expect(struct call_frame *frame, const struct value_shape *result)
{
    struct classes classes = classify(result);
    if (classes.place == IN_MEMORY)
        frame->integers[frame->integer_count++] = CALL_RESULT_ADDRESS;
    frame->returns_on_x87_stack = classes.place == IN_X87;
    frame->result_vector_bytes = classes.place == IN_VECTOR ? result->size : 0;
    return has_vectors_of(frame->result_vector_bytes);
}

static void add_vector(struct call_frame *frame, const void *bytes, unsigned size)
{
    memcpy(frame->vectors[frame->vector_count], bytes, size);
    frame->vector_sizes[frame->vector_count++] = size;
}

static bool add_words(struct call_frame *frame, struct classes classes, const uint8_t *bytes,
                      unsigned size)
{
    if (frame->integer_count + classes.is_integer[0] + classes.is_integer[1] > INTEGER_REGISTERS ||
        frame->vector_count + classes.is_float[0] + classes.is_float[1] > ARGUMENT_REGISTERS)
        return false;
    for (unsigned word = 0, done = 0; done < size; word++, done += WORD_BYTES)
        if (classes.is_integer[word])
            memcpy(&frame->integers[frame->integer_count++], bytes + done,
                   MIN(size - done, WORD_BYTES));
        else if (classes.is_float[word])
            add_vector(frame, bytes + done, MIN(size - done, WORD_BYTES));
    return true;
}

bool arch_frame_add(struct call_frame *frame, const struct value_shape *shape, const void *bytes)
{
    struct classes classes = classify(shape);
    if (classes.place == IN_VECTOR && frame->vector_count < ARGUMENT_REGISTERS) {
        add_vector(frame, bytes, shape->size);
        return has_vectors_of(shape->size);
    }
    if (classes.place == IN_WORDS && add_words(frame, classes, bytes, shape->size))
        return true;
    buffer_extend(&frame->stack, -frame->stack.size % MAX(shape->alignment, WORD_BYTES));
    memcpy(buffer_extend(&frame->stack, roundup(shape->size, WORD_BYTES)), bytes, shape->size);
    return true;
}

void arch_read_result(const struct call_result *result, const struct value_shape *shape,
                      void *bytes)
{
    struct classes classes = classify(shape);
    uint64_t words[2] = {0};
    for (unsigned word = 0, integers = 0, floats = 0; word < 2; word++)
        if (classes.is_integer[word])
            words[word] = result->integers[integers++];
        else if (classes.is_float[word])
            memcpy(&words[word], result->vectors[floats++], WORD_BYTES);
    const void *source = classes.place == IN_WORDS    ? (const void *)words
                         : classes.place == IN_VECTOR ? result->vectors[0]
                                                      : result->memory;
    memcpy(bytes, source, shape->size);
}

/* Code that passes wide vectors is VEX code, which must not be mixed with legacy SSE. */
static void move_vector(struct buffer *out, const struct call_frame *frame, unsigned number,
                        ZydisEncoderOperand place, bool stores)
{
    ZydisRegisterClass class = place.mem.size == 64   ? ZYDIS_REGCLASS_ZMM
                               : place.mem.size == 32 ? ZYDIS_REGCLASS_YMM
                                                      : ZYDIS_REGCLASS_XMM;
    ZydisEncoderOperand to = stores ? place : numbered(class, number);
    ZydisEncoderOperand from = stores ? numbered(class, number) : place;
    if (class == ZYDIS_REGCLASS_ZMM)
        EMIT(out, VMOVUPS, to, NAMED(K0), from);
    else if (call_frame_widest_vector(frame) > XMM_BYTES)
        EMIT(out, VMOVUPS, to, from);
    else
        EMIT(out, MOVUPS, to, from);
}

/* The stack's bytes and then the vectors are at `constants`. A load of any part of a wide store is
 * forwarded, so the stack is written in the widest pieces that the callee can use. */
static void emit_arguments(struct buffer *out, const struct call_frame *frame, int64_t constants)
{
    unsigned piece = MAX(call_frame_widest_vector(frame), XMM_BYTES);
    for (int64_t done = 0; done < (int64_t)frame->stack.size; done += piece) {
        move_vector(out, frame, 0, slot(constants + done, piece), false);
        move_vector(out, frame, 0, memory(ZYDIS_REGISTER_RSP, done, piece), true);
    }
    constants += (int64_t)roundup(frame->stack.size, WIDEST_VECTOR_BYTES);
    for (unsigned i = 0; i < frame->vector_count; i++, constants += WIDEST_VECTOR_BYTES)
        move_vector(out, frame, i, slot(constants, MAX(frame->vector_sizes[i], XMM_BYTES)), false);
    for (unsigned i = 0; i < frame->integer_count; i++)
        arch_emit_set_register(out, ZydisRegisterGetId(integer_registers[i]), frame->integers[i]);
    EMIT(out, MOV, NAMED(EAX), immediate(frame->vector_count)); /* for a variadic function */
}

#define RESULT_SLOT(member, size) \
    slot(CALL_RESULT_ADDRESS + offsetof(struct call_result, member), size)

static void emit_keep_result(struct buffer *out, const struct call_frame *frame)
{
    EMIT(out, MOV, RESULT_SLOT(integers[0], WORD_BYTES), NAMED(RAX));
    EMIT(out, MOV, RESULT_SLOT(integers[1], WORD_BYTES), NAMED(RDX));
    move_vector(out, frame, 0, RESULT_SLOT(vectors[0], MAX(frame->result_vector_bytes, XMM_BYTES)),
                true);
    move_vector(out, frame, 1, RESULT_SLOT(vectors[1], XMM_BYTES), true);
    if (call_frame_widest_vector(frame) > XMM_BYTES)
        EMIT_BARE(out, VZEROUPPER);
}

static uint32_t emit_entry(struct buffer *image, const struct call_frame *frame)
{
    uint32_t entry = image->size;
    EMIT(image, PUSH, NAMED(RBP));
    EMIT(image, MOV, NAMED(RBP), NAMED(RSP));
    EMIT(image, PUSH, NAMED(RBX));
    EMIT(image, PUSH, NAMED(R12));
    EMIT(image, SUB, NAMED(RSP), immediate(roundup(frame->stack.size, WIDEST_VECTOR_BYTES)));
    EMIT(image, AND, NAMED(RSP), immediate(-WIDEST_VECTOR_BYTES));
    EMIT(image, MOV, NAMED(RBX), NAMED(RDI));
    EMIT(image, MOV, NAMED(R12), NAMED(RSI));
    size_t padding = -image->size % CACHE_LINE_BYTES;
    arch_fill_with_nops(buffer_extend(image, padding), padding);
    return entry;
}

uint32_t arch_emit_call_loop(struct buffer *image, const struct call_frame *frame)
{
    buffer_extend(image, -image->size % WIDEST_VECTOR_BYTES);
    int64_t constants = (int64_t)(IMAGE_ADDRESS + image->size);
    buffer_append(image, frame->stack.data, frame->stack.size);
    buffer_extend(image, -image->size % WIDEST_VECTOR_BYTES);
    buffer_append(image, frame->vectors, sizeof frame->vectors);
    buffer_extend(image, CACHE_LINE_BYTES + CACHE_LINE_BYTES / 2); /* the entry fills half a line */

    uint32_t entry = emit_entry(image, frame);
    size_t top = image->size;
    emit_arguments(image, frame, constants);
    EMIT(image, CALL, NAMED(R12));
    if (frame->returns_on_x87_stack)
        EMIT(image, FSTP, RESULT_SLOT(memory, 10));
    EMIT(image, DEC, NAMED(RBX));
    const uint8_t far_jnz[] = {0x0f, 0x85, 0, 0, 0, 0};
    buffer_append(image, far_jnz, sizeof far_jnz);
    arch_aim_branch((uint8_t *)image->data, image->size, image->size - sizeof far_jnz,
                    (int64_t)top);
    emit_keep_result(image, frame);
    EMIT(image, MOV, NAMED(RBX), memory(ZYDIS_REGISTER_RBP, -WORD_BYTES, WORD_BYTES));
    EMIT(image, MOV, NAMED(R12), memory(ZYDIS_REGISTER_RBP, -2L * WORD_BYTES, WORD_BYTES));
    EMIT_BARE(image, LEAVE);
    EMIT_BARE(image, RET);
    return entry;
}
