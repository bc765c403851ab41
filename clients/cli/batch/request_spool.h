/* The requests of a batch, in input order. They wait in a temporary file, so their number costs no
 * memory. Only one shard's are kept, but all are counted and go into the digest. */
#pragma once

#include <stdio.h>

#include "base/error.h"
#include "results/shard.h"

#define AUTO_SPOOL __attribute__((cleanup(request_spool_free)))

enum {
    MAX_SHARD_ITEMS = 500000 /* a batch's limit */
};

struct request_spool {
    struct shard shard;
    json_t *defaults; /* they may be added to before request_spool_seal */
    FILE *file;
    uint64_t hash;
    size_t position; /* of the next to be read back */
    char *line;
    size_t line_capacity;
};

/* An item read back. Its texts are JSON, and hold until the next is read. */
struct spooled_item {
    size_t index; /* among the items of all shards */
    const char *input;
    const char *request; /* NULL for an item that cannot be sent; then */
    const char *failure; /* is its job */
};

/* It copies the defaults, and keeps all items until a shard is chosen. */
struct request_spool request_spool_new(json_t *defaults);
/* Takes the value of --shard, or NULL. Returns false after saying what is wrong with it. */
bool request_spool_choose_shard(struct request_spool *spool, const char *text);
void request_spool_free(struct request_spool *spool);

/* `input`, an object or NULL, comes back in the job. Both return false after saying that
 * there are too many items. */
bool request_spool_add(struct request_spool *spool, const json_t *request, const json_t *input);
bool request_spool_add_failure(struct request_spool *spool, const char *label,
                               const struct error *error, const json_t *input);

/* Ends the adding, and sets the digest. */
void request_spool_seal(struct request_spool *spool);

void request_spool_rewind(struct request_spool *spool);
bool request_spool_next(struct request_spool *spool, struct spooled_item *item);
