#include "options/state_options.h"

#include <ctype.h>
#include <string.h>

#include "base/log.h"
#include "base/text.h"

enum {
    WORD_DIGITS = 16
};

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

/* What is plainly decimal goes as a number. The daemon judges digits that may be bytes in hex. */
static json_t *read_fill(char *text)
{
    uint64_t number;
    if (*text != '0' && strlen(text) < WORD_DIGITS && text_to_number(text, &number))
        return json_integer((json_int_t)number);
    return read_value(text);
}

static bool refuse_memory(void)
{
    log_error(
        "--memory takes ADDRESS:SIZE[:FILL], such as 0x20000:4K:f32:1.5 or 0x20000::@data.bin");
    return false;
}

/* It takes the fill and the seed over; either may be NULL. */
static bool add_region(json_t *fields, const char *address, uint64_t size, json_t *fill,
                       json_t *seed)
{
    AUTO_JSON json_t *region = json_pack("{ss sI so* so*}", "address", address, "size",
                                         (json_int_t)size, "fill", fill, "seed", seed);
    if (region)
        json_append_under(fields, "memory", region);
    return region || refuse_memory();
}

bool state_add_memory(json_t *fields, struct uploads *uploads, char *text)
{
    const char *address = strsep(&text, ":");
    char *size_text = strsep(&text, ":");
    bool is_file = text && *text == '@', takes_files_size = is_file && !*size_text;
    uint64_t size = 0;
    if (!size_text || (!takes_files_size && !read_size(size_text, &size)))
        return refuse_memory();
    if (is_file) {
        const struct upload *file = uploads_add(uploads, text + 1, size);
        return file && add_region(fields, address, takes_files_size ? file->size : size,
                                  json_pack("{ss}", "file", file->hash), NULL);
    }
    AUTO_JSON json_t *seed = text ? cut_seed(text) : NULL;
    json_t *fill = text ? read_fill(text) : NULL;
    return text && !fill ? refuse_memory()
                         : add_region(fields, address, size, fill, json_incref(seed));
}

bool state_add_chain(json_t *fields, char *text)
{
    uint64_t size;
    return read_size(text, &size) &&
           add_region(fields, "0x100000000", size, json_string("chain"), NULL);
}
