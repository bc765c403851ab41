#include "arch/operation.h"

static uint64_t shifted(enum opcode opcode, uint64_t a, uint64_t b, unsigned bytes)
{
    unsigned width = 8 * bytes, count = b % (bytes == 8 ? 64 : 32);
    switch (opcode) {
    case OP_SHIFT_LEFT:
        return a << count;
    case OP_SHIFT_RIGHT:
        return a >> count;
    case OP_SHIFT_RIGHT_SIGNED:
        return as_signed(a, bytes) >> count;
    default:
        count &= width - 1;
        return count ? a >> count | a << (width - count) : a;
    }
}

static uint64_t bits_of(const struct operation *operation, uint64_t a, uint64_t b)
{
    unsigned bytes = operation->bytes < 8 ? operation->bytes : 8;
    int64_t signed_a = as_signed(a, bytes), signed_b = as_signed(b, bytes);
    switch (operation->opcode) {
    case OP_MOVE:
        return a;
    case OP_ADD:
        return a + b;
    case OP_SUBTRACT:
        return a - b;
    case OP_MULTIPLY:
        return a * b;
    case OP_MULTIPLY_HIGH:
        return (unsigned __int128)a * b >> 8 * bytes;
    case OP_MULTIPLY_HIGH_SIGNED:
        return (__int128)signed_a * signed_b >> 8 * bytes;
    case OP_DIVIDE:
        // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): it tries 0 bytes
        return b ? a / b : 0;
    case OP_DIVIDE_SIGNED:
        return signed_b == -1 ? -a : signed_b ? (uint64_t)(signed_a / signed_b) : 0;
    case OP_AND:
        return a & b;
    case OP_OR:
        return a | b;
    case OP_XOR:
        return a ^ b;
    case OP_SHIFT_LEFT ... OP_ROTATE_RIGHT:
        return shifted(operation->opcode, a, b, bytes);
    case OP_LEADING_ZEROS:
        return a ? __builtin_clzll(a) - (64 - 8 * bytes) : 8 * bytes;
    case OP_TRAILING_ZEROS:
        return a ? (unsigned)__builtin_ctzll(a) : 8 * bytes;
    case OP_COUNT_ONES:
        return __builtin_popcountll(a);
    default:
        return 0;
    }
}

uint64_t operation_result(const struct operation *operation, uint64_t a, uint64_t b)
{
    unsigned bytes = operation->bytes;
    if (operation->opcode == OP_CONSTANT)
        return operation->constant;
    if (operation->opcode == OP_SIGN_EXTEND)
        return as_signed(a, bytes);
    return low_bytes(bits_of(operation, low_bytes(a, bytes), low_bytes(b, bytes)), bytes);
}
