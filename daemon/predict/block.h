/* One piece of code that is to be predicted. Many go together, and each can fail alone. */
#pragma once

#include "predict/prediction.h"
#include "predict/question.h"
#include "snippet/listing.h"

/* An instruction as llvm-mc reads it. */
struct llvm_instruction {
    char *text, *opcode;
    char **operands;
    size_t operand_count;
};

struct block {
    const struct scenario *scenario;
    struct listing listing;
    struct llvm_instruction *llvm; /* one for each of the listing's; NULL until they are read */
    struct prediction *prediction; /* NULL until there is one */
    struct error error;            /* without a code unless it failed */
};

/* A list that borrows its blocks. Start with {0}. */
struct blocks {
    struct block **items;
    size_t count;
};

#define AUTO_BLOCKS __attribute__((cleanup(blocks_forget)))

/* Takes the listing over, and leaves it empty. */
struct block *block_new(const struct scenario *scenario, struct listing *listing);
void block_free(struct block *block);

/* Leaves it empty. */
void llvm_instruction_free(struct llvm_instruction *instruction);
#define AUTO_LLVM_INSTRUCTION __attribute__((cleanup(llvm_instruction_free)))

void blocks_add(struct blocks *blocks, struct block *block);
/* Fails those that have not failed yet. */
void blocks_fail(struct blocks blocks, const struct error *error);
void blocks_forget(struct blocks *blocks);
