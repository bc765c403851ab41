/* One piece of code that is to be predicted. Many go together, and each can fail alone. */
#pragma once

#include "base/json.h"
#include "predict/prediction.h"
#include "predict/question.h"

struct block {
    const struct scenario *scenario;
    /* As a measurement lists its code. The disassembler adds to each entry. */
    json_t *listing;
    struct prediction *prediction; /* NULL until there is one */
    struct error error;            /* without a code unless it failed */
};

/* A list that borrows its blocks. Start with {0}. */
struct blocks {
    struct block **items;
    size_t count;
};

#define AUTO_BLOCKS __attribute__((cleanup(blocks_forget)))

/* Takes the listing over. */
struct block *block_new(const struct scenario *scenario, json_t *listing);
void block_free(struct block *block);

/* The bytes of a listing, in hex. The caller frees them. */
char *block_listing_hex(const json_t *listing);

void blocks_add(struct blocks *blocks, struct block *block);
/* Fails those that have not failed yet. */
void blocks_fail(struct blocks blocks, const struct error *error);
void blocks_forget(struct blocks *blocks);
