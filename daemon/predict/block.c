#include "predict/block.h"

#include <stdlib.h>

#include "base/memory.h"

struct block *block_new(const struct scenario *scenario, struct listing *listing)
{
    struct block *block = xcalloc(1, sizeof *block);
    block->scenario = scenario;
    block->listing = *listing;
    *listing = (struct listing){0};
    return block;
}

static void release(struct prediction *prediction)
{
    if (!prediction || --prediction->users)
        return;
    simulation_free(&prediction->simulation);
    simulation_free(&prediction->unbounded);
    free(prediction->limit.names.items);
    free(prediction->limit.mnemonics.items);
    free(prediction->model_buffers.items);
    free(prediction);
}

void block_free(struct block *block)
{
    for (size_t i = 0; block->llvm && i < block->listing.count; i++)
        llvm_instruction_free(&block->llvm[i]);
    free(block->llvm);
    listing_free(&block->listing);
    release(block->prediction);
    free(block);
}

void llvm_instruction_free(struct llvm_instruction *instruction)
{
    for (size_t i = 0; i < instruction->operand_count; i++)
        free(instruction->operands[i]);
    free(instruction->operands);
    free(instruction->text);
    free(instruction->opcode);
    *instruction = (struct llvm_instruction){0};
}

void blocks_add(struct blocks *blocks, struct block *block)
{
    // NOLINTNEXTLINE(bugprone-sizeof-expression): an array of pointers
    *APPEND(blocks->items, blocks->count) = block;
}

void blocks_fail(struct blocks blocks, const struct error *error)
{
    for (size_t i = 0; i < blocks.count; i++)
        if (!blocks.items[i]->error.code)
            blocks.items[i]->error = *error;
}

void blocks_forget(struct blocks *blocks)
{
    free(blocks->items);
    *blocks = (struct blocks){0};
}
