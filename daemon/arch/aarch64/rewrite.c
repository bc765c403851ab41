/* Nothing here changes the flags. */
#include "arch/rewrite.h"

#include "arch/aarch64/decoded.h"
#include "arch/aarch64/encode.h"

const size_t arch_jump_bytes = A64_WORD_BYTES;
const unsigned arch_code_alignment = A64_WORD_BYTES;

static size_t put_branch(struct buffer *image, uint32_t word)
{
    put(image, word);
    return image->size - sizeof word;
}

size_t arch_emit_jump(struct buffer *image)
{
    return put_branch(image, A64_B);
}

size_t arch_emit_call(struct buffer *image)
{
    return put_branch(image, A64_BL);
}

size_t arch_emit_branch_like(struct buffer *image, struct code code, size_t offset)
{
    enum {
        IF_NOT_ZERO = 1 << 24
    };
    uint32_t word = word_at(code, offset);
    if (!a64_is_bit_branch(word))
        return put_branch(image, word);
    /* tbz and tbnz reach only 32 KiB, so the opposite one skips a jump. */
    size_t skip = put_branch(image, word ^ IF_NOT_ZERO), jump = arch_emit_jump(image);
    arch_aim_branch((uint8_t *)image->data, image->size, skip, (int64_t)image->size);
    return jump;
}

/* Only adrp has such an operand. */
void arch_aim_operand(uint8_t *bytes, size_t size, size_t offset, uint64_t address, uint64_t target)
{
    uint32_t word = word_at((struct code){bytes, .size = size}, offset);
    word = a64_aim_address(word, a64_pages_between(address + offset, target));
    memcpy(bytes + offset, &word, sizeof word);
}

static void fill(uint8_t *bytes, size_t size, uint32_t word)
{
    for (size_t i = 0; i < size; i++)
        bytes[i] = word >> 8 * (i % sizeof word);
}

void arch_fill_with_traps(uint8_t *bytes, size_t size)
{
    fill(bytes, size, A64_BRK);
}

void arch_fill_with_nops(uint8_t *bytes, size_t size)
{
    fill(bytes, size, A64_NOP);
}

/* Does what an adr or a literal load does, from any distance. */
static void emit_near_operand(struct buffer *image, uint32_t word, uint64_t target)
{
    /* The same loads from a base register, by the literal load's size field. */
    static const uint32_t general_loads[] = {0xb9400000, 0xf9400000, 0xb9800000};
    static const uint32_t vector_loads[] = {0xbd400000, 0xfd400000, 0x3dc00000};
    unsigned to = a64_bits(word, 4, 0), size = a64_bits(word, 31, 30);
    bool is_load = a64_bits(word, 27, 27), is_vector = is_load && a64_bits(word, 26, 26);
    if ((is_load && size == 3) || (to == A64_ZR && !is_vector)) { /* a prefetch, or no result */
        put(image, A64_NOP);
    } else if (is_vector) {
        borrow(image);
        set_register(image, VALUE, target);
        put(image, vector_loads[size] | VALUE << 5 | to);
        give_back(image);
    } else {
        set_register(image, to, target);
        if (is_load)
            put(image, general_loads[size] | to << 5 | to);
    }
}

void arch_emit_moved(struct buffer *image, struct code code, size_t offset, uint64_t address)
{
    struct reach reach = arch_reach(code, offset);
    size_t start = image->size;
    if (reach.relative == RELATIVE_NEAR) {
        emit_near_operand(image, word_at(code, offset), address + reach.target);
        return;
    }
    buffer_append(image, code.bytes + offset, reach.length);
    if (reach.relative)
        arch_aim_operand((uint8_t *)image->data, image->size, start, IMAGE_ADDRESS,
                         address + reach.target);
}

void arch_emit_copy(struct buffer *image, uint64_t image_address, struct code code)
{
    size_t start = image->size;
    buffer_append(image, code.bytes, code.size);
    for (size_t i = 0; i < code.fixup_count; i++)
        arch_aim_operand((uint8_t *)image->data, image->size, start + code.fixups[i].field,
                         image_address, code.fixups[i].target);
}

/* As many instructions for any value, so that two runs differ only in their trips. */
static void set_all_parts(struct buffer *image, unsigned number, uint64_t value)
{
    for (unsigned shift = 0; shift < 64; shift += 16)
        put(image, (shift ? a64_movk : a64_movz)(number, value >> shift, shift));
}

void arch_emit_fence(struct buffer *image)
{
    put(image, A64_ISB);
}

void arch_emit_set_register(struct buffer *image, unsigned number, uint64_t value)
{
    if (number != A64_SP) {
        set_all_parts(image, number, value);
        return;
    }
    borrow(image);
    set_all_parts(image, VALUE, value);
    put(image, a64_move_sp(A64_SP, VALUE));
    give_back(image);
}

/* For code that has used both borrowed registers. */
static void find_page_again(struct buffer *image)
{
    set_register(image, PAGE, HARNESS_ADDRESS);
}

void arch_emit_store(struct buffer *image, uint64_t address, unsigned bytes, uint64_t value)
{
    borrow(image);
    set_all_parts(image, PAGE, address);
    set_all_parts(image, VALUE, value);
    put(image, a64_store_sized(VALUE, PAGE, bytes));
    find_page_again(image);
    give_back(image);
}

/* Leaves the word's new value in VALUE, and the registers borrowed. */
static void change_word(struct buffer *image, uint64_t address, uint32_t change)
{
    borrow(image);
    set_register(image, PAGE, address);
    load(image, VALUE, PAGE, 0);
    put(image, change);
    store(image, VALUE, PAGE, 0);
    find_page_again(image);
}

/* No Arm core is known to need it. */
void arch_emit_forget_stores(struct buffer *image)
{
    (void)image;
}

void arch_emit_increment(struct buffer *image, uint64_t address)
{
    change_word(image, address, a64_increment(VALUE));
    give_back(image);
}

/* Branches if VALUE is 0, and gives the registers back either way. */
static size_t give_back_and_branch(struct buffer *image)
{
    size_t skip = put_branch(image, a64_cbnz(VALUE));
    give_back(image);
    size_t jump = arch_emit_jump(image);
    arch_aim_branch((uint8_t *)image->data, image->size, skip, (int64_t)image->size);
    give_back(image);
    return jump;
}

size_t arch_emit_countdown(struct buffer *image, int number)
{
    if (number == NO_REGISTER) {
        change_word(image, COUNTDOWN_ADDRESS, a64_decrement(VALUE));
        return give_back_and_branch(image);
    }
    put(image, a64_decrement(number));
    return put_branch(image, a64_cbz(number));
}

void arch_emit_save_destination(struct buffer *image, struct code code, size_t offset,
                                uint64_t address)
{
    (void)address; /* the destination is always in a register */
    uint32_t word = word_at(code, offset);
    unsigned number = a64_bits(word, 9, 5);
    borrow(image);
    if (number == PAGE || number == VALUE)
        load(image, VALUE, PAGE, SLOT_BORROWED + 8 * number);
    else
        put(image, a64_add(VALUE, number, A64_ZR));
    if (a64_bits(word, 11, 11)) /* it is authenticated */
        put(image, a64_xpaci(VALUE));
    store(image, VALUE, PAGE, DESTINATION_ADDRESS - HARNESS_ADDRESS);
    give_back(image);
}

size_t arch_emit_branch_if_equal(struct buffer *image, uint64_t address, uint64_t value)
{
    borrow(image);
    set_register(image, VALUE, address);
    load(image, VALUE, VALUE, 0);
    set_register(image, PAGE, value);
    put(image, a64_sub(VALUE, VALUE, PAGE));
    find_page_again(image);
    size_t branch = give_back_and_branch(image);
    put(image, A64_NOP); /* so that both ways run as many instructions */
    return branch;
}
