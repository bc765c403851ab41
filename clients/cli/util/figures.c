#include "util/figures.h"

#include <string.h>

bool has_text(const json_t *object, const char *key, const char *text)
{
    return strcmp(json_text(object, key, ""), text) == 0;
}

bool is_upper_bound(const json_t *figure)
{
    return json_is_true(json_object_get(figure, "upper_bound"));
}

const char *bound_words(const json_t *figure)
{
    return is_upper_bound(figure) ? "at most " : "";
}

bool is_doubtful(const json_t *figure)
{
    return !has_text(figure, "quality", "trusted") ||
           json_is_true(json_object_get(figure, "uncertain"));
}
