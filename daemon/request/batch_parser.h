/* A batch as it was sent. It is read twice, an item at a time: for its shape and its defaults, then
 * for its items. So a bad item spoils no other, and a large batch takes no more memory. */
#pragma once

#include <stdio.h>

#include "base/error.h"
#include "base/json.h"

enum {
    MAX_BATCH_BYTES = 256 << 20,
    MAX_REQUEST_BYTES = 4 << 20,
    /* Lower than a request's limit, since they are read again for each item. A sweep's may be as
     * large as a request, while all its copies would fit in a batch. */
    MAX_DEFAULTS_BYTES = 64 << 10,
};

enum batch_format {
    BATCH_DOCUMENT, /* {"defaults": ..., "items": [...]} */
    BATCH_LINES, /* an item a line, after an optional {"defaults": ...}; or one line with a sweep */
};

/* The caller sets the first three, and releases the defaults and the sweep. */
struct batch_parser {
    FILE *file;
    enum batch_format form;
    size_t most_items;
    json_t *defaults; /* an object */
    json_t *sweep;    /* or NULL */
    size_t defaults_size, count;
};

bool batch_parser_scan(struct batch_parser *parser, struct error *error);

/* Borrows an item as it was sent; or gets NULL, and why it is not JSON. Returning false, with the
 * error of batch_parser_walk set, ends the walk. */
typedef bool item_visitor(void *context, json_t *item, const struct error *fault);

bool batch_parser_walk(struct batch_parser *parser, item_visitor *visit, void *context,
                       struct error *error);

/* An item with the defaults filled in. The caller owns it. */
json_t *batch_item_complete(json_t *item, json_t *defaults);
/* The same from their stored texts, where NULL stands for null and for none. */
json_t *batch_item_restore(const char *item, const char *defaults);

/* Parses a request's text, which starts on `first_line` of what the client sent. */
json_t *request_text_parse(const char *text, size_t size, int first_line, struct error *error);
