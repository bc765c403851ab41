/* The requests of a batch, in input order. They wait in a temporary file, so their number costs no
 * memory. Only one shard's are kept, but all are counted and go into the digest. */
#pragma once

#include <stdio.h>

#include "base/error.h"
#include "options/arguments.h"

enum {
    MAX_SHARD_ITEMS = 500000, /* a batch's limit */
    MAX_RUN_ITEMS = 50000000,
    DIGEST_DIGITS = 16,
};

/* What an output is part of. Item i belongs to shard i % shards. */
struct run {
    size_t shard, shards;
    size_t items;                   /* of all shards */
    char digest[DIGEST_DIGITS + 1]; /* of all shards' requests, and their defaults */
};

struct request_spool {
    struct run run;
    json_t *defaults; /* at first the request's options; add to them before request_spool_seal */
    FILE *spool;
    uint64_t hash;
    size_t position; /* of the next to be read back */
    char *line;
    size_t line_capacity;
};

/* An item read back. Its texts are JSON, and hold until the next is read. */
struct task {
    size_t index; /* among the items of all shards */
    const char *note;
    const char *request; /* NULL for an item that cannot be sent; then */
    const char *failure; /* is its job */
};

/* Reads --shard. Free the spool either way. */
enum exit_status request_spool_start(struct request_spool *spool,
                                     const struct arguments *arguments);
void request_spool_free(struct request_spool *spool);

/* `note`, an object or NULL, comes back as the job's `input`. Both return false after saying that
 * there are too many items. */
bool request_spool_add(struct request_spool *spool, const json_t *request, const json_t *note);
bool request_spool_add_failure(struct request_spool *spool, const char *label,
                               const struct error *error, const json_t *note);

/* Ends the adding, and sets the digest. */
void request_spool_seal(struct request_spool *spool);

void request_spool_rewind(struct request_spool *spool);
bool request_spool_next(struct request_spool *spool, struct task *task);

/* How many items the run's shard has, and the index of one of them. */
size_t run_size(const struct run *run);
size_t run_index(const struct run *run, size_t position);

json_t *run_view(const struct run *run);
/* False unless the view makes sense. */
bool run_read(struct run *run, const json_t *view);
