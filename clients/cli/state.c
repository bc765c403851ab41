#include "state.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"

static json_t *read_value(char *text)
{
    const char *type = strsep(&text, ":");
    if (!text)
        return json_string(type);
    json_t *lanes = json_array();
    for (char *lane; (lane = strsep(&text, ","));)
        json_array_append_new(lanes, json_string(text_trim(lane)));
    return json_pack("{so}", type, lanes);
}

bool state_add_register(json_t *fields, char *text)
{
    const char *name = text_trim(strsep(&text, "="));
    if (!json_object_get(fields, "registers"))
        json_object_set_new(fields, "registers", json_object());
    return text && json_object_set_new(json_object_get(fields, "registers"), name,
                                       read_value(text_trim(text))) == 0;
}

/* 256K, 256KB and 256KiB are all 262,144. */
static bool read_size(char *text, uint64_t *size)
{
    static const char units[] = "kmg";
    char *suffix = text + strcspn(text, "kKmMgG");
    int shift = *suffix ? 10 * (int)(strchr(units, tolower(*suffix)) - units + 1) : 0;
    if (*suffix && suffix[1] && strcasecmp(suffix + 1, "b") != 0 &&
        strcasecmp(suffix + 1, "ib") != 0)
        return false;
    *suffix = '\0';
    if (!text_to_number(text_trim(text), size) || *size > UINT32_MAX)
        return false;
    *size <<= shift;
    return true;
}

/* Cuts ":seed=N" from the end of the text, and gives N or NULL. */
static json_t *cut_seed(char *text)
{
    static const char prefix[] = ":seed=";
    char *suffix = strrchr(text, ':');
    if (!suffix || !text_starts_with(suffix, prefix))
        return NULL;
    *suffix = '\0';
    return json_string(suffix + strlen(prefix));
}

bool state_add_memory(json_t *fields, char *text)
{
    AUTO_JSON json_t *seed = cut_seed(text);
    const char *address = strsep(&text, ":");
    char *size_text = strsep(&text, ":");
    uint64_t size;
    if (!size_text || !read_size(size_text, &size))
        return false;
    AUTO_JSON json_t *region =
        json_pack("{ss sI so* sO*}", "address", address, "size", (json_int_t)size, "fill",
                  text ? read_value(text) : NULL, "seed", seed);
    if (region)
        json_append_under(fields, "memory", region);
    return region;
}
