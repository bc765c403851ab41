#include "results/shard.h"

#include <string.h>

size_t shard_size(const struct shard *shard)
{
    return (shard->total_items + shard->count - 1 - shard->number) / shard->count;
}

size_t shard_index(const struct shard *shard, size_t position)
{
    return shard->number + position * shard->count;
}

bool shard_is_valid(const struct shard *shard)
{
    return shard->number < shard->count && shard->count <= MAX_TOTAL_ITEMS && shard->total_items &&
           shard->total_items <= MAX_TOTAL_ITEMS && shard->digest &&
           strlen(shard->digest) == DIGEST_DIGITS;
}

bool shard_equals(const struct shard *a, const struct shard *b)
{
    return a->number == b->number && a->count == b->count && a->digest == b->digest;
}

json_t *shard_to_json(const struct shard *shard)
{
    if (!shard_is_valid(shard))
        return NULL;
    return json_pack("{si si si ss}", "shard", (int)shard->number, "shards", (int)shard->count,
                     "items", (int)shard->total_items, "digest", shard->digest);
}
