#include "arch/x86_64/load.h"

#include <string.h>

#include "arch/rewrite.h"
#include "arch/x86_64/encode.h"

enum {
    MXCSR_DEFAULT = 0x1f80,
    MXCSR_FLUSH_DENORMALS = 0x8040,
    /* The arithmetic flags and the direction flag. */
    SETTABLE_FLAGS = 0xcd5,
};

struct loader {
    struct buffer *out, *image;
    const struct initial_state *state;
};

/* Puts a value in the image, and gives the operand that reads its first `size` bytes. */
static ZydisEncoderOperand constant(const struct loader *loader, const void *bytes, unsigned size)
{
    buffer_extend(loader->image, -loader->image->size % MAX_REGISTER_BYTES);
    uint64_t address = IMAGE_ADDRESS + loader->image->size;
    buffer_append(loader->image, bytes, size);
    return slot((int64_t)address, size);
}

static const struct register_value *given(const struct loader *loader, enum register_class class,
                                          unsigned number)
{
    for (size_t i = 0; i < loader->state->given_count; i++)
        if (loader->state->given[i].class == class && loader->state->given[i].number == number)
            return &loader->state->given[i];
    return NULL;
}

static uint16_t low_half(const struct register_value *value)
{
    return value->bytes[0] | value->bytes[1] << 8;
}

static void reset_vectors(struct buffer *out, int mxcsr)
{
    EMIT(out, MOV, slot(SLOT_MXCSR, 4), immediate(mxcsr));
    EMIT(out, LDMXCSR, slot(SLOT_MXCSR, 4));
    if (__builtin_cpu_supports("avx"))
        EMIT_BARE(out, VZEROUPPER);
}

void emit_restore_vectors(struct buffer *out)
{
    reset_vectors(out, MXCSR_DEFAULT);
}

/* A register that this CPU lacks is left alone, so that the snippet's own instruction faults. */
static void move_vector(struct buffer *out, unsigned number, ZydisEncoderOperand place, bool stores)
{
    unsigned bytes = place.mem.size;
    ZydisRegisterClass class = bytes == 64   ? ZYDIS_REGCLASS_ZMM
                               : bytes == 32 ? ZYDIS_REGCLASS_YMM
                                             : ZYDIS_REGCLASS_XMM;
    ZydisEncoderOperand to = stores ? place : numbered(class, number);
    ZydisEncoderOperand from = stores ? numbered(class, number) : place;
    if (bytes == 64 || number >= 16) {
        if (bytes == 64 ? __builtin_cpu_supports("avx512f") : __builtin_cpu_supports("avx512vl"))
            EMIT(out, VMOVUPS, to, NAMED(K0), from);
    } else if (__builtin_cpu_supports("avx")) {
        EMIT(out, VMOVUPS, to, from);
    } else if (bytes == 16) {
        EMIT(out, MOVUPS, to, from);
    }
}

static void move_restored_vectors(struct buffer *out, const struct initial_state *state,
                                  bool stores)
{
    for (unsigned number = 0; number < 32; number++)
        if (state->restored_vectors & state->vector_used & 1U << number)
            move_vector(out, number,
                        slot(SLOT_VECTORS + MAX_REGISTER_BYTES * number, state->vector_bytes),
                        stores);
}

void emit_save_vectors(struct buffer *out, const struct initial_state *state)
{
    move_restored_vectors(out, state, true);
    if (state->is_function && state->uses_x87)
        EMIT_BARE(out, FNINIT);
}

void emit_reload_vectors(struct buffer *out, const struct initial_state *state)
{
    move_restored_vectors(out, state, false);
    if (state->is_function && state->uses_x87)
        EMIT_BARE(out, FNINIT);
}

static ZydisEncoderOperand pointer_lanes(const struct loader *loader, unsigned number)
{
    uint64_t lanes[MAX_REGISTER_BYTES / sizeof(uint64_t)];
    for (size_t i = 0; i < COUNT_OF(lanes); i++)
        lanes[i] = vector_pointer(number);
    return constant(loader, lanes, loader->state->vector_bytes);
}

static ZydisEncoderOperand all_lanes(const struct loader *loader)
{
    uint8_t bytes[MAX_REGISTER_BYTES];
    memset(bytes, 0xff, sizeof bytes);
    return constant(loader, bytes, loader->state->vector_bytes);
}

/* Loads no wider than the snippet does: wider would dirty the upper halves and lower the clock. */
static void load_vectors(const struct loader *loader)
{
    const struct initial_state *state = loader->state;
    const struct register_value *mxcsr = given(loader, REGISTER_VECTOR_CONTROL, 0);
    reset_vectors(loader->out, mxcsr                    ? low_half(mxcsr)
                               : state->keeps_denormals ? MXCSR_DEFAULT
                                                        : MXCSR_DEFAULT | MXCSR_FLUSH_DENORMALS);
    /* 1.0 as a double, or twice as a float. */
    uint64_t lanes[MAX_REGISTER_BYTES / sizeof(uint64_t)];
    for (size_t i = 0; i < COUNT_OF(lanes); i++)
        lanes[i] = state->uses_doubles ? 0x3ff0000000000000 : 0x3f8000003f800000;
    ZydisEncoderOperand ones = constant(loader, lanes, state->vector_bytes);
    for (unsigned number = 0; number < 32; number++) {
        const struct register_value *value = given(loader, REGISTER_VECTOR, number);
        if (state->vector_used & 1U << number)
            move_vector(loader->out, number,
                        value ? constant(loader, value->bytes, state->vector_bytes)
                        : state->pointer_vectors & 1U << number ? pointer_lanes(loader, number)
                        : state->mask_vectors & 1U << number    ? all_lanes(loader)
                                                                : ones,
                        false);
    }
}

static void load_masks(const struct loader *loader)
{
    for (unsigned number = 0; number < 8; number++) {
        const struct register_value *value = given(loader, REGISTER_MASK, number);
        if (!value && !(loader->state->mask_used & 1U << number))
            continue;
        const void *bytes = value ? (const void *)value->bytes : &(uint64_t){UINT64_MAX};
        ZydisEncoderOperand mask = numbered(ZYDIS_REGCLASS_MASK, number);
        if (__builtin_cpu_supports("avx512bw"))
            EMIT(loader->out, KMOVQ, mask, constant(loader, bytes, 8));
        else if (__builtin_cpu_supports("avx512f"))
            EMIT(loader->out, KMOVW, mask, constant(loader, bytes, 2));
    }
}

static void load_x87(const struct loader *loader)
{
    if (loader->state->uses_x87)
        EMIT_BARE(loader->out, FNINIT);
    bool started = false;
    for (unsigned number = 8; loader->state->uses_x87 && number-- > 0;) {
        const struct register_value *value = given(loader, REGISTER_X87, number);
        started |= value || number < X87_VALUES;
        if (value)
            EMIT(loader->out, FLD, constant(loader, value->bytes, value->size));
        else if (started)
            EMIT_BARE(loader->out, FLD1);
    }
    for (size_t i = 0; i < loader->state->given_count; i++) {
        const struct register_value *value = &loader->state->given[i];
        if (value->class == REGISTER_X87_CONTROL)
            EMIT(loader->out, FLDCW, constant(loader, value->bytes, value->size));
        if (value->class == REGISTER_MMX)
            EMIT(loader->out, MOVQ, numbered(ZYDIS_REGCLASS_MMX, value->number),
                 constant(loader, value->bytes, value->size));
    }
}

static void load_general(const struct loader *loader)
{
    const struct register_value *flags = given(loader, REGISTER_FLAGS, 0);
    EMIT(loader->out, PUSH, immediate(flags ? low_half(flags) & SETTABLE_FLAGS : 0));
    EMIT_BARE(loader->out, POPFQ);
    for (unsigned number = 0; number < 16; number++)
        arch_emit_set_register(loader->out, number, loader->state->general[number]);
}

void emit_load_state(struct buffer *out, struct buffer *image, const struct initial_state *state)
{
    struct loader loader = {out, image, state};
    load_vectors(&loader);
    load_masks(&loader);
    load_x87(&loader);
    load_general(&loader);
}
