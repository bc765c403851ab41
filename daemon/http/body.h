/* A request's body as it arrives. A batch or an upload goes to a file, so that its size costs no
 * memory. */
#pragma once

#include <stdio.h>

#include "base/buffer.h"
#include "store/files.h"

enum body_kind {
    BODY_TEXT,
    BODY_BATCH,
    BODY_UPLOAD,
};

/* Start with {0}. */
struct body {
    struct store *store;
    size_t size, limit;
    struct buffer text;
    FILE *batch;          /* in place of the text */
    struct upload upload; /* likewise */
};

/* `declared_size` is 0 where the client gave none. */
bool body_start(struct body *body, struct store *store, enum body_kind kind, uint64_t declared_size,
                struct error *error);
bool body_add(struct body *body, const char *piece, size_t size, struct error *error);
void body_free(struct body *body);
