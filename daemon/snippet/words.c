#include "snippet/words.h"

#include <strings.h>

/* Of a part of one of MSVC's names, such as <lambda_1> or <begin>; or 0. */
static int bracketed_length(const char *at)
{
    int length = 1;
    while (*at == '<' &&
           (isalnum((unsigned char)at[length]) || at[length] == '_' || at[length] == '-'))
        length++;
    return length > 1 && at[length] == '>' ? length + 1 : 0;
}

int name_length(const char *at)
{
    const char *end = at;
    while (isalnum((unsigned char)*end) || (*end && strchr("_.$@?", *end)) || bracketed_length(end))
        end += bracketed_length(end) ?: 1;
    return (int)(end - at);
}

bool name_is(const char *at, const char *list)
{
    size_t length = name_length(at);
    for (size_t size; length && (size = strcspn(list, " ")); list += size + (list[size] == ' ')) {
        bool is_prefix = list[size - 1] == '*';
        if ((is_prefix || size == length) && strncasecmp(at, list, size - is_prefix) == 0)
            return true;
    }
    return false;
}

const char *past_quoted(const char *at)
{
    const char *end = at + 1 + strcspn(at + 1, (char[]){*at, '\n', '\0'});
    return end + (*end == *at);
}

const char *find_name(const char *at, const char *list)
{
    while (*at != '\n' && !name_is(at, list))
        at = *at == '"' || *at == '\'' ? past_quoted(at) : at + (name_length(at) ?: 1);
    return *at == '\n' ? NULL : at;
}

int length_without_blanks(const char *start, const char *end)
{
    while (end > start && isblank((unsigned char)end[-1]))
        end--;
    return (int)(end - start);
}
