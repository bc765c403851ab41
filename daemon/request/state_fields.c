#include "request/state_fields.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"

enum {
    /* Fewer decimal digits than four bytes have in hex are a number. */
    AMBIGUOUS_DIGITS = 8
};

static const char INVALID[] = "invalid_field";

struct lane_type {
    const char *name;
    unsigned size;
    bool is_float;
};

static const struct lane_type *find_lane_type(const char *name)
{
    static const struct lane_type types[] = {
        {"i8", 1, false},  {"u8", 1, false},  {"i16", 2, false}, {"u16", 2, false},
        {"i32", 4, false}, {"u32", 4, false}, {"i64", 8, false}, {"u64", 8, false},
        {"f32", 4, true},  {"f64", 8, true}};
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (strcmp(name, types[i].name) == 0)
            return &types[i];
    return NULL;
}

unsigned state_fields_lane_bytes(const char *type)
{
    const struct lane_type *found = find_lane_type(type);
    return found ? found->size : 0;
}

/* A number or a string, signed or not, that fits `size` bytes. */
static bool read_integer(const json_t *value, unsigned size, uint64_t *bits)
{
    const char *text = json_string_value(value);
    double real = json_real_value(value);
    int64_t whole = json_integer_value(value);
    if (json_is_real(value) && real == trunc(real) && fabs(real) < 0x1p53)
        whole = (int64_t)real;
    else if (!text && !json_is_integer(value))
        return false;
    bool negative = text ? *text == '-' : whole < 0;
    uint64_t magnitude = negative ? -(uint64_t)whole : (uint64_t)whole;
    if (text && !text_to_number(text + negative, &magnitude))
        return false;
    uint64_t highest = UINT64_MAX >> (64 - 8 * size);
    *bits = negative ? -magnitude : magnitude;
    return magnitude <= (negative ? highest / 2 + 1 : highest);
}

/* JSON has no way to write "inf" or "nan" but as a string. */
static bool append_float(const json_t *value, unsigned size, struct buffer *bytes)
{
    const char *text = json_string_value(value);
    char *end = NULL;
    double wide = text ? strtod(text, &end) : json_number_value(value);
    float narrow = (float)wide;
    buffer_append(bytes, size == sizeof narrow ? (void *)&narrow : (void *)&wide, size);
    return (text ? end > text && !*end : json_is_number(value)) &&
           (size == sizeof wide || isinf(narrow) == isinf(wide));
}

static bool append_lane(const json_t *value, const struct lane_type *type, struct buffer *bytes)
{
    uint64_t bits = 0;
    if (type->is_float)
        return append_float(value, type->size, bytes);
    bool fits = read_integer(value, type->size, &bits);
    buffer_append(bytes, &bits, type->size);
    return fits;
}

/* Reads {"TYPE": value} or {"TYPE": [value, ...]}. */
static bool read_lanes(json_t *typed, const char *program, struct buffer *bytes,
                       struct error *error)
{
    void *only = json_object_size(typed) == 1 ? json_object_iter(typed) : NULL;
    const struct lane_type *type = only ? find_lane_type(json_object_iter_key(only)) : NULL;
    if (!type)
        return error_set(error, INVALID,
                         "%s takes one lane type, as in {\"f32\": 1.5}: f32, f64, or i8 or u8 to "
                         "i64 or u64",
                         program);
    const json_t *lanes = json_object_iter_value(only);
    size_t count = json_is_array(lanes) ? json_array_size(lanes) : 1;
    if (count == 0)
        return error_set(error, INVALID, "%s takes at least one lane", program);
    for (size_t i = 0; i < count; i++)
        if (!append_lane(json_is_array(lanes) ? json_array_get(lanes, i) : lanes, type, bytes))
            return error_set(error, INVALID, "%s: lane %zu is not a value of type %s", program, i,
                             type->name);
    return true;
}

static bool is_hex(const json_t *value)
{
    return json_is_string(value) && strncasecmp(json_string_value(value), "0x", 2) == 0;
}

static bool is_hex_bytes(const char *text)
{
    size_t digits = strspn(text, "0123456789abcdefABCDEF");
    return digits && digits % 2 == 0 && !text[digits];
}

/* Nobody pads a decimal number so far; Python's bytes.hex() writes this. */
static bool is_padded(const json_t *value)
{
    const char *text = json_string_value(value);
    return text && *text == '0' && strlen(text) >= AMBIGUOUS_DIGITS;
}

static bool broadcast(json_t *typed, struct register_value *value, struct error *error)
{
    AUTO_BUFFER struct buffer lanes = {0};
    if (!read_lanes(typed, value->name, &lanes, error))
        return false;
    if (lanes.size == 0 || value->size % lanes.size)
        return error_set(error, INVALID, "%zu bytes of lanes do not fill the %u bytes of %s evenly",
                         lanes.size, value->size, value->name);
    /* All of the widest register, in case the snippet uses more of it than was named. */
    for (size_t i = 0; i < sizeof value->bytes; i++)
        value->bytes[i] = lanes.data[i % lanes.size];
    return true;
}

static bool read_register(json_t *given, struct register_value *value, struct error *error)
{
    if (json_is_object(given))
        return broadcast(given, value, error);
    AUTO_BUFFER struct buffer bytes = {0};
    uint64_t bits;
    unsigned size = value->size < sizeof bits ? value->size : sizeof bits;
    if (is_hex(given))
        requested_state_read_hex(json_string_value(given), &bytes);
    else if (value->class == REGISTER_VECTOR || value->class == REGISTER_X87)
        return error_set(error, INVALID, "%s takes lanes, as in {\"f32\": 1.5}, or a hex string",
                         value->name);
    else if (!is_padded(given) && read_integer(given, size, &bits))
        buffer_append(&bytes, &bits, size);
    return (bytes.size && requested_state_fit(value, &bytes)) ||
           error_set(error, INVALID, "%s takes a whole number of up to %u bits, such as \"0x10\"",
                     value->name, 8 * value->size);
}

bool state_fields_read_registers(json_t *registers, struct requested_state *requested,
                                 struct error *error)
{
    if (!json_is_object(registers))
        return error_set(error, INVALID,
                         "registers must be an object, such as {\"rax\": \"0x10\"}");
    const char *name;
    json_t *given;
    json_object_foreach (registers, name, given) {
        struct register_value value;
        if (!requested_state_name_register(&value, name, INVALID, error) ||
            !read_register(given, &value, error))
            return false;
        requested_state_add_register(requested, &value);
    }
    return true;
}

static bool read_float_bound(const char *text, unsigned size, double *bound)
{
    char *end;
    *bound = size == sizeof(float) ? strtof(text, &end) : strtod(text, &end);
    return end > text && !*end && isfinite(*bound);
}

static bool read_float_range(const char *low, const char *high, struct random_fill *random)
{
    return read_float_bound(low, random->lane_bytes, &random->float_low) &&
           read_float_bound(high, random->lane_bytes, &random->float_high) &&
           random->float_low <= random->float_high;
}

/* As with lanes, either type of a width takes signed or unsigned numbers; but not a mix. */
static bool read_integer_range(const char *low, const char *high, struct random_fill *random)
{
    AUTO_JSON json_t *bounds = json_pack("[ss]", low, high);
    uint64_t top, signed_limit = UINT64_MAX >> (65 - 8 * random->lane_bytes);
    if (!read_integer(json_array_get(bounds, 0), random->lane_bytes, &random->low) ||
        !read_integer(json_array_get(bounds, 1), random->lane_bytes, &top))
        return false;
    random->span = top - random->low;
    bool low_is_negative = *low == '-' && random->low, top_is_negative = *high == '-' && top;
    if (low_is_negative == top_is_negative)
        return random->low <= top;
    return low_is_negative && top <= signed_limit;
}

/* Reads "random" or "LOW..HIGH". */
static bool read_random(const char *text, const struct lane_type *type, struct random_fill *random,
                        struct error *error)
{
    *random = (struct random_fill){type->size, type->is_float,
                                   .span = UINT64_MAX >> (64 - 8 * type->size), .float_high = 1};
    const char *dots = strstr(text, "..");
    if (!dots)
        return true;
    AUTO_FREE char *low = xasprintf("%.*s", (int)(dots - text), text);
    return (dots[2] != '.' &&
            (type->is_float ? read_float_range : read_integer_range)(low, dots + 2, random)) ||
           error_set(error, INVALID,
                     "fill: \"%.60s\" is not LOW..HIGH, two finite values of type %s with the "
                     "lower first",
                     text, type->name);
}

/* Reads pairs of hex digits, in the order of memory. */
static bool read_bytes(const char *text, struct buffer *bytes, struct error *error)
{
    if (!is_hex_bytes(text))
        return error_set(error, INVALID, "fill: hex takes whole bytes of two hex digits each");
    for (; *text; text += 2)
        *(uint8_t *)buffer_extend(bytes, 1) = strtoul((char[]){text[0], text[1], '\0'}, NULL, 16);
    return true;
}

/* Reads a fill that is an object. Its one value may stand in a list, as a lane may. */
static bool read_tagged_fill(json_t *fill, struct requested_region *region, struct error *error)
{
    void *only = json_object_size(fill) == 1 ? json_object_iter(fill) : NULL;
    const char *tag = only ? json_object_iter_key(only) : "";
    const json_t *value = json_object_iter_value(only);
    value = json_array_size(value) == 1 ? json_array_get(value, 0) : value;
    const char *text = json_is_string(value) ? json_string_value(value) : "";
    if (strcmp(tag, "file") == 0)
        return sha256_read(text, region->file.hash) ||
               error_set(
                   error, INVALID,
                   "fill: file takes the SHA-256 that POST /v1/files gives, in 64 hex digits");
    if (strcmp(tag, "hex") == 0)
        return read_bytes(text, &region->pattern, error);
    const struct lane_type *type = find_lane_type(tag);
    if (type && (strcmp(text, "random") == 0 || strstr(text, "..")))
        return read_random(text, type, &region->random, error);
    return read_lanes(fill, "fill", &region->pattern, error);
}

static bool refuse_ambiguous(const char *text, struct error *error)
{
    return error_set(error, INVALID,
                     "the fill %s could be bytes or a decimal number; write {\"hex\": \"%s\"} or "
                     "{\"u64\": \"%s\"}, which for uop are hex:%s and u64:%s",
                     text, text, text, text, text);
}

/* By default each word points to the region's start, as in scratch. */
bool state_fields_read_fill(json_t *fill, struct requested_region *region, struct error *error)
{
    uint64_t word = region->address;
    if (json_is_object(fill))
        return read_tagged_fill(fill, region, error);
    const char *text = json_is_string(fill) ? json_string_value(fill) : "";
    if (strcmp(text, "chain") == 0)
        return region->chain = true;
    if (strcmp(text, "random") == 0)
        return read_random(text, find_lane_type("u8"), &region->random, error);
    bool is_number = !fill || json_is_null(fill) || read_integer(fill, sizeof word, &word);
    if (is_hex_bytes(text) && (*text == '0' || !is_number))
        return read_bytes(text, &region->pattern, error);
    if (is_hex_bytes(text) && strlen(text) >= AMBIGUOUS_DIGITS)
        return refuse_ambiguous(text, error);
    if (is_hex(fill))
        requested_state_read_hex(text, &region->pattern);
    else if (is_number && !is_padded(fill))
        buffer_append(&region->pattern, &word, sizeof word);
    return region->pattern.size ||
           error_set(
               error, INVALID,
               "fill takes a number, whole bytes in hex, lanes such as {\"f32\": 1.5}, a range "
               "such as {\"u8\": \"0..15\"}, {\"file\": HASH}, \"random\" or \"chain\"");
}

/* The default is the address, so that regions differ, whatever their order. */
static bool read_seed(const json_t *seed, struct requested_region *region, struct error *error)
{
    region->random.seed = region->address;
    if (!seed || json_is_null(seed))
        return true;
    if (!region->random.lane_bytes)
        return error_set(error, INVALID, "only a region with a random fill takes a seed");
    return (read_integer(seed, 8, &region->random.seed) && region->random.seed < 1ULL << 53) ||
           error_set(error, INVALID, "seed takes a whole number from 0 to 2^53 - 1");
}

static bool read_region(json_t *given, struct requested_region *region, struct error *error)
{
    json_t *address, *size, *fill = NULL, *seed = NULL;
    json_error_t fault;
    if (json_unpack_ex(given, &fault, JSON_STRICT, "{so so s?o s?o}", "address", &address, "size",
                       &size, "fill", &fill, "seed", &seed) < 0)
        return error_set(error, INVALID, "each region of memory is {address, size, fill, seed}: %s",
                         fault.text);
    if (!read_integer(address, 8, &region->address) || !read_integer(size, 8, &region->size))
        return error_set(error, INVALID,
                         "a region's address and size are whole numbers or hex strings");
    return state_fields_read_fill(fill, region, error) && read_seed(seed, region, error);
}

bool state_fields_read_memory(json_t *regions, struct requested_state *requested,
                              struct error *error)
{
    if (!json_is_array(regions))
        return error_set(error, INVALID, "memory must be a list of {address, size, fill}");
    size_t i;
    json_t *given;
    json_array_foreach (regions, i, given) {
        struct requested_region region = {0};
        bool sound = read_region(given, &region, error) &&
                     requested_state_add_region(requested, &region, INVALID, error);
        buffer_free(&region.pattern);
        if (!sound)
            return false;
    }
    return true;
}

json_t *state_fields_region_view(const struct requested_region *region)
{
    json_t *seed = region->random.lane_bytes ? json_integer((json_int_t)region->random.seed) : NULL;
    return json_pack("{so sI so* ss*}", "address", json_hex(region->address), "size",
                     (json_int_t)region->size, "seed", seed, "file",
                     *region->file.hash ? region->file.hash : NULL);
}
