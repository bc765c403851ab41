/* Writing a changed copy of some code. Each arch_emit function appends to an image that lies at
 * IMAGE_ADDRESS, and keeps every register and flag unless it says otherwise. Those that emit a
 * branch return its offset, for arch_aim_branch. Addresses are below 2 GiB. */
#pragma once

#include "arch/code.h"
#include "base/buffer.h"

/* Of a jump that reaches all of an image. */
extern const size_t arch_jump_bytes;

/* What the address of every instruction is a multiple of. */
extern const unsigned arch_code_alignment;

size_t arch_emit_jump(struct buffer *image);
/* It sets the return address as any call does. */
size_t arch_emit_call(struct buffer *image);
/* A branch with the condition of the one at `offset`. It reaches at least 1 MiB. */
size_t arch_emit_branch_like(struct buffer *image, struct code code, size_t offset);

/* Aims the direct branch or call at `offset` of the bytes at `target`, which is an offset too.
 * Returns false, and changes nothing, if it cannot reach. */
bool arch_aim_branch(uint8_t *bytes, size_t size, size_t offset, int64_t target);

/* The same for a relative operand of the kind RELATIVE_FAR or RELATIVE_PAGE, in bytes that will lie
 * at `address`. */
void arch_aim_operand(uint8_t *bytes, size_t size, size_t offset, uint64_t address,
                      uint64_t target);

/* Overwrites whole instructions with ones that trap, or with ones that do nothing. */
void arch_fill_with_traps(uint8_t *bytes, size_t size);
void arch_fill_with_nops(uint8_t *bytes, size_t size);

/* An instruction that is no direct branch, of code that lies at `address`. A relative operand keeps
 * its target. */
void arch_emit_moved(struct buffer *image, struct code code, size_t offset, uint64_t address);

/* Code with its fixups applied, for an image that lies at `image_address`. */
void arch_emit_copy(struct buffer *image, uint64_t image_address, struct code code);

static inline void emit_copies(struct buffer *image, uint64_t image_address, struct code code,
                               uint32_t count)
{
    if (!code.fixup_count)
        buffer_repeat(image, code.bytes, code.size, count);
    for (uint32_t i = 0; code.fixup_count && i < count; i++)
        arch_emit_copy(image, image_address, code);
}

/* Later instructions wait for earlier ones to end. */
void arch_emit_fence(struct buffer *image);
/* Later loads are not renamed to earlier stores, on a core that matches them by their registers. */
void arch_emit_forget_stores(struct buffer *image);

void arch_emit_set_register(struct buffer *image, unsigned number, uint64_t value);
/* Of 1, 2, 4 or 8 bytes, at any address. */
void arch_emit_store(struct buffer *image, uint64_t address, unsigned bytes, uint64_t value);
/* Adds 1 to a 64-bit counter. */
void arch_emit_increment(struct buffer *image, uint64_t address);

/* Takes 1 from a general register or, with NO_REGISTER, from the word at COUNTDOWN_ADDRESS, and
 * branches if that leaves 0. It runs in timed loops, and may change any flag but the carry. */
size_t arch_emit_countdown(struct buffer *image, int number);

/* Stores at DESTINATION_ADDRESS where the indirect jump or call at `offset` would go. */
void arch_emit_save_destination(struct buffer *image, struct code code, size_t offset,
                                uint64_t address);

/* Branches if the word at `address` is `value`, which is below 2 GiB. It may change the flags, and
 * reaches all of an image. */
size_t arch_emit_branch_if_equal(struct buffer *image, uint64_t address, uint64_t value);
