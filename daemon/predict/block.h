/* One piece of code that is to be predicted. Many go together, and each can fail alone. */
#pragma once

#include "predict/prediction.h"
#include "predict/question.h"
#include "snippet/listing.h"
#include "snippet/requested_state.h"

/* An instruction as llvm-mc reads it. */
struct llvm_instruction {
    char *text, *opcode;
    char **operands;
    size_t operand_count;
};

/* How the code runs, which only uopd's engine asks. All but the state is borrowed. */
struct block_start {
    struct requested_state requested;
    struct code setup;
    const struct fixup *fixups;
    size_t fixup_count;
    bool is_loop, is_straight;
    bool has_fixed_copies; /* the harness does not look for a faster loop of fewer */
    unsigned unroll;       /* 0 for the harness's choice */
};

struct block {
    const struct scenario *scenario;
    struct listing listing;
    struct block_start start;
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
/* So that another engine can try. */
void block_forget_prediction(struct block *block);
void block_free(struct block *block);

/* Leaves it empty. */
void llvm_instruction_free(struct llvm_instruction *instruction);
#define AUTO_LLVM_INSTRUCTION __attribute__((cleanup(llvm_instruction_free)))

void blocks_add(struct blocks *blocks, struct block *block);
/* Fails those that have not failed yet. */
void blocks_fail(struct blocks blocks, const struct error *error);
void blocks_forget(struct blocks *blocks);
