/* A mapping's fingerprint. It tells versions apart, and is no defence against forgery. */
#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "mapping/document.h"

/* SplitMix64's finaliser, which makes sums of hashes safe. */
static uint64_t mix(uint64_t hash, uint64_t value)
{
    hash = (hash ^ value) + UINT64_C(0x9e3779b97f4a7c15);
    hash = (hash ^ (hash >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    hash = (hash ^ (hash >> 27)) * UINT64_C(0x94d049bb133111eb);
    return hash ^ (hash >> 31);
}

static uint64_t mix_text(uint64_t hash, const char *text, bool any_case)
{
    for (; *text; text++)
        hash = mix(hash, any_case ? tolower((unsigned char)*text) : (unsigned char)*text);
    return mix(hash, 0);
}

/* Entries are added, so their order does not count. Null adds nothing, so a new optional key leaves
 * the hashes of older files alone. An event's code stands for its name, however that is spelt. */
// NOLINTNEXTLINE(misc-no-recursion): a document is only a few levels deep
static uint64_t hash_value(json_t *value, const char *key)
{
    if (json_is_string(value))
        return mix_text(0, json_string_value(value),
                        !strcmp(key, "event") || !strcmp(key, "vendor"));
    if (json_is_number(value))
        return mix(0, (uint64_t)llround(1e6 * json_number_value(value)));
    uint64_t sum = 0;
    for (size_t i = 0; i < json_array_size(value); i++)
        sum += mix(hash_value(json_array_get(value, i), key), 0);
    bool is_encoded = json_is_string(json_object_get(value, "config"));
    json_t *member;
    json_object_foreach (value, key, member)
        if (!json_is_null(member) && !(is_encoded && strcmp(key, "event") == 0))
            sum += mix_text(hash_value(member, key), key, false);
    return sum;
}

void mapping_compute_hash(struct mapping *mapping)
{
    static const char *const whereabouts[] = {"name", "file", "line", "hash"};
    AUTO_JSON json_t *document = mapping_document(mapping);
    for (size_t i = 0; i < COUNT_OF(whereabouts); i++)
        json_object_del(document, whereabouts[i]);
    snprintf(mapping->hash, sizeof mapping->hash, "%016" PRIx64, hash_value(document, ""));
}
