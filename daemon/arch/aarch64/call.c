/* AAPCS64, sections 6.8 and 6.9. */
#include "arch/call.h"

#include <string.h>
#include <sys/param.h>

#include "arch/aarch64/encode.h"
#include "arch/rewrite.h"
#include "base/memory.h"

enum {
    WORD_BYTES = 8,
    MOST_MEMBERS = 4,
    RESULT_POINTER = 8,
    COUNT = 19,
    CALLEE = 20,
};

/* How many vector registers a homogeneous aggregate takes, or 0 for any other type. */
static unsigned count_members(const struct value_shape *shape)
{
    struct value_part first = shape->parts[0];
    for (unsigned i = 0; i < shape->part_count; i++)
        if (shape->parts[i].class != first.class || shape->parts[i].size != first.size)
            return 0;
    bool fits = shape->part_count && first.class != PART_INTEGER && first.size <= A64_NEON_BYTES &&
                shape->size <= MIN(MOST_MEMBERS, shape->part_count) * first.size;
    return fits ? shape->size / first.size : 0;
}

static bool is_in_memory(const struct value_shape *shape)
{
    return shape->size > 2 * WORD_BYTES && !count_members(shape);
}

bool arch_frame_expect(struct call_frame *frame, const struct value_shape *result)
{
    (void)frame, (void)result; /* x8 is always set */
    return true;
}

static void add_to_stack(struct call_frame *frame, const void *bytes, unsigned size, bool is_paired)
{
    buffer_extend(&frame->stack, is_paired ? frame->stack.size % A64_NEON_BYTES : 0);
    memcpy(buffer_extend(&frame->stack, roundup(size, WORD_BYTES)), bytes, size);
}

/* Once a value does not fit, no later one gets a register of that kind. */
static void add_words(struct call_frame *frame, const void *bytes, unsigned size, bool is_paired)
{
    unsigned first = roundup(frame->integer_count, is_paired ? 2 : 1);
    unsigned end = first + howmany(size, WORD_BYTES);
    frame->integer_count = MIN(end, ARGUMENT_REGISTERS);
    if (end <= ARGUMENT_REGISTERS)
        memcpy(&frame->integers[first], bytes, size);
    else
        add_to_stack(frame, bytes, size, is_paired);
}

static void add_members(struct call_frame *frame, const struct value_shape *shape,
                        const uint8_t *bytes)
{
    unsigned count = count_members(shape), size = shape->size / count;
    if (frame->vector_count + count > ARGUMENT_REGISTERS) {
        frame->vector_count = ARGUMENT_REGISTERS;
        add_to_stack(frame, bytes, shape->size, shape->alignment > WORD_BYTES);
        return;
    }
    for (; count; count--, bytes += size)
        memcpy(frame->vectors[frame->vector_count++], bytes, size);
}

bool arch_frame_add(struct call_frame *frame, const struct value_shape *shape, const void *bytes)
{
    if (count_members(shape)) {
        add_members(frame, shape, bytes);
    } else if (is_in_memory(shape)) {
        uint64_t address = CALL_COPIES_ADDRESS + frame->copies.size;
        memcpy(buffer_extend(&frame->copies, roundup(shape->size, WIDEST_VECTOR_BYTES)), bytes,
               shape->size);
        add_words(frame, &address, sizeof address, false);
    } else {
        add_words(frame, bytes, shape->size, shape->alignment > WORD_BYTES);
    }
    return true;
}

void arch_read_result(const struct call_result *result, const struct value_shape *shape,
                      void *bytes)
{
    size_t count = count_members(shape);
    for (size_t i = 0; i < count; i++)
        memcpy((char *)bytes + i * shape->size / count, result->vectors[i], shape->size / count);
    if (!count)
        memcpy(bytes, is_in_memory(shape) ? (const void *)result->memory : result->integers,
               shape->size);
}

/* Constants are counted in whole vectors, from the address in PAGE. Returns the next one. */
static unsigned emit_copy(struct buffer *out, unsigned constant, unsigned base, size_t size)
{
    for (unsigned i = 0; i < howmany(size, A64_NEON_BYTES); i++) {
        put(out, a64_transfer_q(true, 0, PAGE, constant++));
        put(out, a64_transfer_q(false, 0, base, i));
    }
    return constant;
}

static void emit_arguments(struct buffer *out, const struct call_frame *frame, uint64_t constants)
{
    if (frame->stack.size || frame->copies.size || frame->vector_count)
        set_register(out, PAGE, constants);
    if (frame->copies.size)
        set_register(out, VALUE, CALL_COPIES_ADDRESS);
    unsigned constant = emit_copy(out, 0, A64_SP, frame->stack.size);
    constant = emit_copy(out, constant, VALUE, frame->copies.size);
    for (unsigned i = 0; i < frame->vector_count; i++)
        put(out, a64_transfer_q(true, i, PAGE, constant + i));
    for (unsigned i = 0; i < frame->integer_count; i++)
        set_register(out, i, frame->integers[i]);
    set_register(out, RESULT_POINTER, CALL_RESULT_ADDRESS);
}

static void emit_keep_result(struct buffer *out)
{
    set_register(out, PAGE, CALL_RESULT_ADDRESS);
    for (unsigned i = 0; i < MOST_MEMBERS; i++)
        put(out, a64_transfer_q(
                     false, i, PAGE,
                     (offsetof(struct call_result, vectors) + (size_t)i * WIDEST_VECTOR_BYTES) /
                         A64_NEON_BYTES));
    for (unsigned i = 0; i < 2; i++)
        store(out, i, PAGE, offsetof(struct call_result, integers) + (size_t)i * WORD_BYTES);
}

static uint64_t add_constants(struct buffer *image, const struct call_frame *frame)
{
    buffer_extend(image, -image->size % CACHE_LINE_BYTES);
    uint64_t constants = IMAGE_ADDRESS + image->size;
    buffer_append(image, frame->stack.data, frame->stack.size);
    buffer_extend(image, -image->size % A64_NEON_BYTES);
    buffer_append(image, frame->copies.data, frame->copies.size);
    for (unsigned i = 0; i < frame->vector_count; i++)
        buffer_append(image, frame->vectors[i], A64_NEON_BYTES);
    buffer_extend(image, -image->size % CACHE_LINE_BYTES);
    return constants;
}

uint32_t arch_emit_call_loop(struct buffer *image, const struct call_frame *frame)
{
    static const unsigned saved[] = {COUNT, CALLEE, A64_FP, A64_LR};
    uint64_t constants = add_constants(image, frame);
    uint32_t entry = image->size, base = roundup(frame->stack.size, A64_NEON_BYTES);
    set_register(image, VALUE, base + WORD_BYTES * COUNT_OF(saved));
    put(image, a64_sub_sp(A64_SP, A64_SP, VALUE));
    for (unsigned i = 0; i < COUNT_OF(saved); i++)
        store(image, saved[i], A64_SP, base + WORD_BYTES * i);
    put(image, a64_add(COUNT, A64_ZR, 0));
    put(image, a64_add(CALLEE, A64_ZR, 1));

    size_t top = image->size;
    emit_arguments(image, frame, constants);
    put(image, a64_call(CALLEE));
    put(image, a64_decrement(COUNT));
    put(image, a64_aim(a64_cbnz(COUNT), (int32_t)(top - image->size) / A64_WORD_BYTES));
    emit_keep_result(image);
    for (unsigned i = 0; i < COUNT_OF(saved); i++)
        load(image, saved[i], A64_SP, base + WORD_BYTES * i);
    set_register(image, VALUE, -(base + WORD_BYTES * COUNT_OF(saved)));
    put(image, a64_sub_sp(A64_SP, A64_SP, VALUE));
    put(image, A64_RET);
    return entry;
}
