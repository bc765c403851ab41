/* The platform's calling convention, and a loop of calls that follows it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/param.h>

#include "arch/layout.h"
#include "base/buffer.h"

enum {
    ARGUMENT_REGISTERS = 8, /* of each kind, at most */
    WIDEST_VECTOR_BYTES = 64,
    MAX_VALUE_BYTES = 1024, /* of an argument or a result */
    MAX_VALUE_PARTS = 128,
};

enum part_class {
    PART_INTEGER,
    PART_FLOAT, /* a long double too */
    PART_VECTOR,
};

/* What the convention needs to know of a type. One of over 64 bytes needs no parts. */
struct value_shape {
    uint32_t size, alignment;
    struct value_part {
        enum part_class class;
        uint16_t offset, size;
    } parts[MAX_VALUE_PARTS];
    unsigned part_count;
};

/* Start with {0}. */
struct call_frame {
    uint64_t integers[ARGUMENT_REGISTERS];
    uint8_t vectors[ARGUMENT_REGISTERS][WIDEST_VECTOR_BYTES];
    unsigned vector_sizes[ARGUMENT_REGISTERS];
    unsigned integer_count, vector_count;
    struct buffer stack;
    struct buffer copies; /* of arguments that are passed by address; at CALL_COPIES_ADDRESS */
    unsigned result_vector_bytes;
    bool returns_on_x87_stack;
};

/* What the loop leaves at CALL_RESULT_ADDRESS. */
struct call_result {
    uint8_t memory[MAX_VALUE_BYTES];
    uint8_t vectors[4][WIDEST_VECTOR_BYTES];
    uint64_t integers[2];
};

/* The result comes first, and then each argument. Both return false if this CPU lacks the register
 * for it. */
bool arch_frame_expect(struct call_frame *frame, const struct value_shape *result);
bool arch_frame_add(struct call_frame *frame, const struct value_shape *shape, const void *bytes);

/* Gives the `shape->size` bytes of the value that was returned. */
void arch_read_result(const struct call_result *result, const struct value_shape *shape,
                      void *bytes);

/* Returns the offset of a function `void (uint64_t count, uint64_t callee)`, which makes at least
 * one call. Each sets up its arguments anew, as one in a program must. */
uint32_t arch_emit_call_loop(struct buffer *image, const struct call_frame *frame);

/* The bytes of the widest vector that goes in a register. */
static inline unsigned call_frame_widest_vector(const struct call_frame *frame)
{
    unsigned widest = frame->result_vector_bytes;
    for (unsigned i = 0; i < frame->vector_count; i++)
        widest = MAX(widest, frame->vector_sizes[i]);
    return widest;
}

static inline void call_frame_free(struct call_frame *frame)
{
    buffer_free(&frame->stack);
    buffer_free(&frame->copies);
}
