#include "predict/block.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/memory.h"

void names_add_once(struct names *names, const char *text, size_t length)
{
    struct name name = {0};
    memcpy(name.text, text, MIN(length, sizeof name.text - 1));
    for (size_t i = 0; i < names->count; i++)
        if (strcmp(names->items[i].text, name.text) == 0)
            return;
    *APPEND(names->items, names->count) = name;
}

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
    free(prediction->sensitivity);
    free(prediction->forms);
    free(prediction);
}

void block_forget_prediction(struct block *block)
{
    release(TAKE(block->prediction));
    block->error = (struct error){0};
}

void block_free(struct block *block)
{
    for (size_t i = 0; block->llvm && i < block->listing.count; i++)
        llvm_instruction_free(&block->llvm[i]);
    free(block->llvm);
    listing_free(&block->listing);
    requested_state_free(&block->start.requested);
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
