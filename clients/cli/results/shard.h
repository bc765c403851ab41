/* The part of a batch or a table that one output holds. Files call it `run`. */
#pragma once

#include <stdbool.h>

#include "base/json.h"

enum {
    MAX_TOTAL_ITEMS = 50000000,
    DIGEST_DIGITS = 16,
};

/* Item i belongs to the shard whose number is i % count. */
struct shard {
    size_t number, count;
    size_t total_items; /* of all shards */
    const char *digest; /* of all shards' requests and their defaults; interned */
};

/* How many items the shard has, and the index of one of them among all. */
size_t shard_size(const struct shard *shard);
size_t shard_index(const struct shard *shard, size_t position);

bool shard_is_valid(const struct shard *shard);
bool shard_equals(const struct shard *a, const struct shard *b);

/* NULL unless it is valid. */
json_t *shard_to_json(const struct shard *shard);
