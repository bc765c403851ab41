#include "learn/reference_moves.h"

const struct reference_move reference_moves[] = {
    {0, "mov r64, [m64]", "mov [m64], r64"},
    {128, "vmovups xmm, [m128]", "vmovups [m128], xmm"},
    {128, "movups xmm, [m128]", "movups [m128], xmm"},
    {256, "vmovups ymm, [m256]", "vmovups [m256], ymm"},
    {512, "vmovups zmm, [m512]", "vmovups [m512], zmm"},
    {0},
};

const struct reference_move *reference_move_for(const struct learner *learner, unsigned vector_bits)
{
    for (const struct reference_move *move = reference_moves; move->load; move++)
        if (move->vector_bits == vector_bits && learner_find(learner, move->load))
            return move;
    return reference_moves;
}
