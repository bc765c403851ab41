#include "loop/value.h"

static uint64_t flags_of(uint64_t a, uint64_t b, const struct operation *operation)
{
    unsigned bytes = operation->bytes;
    bool adds = operation->opcode == OP_COMPARE_SUM;
    uint64_t result = low_bytes(adds ? a + b : a - b, bytes);
    bool borrow = adds ? (result < a) != (operation->constant != 0) : a < b;
    bool overflow = as_signed((adds ? ~(a ^ b) : a ^ b) & (a ^ result), bytes) < 0;
    return (result ? 0 : FLAG_ZERO) | (as_signed(result, bytes) < 0 ? FLAG_NEGATIVE : 0) |
           (borrow ? FLAG_BORROW : 0) | (overflow ? FLAG_OVERFLOW : 0);
}

static bool meets(uint64_t flags, int64_t condition)
{
    bool zero = flags & FLAG_ZERO, borrow = flags & FLAG_BORROW, negative = flags & FLAG_NEGATIVE;
    bool overflow = flags & FLAG_OVERFLOW, less = negative != overflow;
    bool answers[] = {overflow, borrow, zero, borrow || zero, negative, false, less, less || zero};
    return answers[condition / 2 % 8] != (condition & 1);
}

static uint64_t bases_of(const struct operation *operation, const struct value *a,
                         const struct value *b)
{
    if (operation->bytes != 8)
        return 0;
    switch (operation->opcode) {
    case OP_ADD:
        return a->bases | b->bases;
    case OP_MOVE:
    case OP_SUBTRACT:
        return a->bases;
    case OP_AND: /* as when it is aligned */
        return !b->sources && (int64_t)b->bits < 0 && (int64_t)b->bits >= -4096 ? a->bases : 0;
    default:
        return 0;
    }
}

static void merge_origins(struct value *result, const struct value *a, const struct value *b)
{
    const struct place candidates[] = {a->origins[0], b->origins[0], b->origins[1], a->origins[1]};
    for (unsigned i = 0, count = 0; i < 4 && count < 2; i++)
        if (candidates[i].kind && !place_equals(candidates[i], result->origins[0]))
            result->origins[count++] = candidates[i];
}

/* Unoptimised code keeps the outcome of a comparison in a register, and tests that. */
static void keep_gap(struct value *result, const struct value *a, const struct value *b)
{
    const struct value *from = a->has_gap ? a : b;
    if (!from->has_gap)
        return;
    result->has_gap = true;
    result->gap = from->gap;
    result->origins[0] = from->origins[0];
    result->origins[1] = from->origins[1];
}

struct value value_compute(const struct operation *operation, const struct value *holders)
{
    const struct value *a = &holders[operation->a], *b = &holders[operation->b];
    enum opcode opcode = operation->opcode;
    unsigned bytes = operation->bytes;
    if (opcode == OP_CONSTANT)
        return (struct value){.bits = operation->constant};
    if (opcode == OP_SELECT) {
        const struct value *condition = &holders[operation->constant];
        struct value chosen = condition->bits ? *a : *b;
        chosen.sources |= condition->sources;
        chosen.is_guessed |= condition->is_guessed;
        return chosen;
    }
    uint64_t left = low_bytes(a->bits, bytes), right = low_bytes(b->bits, bytes);
    struct value result = {.sources = a->sources | b->sources,
                           .bases = bases_of(operation, a, b),
                           .is_guessed = a->is_guessed || b->is_guessed || opcode == OP_UNKNOWN};
    if (opcode != OP_UNKNOWN)
        merge_origins(&result, a, b);
    if (opcode == OP_COMPARE || opcode == OP_COMPARE_SUM) {
        result.bits = flags_of(left, right, operation);
        result.gap = as_signed(opcode == OP_COMPARE ? left - right : left + right, bytes);
        result.has_gap = true;
    } else if (opcode == OP_TEST) {
        result.bits = meets(a->bits, operation->constant);
        result.is_guessed |= operation->constant / 2 == IF_UNKNOWN / 2;
    } else {
        result.bits = operation_result(operation, left, right);
    }
    if (opcode == OP_MOVE || opcode == OP_TEST || opcode == OP_COMPARE ||
        (opcode >= OP_AND && opcode <= OP_XOR))
        keep_gap(&result, a, b);
    return result;
}
