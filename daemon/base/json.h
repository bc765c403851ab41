/* What the daemon and the client add to jansson. */
#pragma once

#include <jansson.h>
#include <math.h>
#include <stdint.h>

#include "base/memory.h"
#include "base/text.h"

#define AUTO_JSON __attribute__((cleanup(json_decrefp)))

/* A 64-bit value as the API spells it. */
static inline json_t *json_hex(uint64_t value)
{
    return json_sprintf("0x%llx", (unsigned long long)value);
}

/* Enough digits to give back any number as people write it. */
#define JSON_DIGITS JSON_REAL_PRECISION(15)

/* A measured figure, without digits that mean nothing. */
static inline json_t *json_figure(double value)
{
    return json_real(nearbyint(value * 1e6) / 1e6);
}

/* For text that need not be UTF-8, such as a file name. */
static inline json_t *json_printable(const char *text)
{
    AUTO_FREE char *copy = xstrdup(text);
    text_make_printable(copy);
    return json_string(copy);
}

/* A string member, or `fallback` where it is absent or of another type. */
static inline const char *json_text(const json_t *object, const char *key, const char *fallback)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : fallback;
}

static inline json_t *json_strings(char *const *strings, size_t count)
{
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, json_string(strings[i]));
    return list;
}

/* Adds an item to the list under `key`, which is made at need. */
static inline void json_append_under(json_t *object, const char *key, json_t *item)
{
    if (!json_object_get(object, key))
        json_object_set_new(object, key, json_array());
    json_array_append(json_object_get(object, key), item);
}

/* Why a text did not parse. For bytes in another encoding, jansson says only "unable to decode". */
static inline const char *json_fault_text(const json_error_t *fault)
{
    return json_error_code(fault) == json_error_invalid_utf8
               ? "it is not UTF-8 text; save it as that"
               : fault->text;
}
