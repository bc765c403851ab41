#include "util/words.h"

#include <ctype.h>
#include <string.h>

#include "base/json.h"
#include "base/memory.h"

char *to_lower(char *text)
{
    for (char *at = text; *at; at++)
        *at = isascii(*at) ? (char)tolower(*at) : *at;
    return text;
}

char *replace_all(char *text, char from, char to)
{
    for (char *at = text; (at = strchr(at, from)); at++)
        *at = to;
    return text;
}

bool is_word(const char *text, const char *marks)
{
    for (const char *at = text; *at; at++)
        if (!(isascii(*at) && isalnum(*at)) && !strchr(marks, *at))
            return false;
    return *text;
}

bool is_in_list(const char *text, const char *const *list)
{
    while (*list && strcmp(text, *list) != 0)
        list++;
    return *list;
}

bool is_utf8(const char *text)
{
    AUTO_JSON json_t *string = json_string(text);
    return string;
}
