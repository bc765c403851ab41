#include "store/stored_json.h"

#include <string.h>
#include <sys/param.h>

/* SQLite notices a page that breaks its structure, but not the last page of a long value. Compact
 * JSON holds no control character, and UTF-8 none of the highest bytes. */
static bool is_text(const unsigned char *bytes, size_t size)
{
    bool stray = false;
    for (size_t i = 0; i < size; i++)
        stray |= (bytes[i] < ' ') | (bytes[i] > 0xf4);
    return !stray;
}

bool stored_json_scan(struct store *store, struct stored_json *json, struct buffer *copy)
{
    unsigned char piece[SHORT_JSON_BYTES];
    json->size = store_open_cell(store, json->cell);
    bool is_object = false;
    for (size_t at = 0, size; at < json->size; at += size) {
        size = MIN(sizeof piece, json->size - at);
        if (!store_read_cell(store, at, size, piece))
            return false;
        is_object |= at == 0 && piece[0] == '{';
        bool is_cut = is_object && at + size == json->size && piece[size - 1] != '}';
        if (is_cut || !is_text(piece, size))
            return store_fail_as_damaged(store, "a stored text was overwritten");
    }
    if (json->size > sizeof piece)
        return false;
    buffer_append(copy, piece, json->size);
    return true;
}

void stored_json_read(struct store *store, const struct stored_json *json, size_t offset,
                      size_t size, struct buffer *text)
{
    store_open_cell(store, json->cell);
    store_read_cell(store, offset, size, buffer_extend(text, size));
}
