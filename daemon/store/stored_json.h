/* JSON in a column of the store, which is read in pieces and never parsed. Each function goes
 * inside a transaction. */
#pragma once

#include "base/buffer.h"
#include "store/store.h"

enum {
    SHORT_JSON_BYTES = 16 << 10
};

struct stored_json {
    struct cell cell; /* not NULL */
    size_t size;
};

/* Sets its size, and fails the transaction with "storage_damaged" if it has been overwritten. If it
 * is short, it is also appended to `copy`, and true is returned. */
bool stored_json_scan(struct store *store, struct stored_json *json, struct buffer *copy);

void stored_json_read(struct store *store, const struct stored_json *json, size_t offset,
                      size_t size, struct buffer *text);
