#include "arch/aarch64/load.h"

#include <string.h>
#include <sys/auxv.h>

#include "arch/aarch64/encode.h"
#include "arch/aarch64/identify.h"

enum {
    TEMPORARY = 0 /* the general registers are set last */
};

static const struct register_value *given(const struct initial_state *state,
                                          enum register_class class, unsigned number)
{
    for (size_t i = 0; i < state->given_count; i++)
        if (state->given[i].class == class && state->given[i].number == number)
            return &state->given[i];
    return NULL;
}

static void load_system(struct buffer *out, enum a64_system_register name,
                        const struct register_value *value, uint32_t otherwise)
{
    uint32_t bits = otherwise;
    if (value)
        memcpy(&bits, value->bytes, sizeof bits);
    set_register(out, TEMPORARY, bits);
    put(out, a64_msr(name, TEMPORARY));
}

static void load_vector(struct buffer *out, struct buffer *image,
                        const struct register_value *value, bool scalable)
{
    buffer_extend(image, -image->size % A64_NEON_BYTES);
    set_register(out, TEMPORARY, IMAGE_ADDRESS + image->size);
    buffer_append(image, value->bytes, A64_NEON_BYTES);
    put(out, a64_transfer_q(true, value->number, TEMPORARY, 0));
    if (scalable)
        put(out, a64_sve_repeat(value->number));
}

/* SVE is used only if the snippet uses it, since the kernel traps its first use after each system
 * call. On a CPU without it, the snippet's own instruction is left to fault. */
static bool uses_scalable(const struct initial_state *state)
{
    return state->vector_bytes == A64_SCALABLE_BYTES && getauxval(AT_HWCAP) & HWCAP_SVE;
}

static void load_vectors(struct buffer *out, struct buffer *image,
                         const struct initial_state *state)
{
    bool scalable = uses_scalable(state);
    for (unsigned number = 0; number < A64_REGISTERS; number++) {
        const struct register_value *value = given(state, REGISTER_VECTOR, number);
        if (value)
            load_vector(out, image, value, scalable);
        else
            put(out, (scalable ? a64_sve_ones : a64_neon_ones)(number, state->uses_doubles));
    }
    if (!scalable)
        return;
    for (unsigned number = 0; number < A64_PREDICATES; number++)
        put(out, a64_ptrue(number));
    put(out, A64_SETFFR);
}

void emit_load_state(struct buffer *out, struct buffer *image, const struct initial_state *state)
{
    uint32_t flush =
        A64_FPCR_FLUSH | (getauxval(AT_HWCAP) & HWCAP_FPHP ? A64_FPCR_FLUSH_HALVES : 0);
    load_system(out, A64_FPCR, given(state, REGISTER_VECTOR_CONTROL, 0),
                state->keeps_denormals ? 0 : flush);
    put(out, a64_msr(A64_FPSR, A64_ZR));
    load_vectors(out, image, state);
    reset_thread_pointer(out, TEMPORARY);
    load_system(out, A64_NZCV, given(state, REGISTER_FLAGS, 0), 0);
    set_register(out, TEMPORARY, state->general[A64_SP]);
    put(out, a64_move_sp(A64_SP, TEMPORARY));
    for (unsigned number = 0; number < A64_SP; number++)
        set_register(out, number, state->general[number]);
}

/* The slots suit SVE registers of up to 512 bits, which no CPU exceeds. */
static void transfer_restored(struct buffer *out, const struct initial_state *state, unsigned page,
                              bool loads)
{
    bool is_whole = uses_scalable(state) &&
                    scalable_vector_bytes() * A64_REGISTERS <= SLOT_REWOUND - SLOT_RESTORED;
    FOR_EACH_REGISTER (number, state->restored_vectors & state->vector_used)
        put(out, (is_whole ? a64_transfer_z : a64_transfer_q)(loads, number, page, number));
}

void emit_save_vectors(struct buffer *out, const struct initial_state *state, unsigned page)
{
    transfer_restored(out, state, page, false);
}

void emit_reload_vectors(struct buffer *out, const struct initial_state *state, unsigned page)
{
    transfer_restored(out, state, page, true);
}
