#include "request/nul_bytes.h"

#include <string.h>

#include "base/buffer.h"
#include "base/text.h"

static bool holds_nul(const json_t *string)
{
    return strlen(json_string_value(string)) < json_string_length(string);
}

static void clear_comments(json_t *string)
{
    AUTO_BUFFER struct buffer copy = {0};
    buffer_append(&copy, json_string_value(string), json_string_length(string));
    text_make_comments_plain(copy.data, copy.size);
    json_string_setn(string, copy.data, copy.size);
}

// NOLINTNEXTLINE(misc-no-recursion): jansson limits a document's depth
bool nul_bytes_clear(json_t *document)
{
    const char *name;
    json_t *value;
    json_object_foreach (document, name, value) {
        bool is_assembly = strcmp(name, "asm") == 0 || strcmp(name, "setup") == 0;
        if (is_assembly && json_is_string(value) && holds_nul(value))
            clear_comments(value);
        if (!nul_bytes_clear(value))
            return false;
    }
    for (size_t i = 0; i < json_array_size(document); i++)
        if (!nul_bytes_clear(json_array_get(document, i)))
            return false;
    return !json_is_string(document) || !holds_nul(document);
}
