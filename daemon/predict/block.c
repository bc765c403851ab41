#include "predict/block.h"

#include <stdlib.h>

#include "base/buffer.h"
#include "base/memory.h"

struct block *block_new(const struct scenario *scenario, json_t *listing)
{
    struct block *block = xcalloc(1, sizeof *block);
    block->scenario = scenario;
    block->listing = listing;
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
    json_decref(block->listing);
    release(block->prediction);
    free(block);
}

char *block_listing_hex(const json_t *listing)
{
    AUTO_BUFFER struct buffer hex = {0};
    for (size_t i = 0; i < json_array_size(listing); i++)
        buffer_printf(&hex, "%s", json_text(json_array_get(listing, i), "hex", ""));
    return xstrdup(buffer_text(&hex));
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
