#include "sim/interpreter.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "arch/layout.h"
#include "base/memory.h"

enum {
    WORD_BYTES = 8,
    LONGEST_ACCESS = 64,
    FIRST_CAPACITY = 64,
};

static const uint64_t ODD_MULTIPLIER = 0x9e3779b97f4a7c15;

struct stored_word {
    uint64_t key; /* its address divided by its size, plus 1; 0 for a free entry */
    uint8_t bytes[WORD_BYTES];
    uint8_t places[WORD_BYTES];   /* of each byte, within the store that wrote it */
    uint32_t writers[WORD_BYTES]; /* their sequence numbers plus 1, or 0 */
};

/* An operand that the harness has aimed elsewhere is lifted as if the code lay that far away. */
static uint64_t address_for(struct code code, size_t offset, struct reach reach)
{
    for (size_t i = 0; reach.relative && i < code.fixup_count; i++)
        if (code.fixups[i].field == offset + reach.field)
            return code.fixups[i].target - reach.target;
    return 0;
}

void lifted_code_read(struct lifted_code *lifted, struct code code, const int64_t *offsets)
{
    for (size_t offset = 0; offset < code.size;) {
        struct reach reach = arch_reach(code, offset);
        uint64_t address = address_for(code, offset, reach);
        if (!address)
            address = IMAGE_ADDRESS + (offsets ? offsets[lifted->count] - offset : 0);
        struct operations operations;
        arch_lift(code, offset, address, &operations);
        for (unsigned i = 0; i < operations.count; i++)
            *APPEND(lifted->operations, lifted->operation_count) = operations.items[i];
        *APPEND(lifted->ends, lifted->count) = lifted->operation_count;
        offset += MAX(reach.length, 1);
    }
}

void lifted_code_free(struct lifted_code *lifted)
{
    free(lifted->operations);
    free(lifted->ends);
}

void interpreter_start(struct interpreter *interpreter, const struct initial_state *state,
                       const struct requested_state *requested)
{
    *interpreter = (struct interpreter){.requested = requested, .capacity = FIRST_CAPACITY};
    interpreter->words = xcalloc(interpreter->capacity, sizeof *interpreter->words);
    memcpy(interpreter->holders, state->general, sizeof state->general);
    for (unsigned i = 0; i < FIRST_MASK - FIRST_VECTOR; i++)
        if (state->pointer_vectors >> i & 1)
            interpreter->holders[FIRST_VECTOR + i] = vector_pointer(i);
}

void interpreter_free(struct interpreter *interpreter)
{
    free(interpreter->words);
}

static struct stored_word *find_entry(const struct interpreter *interpreter, uint64_t key)
{
    size_t mask = interpreter->capacity - 1, place = key * ODD_MULTIPLIER >> 32 & mask;
    while (interpreter->words[place].key && interpreter->words[place].key != key)
        place = (place + 1) & mask;
    return &interpreter->words[place];
}

static void grow(struct interpreter *interpreter)
{
    AUTO_FREE struct stored_word *old = interpreter->words;
    interpreter->capacity *= 4;
    interpreter->words = xcalloc(interpreter->capacity, sizeof *old);
    for (size_t i = 0; i < interpreter->capacity / 4; i++)
        if (old[i].key)
            *find_entry(interpreter, old[i].key) = old[i];
}

static void read_initial_word(const struct interpreter *interpreter, uint64_t address,
                              uint8_t bytes[WORD_BYTES])
{
    memcpy(bytes, &(uint64_t){scratch_fill(address)}, WORD_BYTES);
    for (size_t i = 0; interpreter->requested && i < interpreter->requested->region_count; i++) {
        const struct requested_region *region = &interpreter->requested->regions[i];
        bool has_fill = region->chain || region->random.lane_bytes || region->file.bytes ||
                        region->pattern.size;
        uint64_t offset = address - region->address;
        if (offset < region->size && has_fill)
            requested_region_read(region, offset, bytes, MIN(WORD_BYTES, region->size - offset));
    }
}

static struct stored_word *word_at(struct interpreter *interpreter, uint64_t address)
{
    uint64_t key = address / WORD_BYTES + 1;
    struct stored_word *word = find_entry(interpreter, key);
    if (word->key)
        return word;
    if (2 * ++interpreter->word_count > interpreter->capacity) {
        grow(interpreter);
        word = find_entry(interpreter, key);
    }
    word->key = key;
    read_initial_word(interpreter, address - address % WORD_BYTES, word->bytes);
    return word;
}

/* Only the first word of a wide load is given. */
static uint64_t load(struct interpreter *interpreter, uint64_t address, unsigned size,
                     struct access *access)
{
    uint64_t value = 0;
    uint32_t latest = 0, earliest = UINT32_MAX;
    unsigned first_place = 0;
    const struct stored_word *word = NULL;
    size = MIN(size, LONGEST_ACCESS);
    for (unsigned i = 0; i < size; i++) {
        unsigned at = (address + i) % WORD_BYTES;
        word = i && at ? word : word_at(interpreter, address + i);
        value |= i < WORD_BYTES ? (uint64_t)word->bytes[at] << 8 * i : 0;
        first_place = i ? first_place : word->places[at];
        latest = MAX(latest, word->writers[at]);
        earliest = MIN(earliest, word->writers[at]);
    }
    access->load_address = address;
    access->load_bytes = size;
    access->writer = latest - 1;
    access->overlap = !latest              ? OVERLAP_NONE
                      : earliest != latest ? OVERLAP_PARTIAL
                      : first_place        ? OVERLAP_WITHIN
                                           : OVERLAP_SAME_START;
    return value;
}

/* Each word of a wide store gets the value. */
static void store(struct interpreter *interpreter, uint64_t address, unsigned size, uint64_t value,
                  uint32_t sequence)
{
    struct stored_word *word = NULL;
    for (unsigned i = 0; i < MIN(size, LONGEST_ACCESS); i++) {
        unsigned at = (address + i) % WORD_BYTES;
        word = i && at ? word : word_at(interpreter, address + i);
        word->bytes[at] = value >> 8 * (i % WORD_BYTES);
        word->places[at] = i;
        word->writers[at] = sequence + 1;
    }
}

static uint64_t flags_of(const struct operation *operation, uint64_t a, uint64_t b)
{
    unsigned bytes = MIN(operation->bytes, WORD_BYTES);
    bool adds = operation->opcode == OP_COMPARE_SUM;
    a = low_bytes(a, bytes), b = low_bytes(b, bytes);
    uint64_t result = low_bytes(adds ? a + b : a - b, bytes);
    bool overflows = as_signed((a ^ result) & (adds ? ~(a ^ b) : a ^ b), bytes) < 0;
    return (result ? 0 : FLAG_ZERO) | (as_signed(result, bytes) < 0 ? FLAG_NEGATIVE : 0) |
           ((adds ? result < a : a < b) ? FLAG_BORROW : 0) | (overflows ? FLAG_OVERFLOW : 0);
}

static bool meets(uint64_t flags, unsigned condition)
{
    bool is_less = !(flags & FLAG_NEGATIVE) != !(flags & FLAG_OVERFLOW);
    const bool answers[] = {flags & FLAG_OVERFLOW,
                            flags & FLAG_BORROW,
                            flags & FLAG_ZERO,
                            flags & (FLAG_BORROW | FLAG_ZERO),
                            flags & FLAG_NEGATIVE,
                            false,
                            is_less,
                            is_less || flags & FLAG_ZERO};
    return answers[condition / 2 % COUNT_OF(answers)] != (condition & 1);
}

static uint64_t divide(const struct operation *operation, uint64_t a, uint64_t b,
                       struct access *access)
{
    uint64_t quotient = operation_result(operation, a, b);
    bool is_negative =
        operation->opcode == OP_DIVIDE_SIGNED && as_signed(quotient, operation->bytes) < 0;
    uint64_t size = low_bytes(is_negative ? -quotient : quotient, operation->bytes);
    access->spared_bytes = __builtin_clzll(size | 1) / 8 - (WORD_BYTES - operation->bytes);
    return quotient;
}

static uint64_t result_of(struct interpreter *interpreter, const struct operation *operation,
                          uint32_t sequence, struct access *access)
{
    uint64_t a = interpreter->holders[operation->a], b = interpreter->holders[operation->b];
    switch (operation->opcode) {
    case OP_UNKNOWN: /* one input passes unchanged, as it does through a move of a vector */
        return a && b ? (a ^ b >> 7) * ODD_MULTIPLIER : a | b;
    case OP_COMPARE:
    case OP_COMPARE_SUM:
        return flags_of(operation, a, b);
    case OP_TEST:
        return meets(a, operation->constant);
    case OP_DIVIDE:
    case OP_DIVIDE_SIGNED:
        return divide(operation, a, b, access);
    case OP_SELECT:
        return interpreter->holders[operation->constant] ? a : b;
    case OP_LOAD:
        return load(interpreter, a, operation->bytes, access);
    case OP_STORE:
        store(interpreter, a, operation->bytes, b, sequence);
        access->store_address = a;
        access->store_bytes = MIN(operation->bytes, LONGEST_ACCESS);
        return 0;
    default:
        return operation_result(operation, a, b);
    }
}

struct access interpreter_run(struct interpreter *interpreter, const struct lifted_code *lifted,
                              size_t index, uint32_t sequence)
{
    struct access access = {0};
    for (size_t i = index ? lifted->ends[index - 1] : 0; i < lifted->ends[index]; i++)
        interpreter->holders[lifted->operations[i].to] =
            result_of(interpreter, &lifted->operations[i], sequence, &access);
    return access;
}
