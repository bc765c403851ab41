#include "request/call_field.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "arch/layout.h"
#include "base/text.h"
#include "measure/call_plan.h"
#include "request/parameters.h"
#include "request/state_fields.h"

static const char INVALID[] = "invalid_field";

/* A number, which may end in K, M or G, or a parameter. */
static bool read_factor(struct request *request, char *text, int64_t *value, struct error *error)
{
    static const char suffixes[] = "KMG";
    text = text_trim(text);
    struct parameter *parameter = parameters_find(request, text);
    if (parameter) {
        *value = parameter->value;
        return parameter->is_in_call = true;
    }
    if (isalpha((unsigned char)*text) || *text == '_')
        return error_set(error, INVALID, "\"%.60s\" is not among the `parameters`; give it a value",
                         text);
    const char *suffix = *text ? strchr(suffixes, text[strlen(text) - 1]) : NULL;
    AUTO_FREE char *digits = xstrndup(text, strlen(text) - (suffix != NULL));
    uint64_t number;
    if (!text_to_number(digits, &number) ||
        (suffix && __builtin_mul_overflow(number, 1ULL << 10 * (suffix - suffixes + 1), &number)))
        return error_set(error, INVALID, "\"%.60s\" is not a number, a parameter or a buffer",
                         text);
    *value = (int64_t)number;
    return true;
}

/* A sum of products, such as 2*n - 1. */
static bool read_whole(struct request *request, const char *text, int64_t *sum, struct error *error)
{
    *sum = 0;
    do {
        text += strspn(text, " ");
        int64_t product = *text == '-' ? -1 : 1, factor = 0;
        text += *text == '-' || *text == '+';
        AUTO_FREE char *term = xstrndup(text, strcspn(text, "+-"));
        text += strlen(term);
        bool overflows = false;
        for (char *rest = term, *part; (part = strsep(&rest, "*"));) {
            if (!read_factor(request, part, &factor, error))
                return false;
            overflows |= __builtin_mul_overflow(product, factor, &product);
        }
        if (overflows || __builtin_add_overflow(*sum, product, sum))
            return error_set(error, INVALID, "its value does not fit 64 bits");
    } while (*text);
    return true;
}

static bool read_real(const char *text, struct call_value *value)
{
    char *end;
    value->real = strtod(text, &end);
    value->kind = tolower((unsigned char)*end) == 'f' ? VALUE_FLOAT : VALUE_DOUBLE;
    bool is_whole = strpbrk(text, "xX") || strspn(text, "+-0123456789") == strlen(text);
    return end > text && !end[value->kind == VALUE_FLOAT] && !is_whole &&
           !isalpha((unsigned char)*text);
}

/* The parts of TYPE[COUNT]=VALUES+OFFSET. The last two may be NULL, and come in either order. */
struct buffer_text {
    char *type, *count, *values, *offset;
};

static bool split_buffer(char *text, struct buffer_text *parts)
{
    char *type = strsep(&text, "["), *count = strsep(&text, "]");
    *parts = (struct buffer_text){text_trim(type), .count = count};
    if (!text)
        return false;
    text = text_trim(text);
    bool is_sound = !*text || *text == '=' || *text == '+';
    char *equals = strchr(text, '='), *plus = strrchr(text, '+');
    bool is_sign = equals && plus > equals && strchr("=.eE", plus[-1]) && equals[1] != '@';
    if (equals)
        *equals = '\0';
    if (plus && !is_sign) {
        *plus = '\0';
        parts->offset = plus + 1;
    }
    parts->values = equals ? text_trim(equals + 1) : NULL;
    return is_sound;
}

/* Works out one whole number that has a parameter, a suffix or a product. The rest stays as it is.
 */
static char *evaluate(struct request *request, const char *text)
{
    int64_t number;
    uint64_t plain;
    return !text_to_number(text, &plain) && read_whole(request, text, &number, &(struct error){0})
               ? xasprintf("%lld", (long long)number)
               : xstrdup(text);
}

static char *evaluate_range(struct request *request, const char *values)
{
    const char *dots = strstr(values, "..");
    if (!dots)
        return evaluate(request, values);
    AUTO_FREE char *first = xstrndup(values, dots - values);
    AUTO_FREE char *low = evaluate(request, first), *high = evaluate(request, dots + 2);
    return xasprintf("%s..%s", low, high);
}

static bool read_values(struct request *request, struct buffer_text parts,
                        struct requested_region *region, struct error *error)
{
    const char *type = region->is_string ? "u8" : parts.type;
    AUTO_FREE char *values = parts.values ? evaluate_range(request, parts.values)
                                          : xstrdup(region->is_string ? "32..126" : "random");
    AUTO_JSON json_t *fill = *values == '@'                 ? json_pack("{ss}", "file", values + 1)
                             : strcmp(values, "chain") == 0 ? json_string(values)
                                                            : json_pack("{ss}", type, values);
    return state_fields_read_fill(fill, region, error);
}

/* It starts at the same offset in its cache line whatever its size, and ends within a line of its
 * guard page. */
static bool place_buffer(struct request *request, struct buffer_text parts, unsigned index,
                         struct requested_region *region, struct error *error)
{
    region->is_string = strcmp(parts.type, "str") == 0;
    int64_t lane = region->is_string ? 1 : state_fields_lane_bytes(parts.type), count, offset = 0;
    if (!lane)
        return error_set(error, INVALID,
                         "a buffer's type is f32, f64, str, or i8 or u8 to i64 or u64");
    if (!read_whole(request, parts.count, &count, error) ||
        (parts.offset && !read_whole(request, parts.offset, &offset, error)))
        return false;
    if (count < 0 || count > MAX_MEMORY_BYTES / lane)
        return error_set(error, INVALID, "a buffer may have from 0 bytes to %d GiB",
                         MAX_MEMORY_BYTES >> 30);
    if (offset < 0 || offset >= CACHE_LINE_BYTES)
        return error_set(error, INVALID, "a buffer can be moved by 0 to %d bytes",
                         CACHE_LINE_BYTES - 1);
    region->size = count * lane + region->is_string;
    region->address = call_guarded_start(index, region->size, offset);
    return true;
}

static bool read_buffer(struct request *request, unsigned index, struct error *error)
{
    struct call_value *value = &request->call->values[index];
    AUTO_FREE char *copy = xstrdup(value->text);
    struct buffer_text parts;
    if (!split_buffer(copy, &parts))
        return error_set(error, INVALID, "a buffer is written as in f32[n], u8[n]=0..9 or u8[n]+1");
    if (request->requested.region_count == MAX_CALL_BUFFERS)
        return error_set(error, INVALID, "a call may have %d buffers", MAX_CALL_BUFFERS);
    struct requested_region region = {0};
    bool sound = place_buffer(request, parts, index, &region, error) &&
                 read_values(request, parts, &region, error);
    region.random.seed = index + 1;
    sound = sound && (!region.size ||
                      requested_state_add_region(&request->requested, &region, INVALID, error));
    buffer_free(&region.pattern);
    value->kind = VALUE_BUFFER;
    value->integer = region.address;
    value->size = region.size;
    return sound;
}

static bool read_end(struct function_call *call, unsigned index, struct error *error)
{
    call->values[index].kind = VALUE_END;
    return (index > 0 && call->values[index - 1].kind == VALUE_BUFFER) ||
           error_set(error, INVALID,
                     "`end` is the end of the buffer just before it, and there is none");
}

static bool read_plain_value(struct request *request, unsigned index, struct error *error)
{
    struct call_value *value = &request->call->values[index];
    if (strpbrk(value->text, "{}&"))
        return error_set(error, INVALID,
                         "%sa structure is written as in {f32[n], n}, and a pointer to one as in "
                         "&{f32[n], n}",
                         strpbrk(value->text, "{}") ? "its braces do not match; " : "");
    if (strchr(value->text, '['))
        return read_buffer(request, index, error);
    if (strcmp(value->text, "end") == 0 && !parameters_find(request, "end"))
        return read_end(request->call, index, error);
    if (read_real(value->text, value))
        return true;
    value->kind = VALUE_INTEGER;
    return strcmp(value->text, "NULL") == 0 ||
           read_whole(request, value->text, (int64_t *)&value->integer, error);
}

/* Up to the next comma that no braces enclose. */
static size_t length_of_value(const char *text)
{
    size_t length = 0;
    for (int depth = 0; text[length] && (depth > 0 || text[length] != ','); length++)
        depth += (text[length] == '{') - (text[length] == '}');
    return length;
}

// NOLINTNEXTLINE(misc-no-recursion): its depth is limited
static bool read_list(struct request *request, char *text, int parent, int depth,
                      struct error *error)
{
    struct function_call *call = request->call;
    for (bool has_more = *(text = text_trim(text)); has_more;) {
        call->argument_count += parent == NO_PARENT;
        if (call->argument_count > MAX_CALL_ARGUMENTS || call->value_count == MAX_CALL_VALUES ||
            depth > MAX_BRACE_DEPTH)
            return error_set(error, INVALID,
                             "a call may have %d arguments, and %d values in all, with braces %d "
                             "deep",
                             MAX_CALL_ARGUMENTS, MAX_CALL_VALUES, MAX_BRACE_DEPTH);
        char *end = text + length_of_value(text);
        has_more = *end && (parent == NO_PARENT || end[1]); /* C allows {1, 2,} */
        *end = '\0';
        text = text_trim(text);
        unsigned index = call->value_count;
        *APPEND(call->values, call->value_count) =
            (struct call_value){.text = xstrdup(text), call->argument_count, parent};
        char *open = *text == '&' ? text + 1 + strspn(text + 1, " ") : text;
        if (*open == '{' && text_ends_with(open, "}")) {
            call->values[index].kind = *text == '&' ? VALUE_REFERENCE : VALUE_BRACES;
            open[strlen(open) - 1] = '\0';
            if (!read_list(request, open + 1, (int)index, depth + 1, error))
                return false;
        } else if (!read_plain_value(request, index, error)) {
            return error_set(error, INVALID, "`call`, argument %u, %.80s: %s", call->argument_count,
                             text, error->detail);
        }
        text = end + 1;
    }
    return true;
}

/* The function runs as it would in a program, from the state that its arguments give. */
static bool check_other_fields(const struct request *request, struct error *error)
{
    static const char *const names[] = {"hex",    "instruction", "setup",     "registers",
                                        "memory", "region",      "loop_body", "unroll",
                                        "align",  "denormals",   "repetition"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const json_t *value = json_object_get(request->document, names[i]);
        if (value && !json_is_null(value))
            return error_set(error, INVALID, "`%s` does not go with `call`", names[i]);
    }
    return true;
}

bool call_field_read(struct request *request, const char *text, struct error *error)
{
    if (!check_other_fields(request, error))
        return false;
    struct function_call *call = request->call = xcalloc(1, sizeof *call);
    AUTO_FREE char *copy = xstrdup(text);
    char *name = text_trim(copy), *open = strrchr(name, '('), *close = strrchr(name, ')');
    if (!open || open == name || close < open || strspn(close + 1, ";") != strlen(close + 1))
        return error_set(error, INVALID, "`call` is written as in \"dot(f32[n], f32[n], n)\"");
    *open = *close = '\0';
    call->function = xstrdup(text_trim(name));
    return read_list(request, open + 1, NO_PARENT, 0, error);
}
