#include "options/field_flags.h"

#include <string.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "options/parser.h"

char *flags_in_text(const char *message)
{
    AUTO_BUFFER struct buffer text = {0};
    for (const char *at = message; *at;) {
        size_t length = *at == '`' ? strspn(at + 1, "abcdefghijklmnopqrstuvwxyz_") : 0;
        AUTO_FREE char *field = length && at[length + 1] == '`' ? xstrndup(at + 1, length) : NULL;
        const char *option = field ? option_for_field(field) : NULL;
        if (option)
            buffer_printf(&text, "--%s", option);
        else
            buffer_append(&text, at, 1);
        at += option ? length + 2 : 1;
    }
    return xstrdup(buffer_text(&text));
}

void flags_in_reply(json_t *reply)
{
    for (size_t i = 0; i < json_array_size(reply); i++)
        flags_in_reply(json_array_get(reply, i));
    const char *key;
    json_t *value;
    json_object_foreach (reply, key, value) {
        if (json_is_string(value) && (strcmp(key, "detail") == 0 || strcmp(key, "reason") == 0)) {
            AUTO_FREE char *text = flags_in_text(json_string_value(value));
            json_string_set(value, text);
        }
        flags_in_reply(value);
    }
}
