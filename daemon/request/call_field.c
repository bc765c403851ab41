#include "request/call_field.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "arch/layout.h"
#include "base/text.h"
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

static bool read_real(const char *text, struct call_argument *argument)
{
    char *end;
    argument->real = strtod(text, &end);
    argument->kind = tolower((unsigned char)*end) == 'f' ? ARGUMENT_FLOAT : ARGUMENT_DOUBLE;
    bool is_whole = strpbrk(text, "xX") || strspn(text, "+-0123456789") == strlen(text);
    return end > text && !end[argument->kind == ARGUMENT_FLOAT] && !is_whole &&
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

static bool read_values(struct buffer_text parts, struct requested_region *region,
                        struct error *error)
{
    const char *type = region->is_string ? "u8" : parts.type;
    const char *values = parts.values ? parts.values : region->is_string ? "32..126" : "random";
    AUTO_JSON json_t *fill = *values == '@'                 ? json_pack("{ss}", "file", values + 1)
                             : strcmp(values, "chain") == 0 ? json_string(values)
                                                            : json_pack("{ss}", type, values);
    return state_fields_read_fill(fill, region, error);
}

/* It starts at the same offset in its cache line whatever its size, and ends within a line of its
 * guard page. */
static bool place_buffer(struct request *request, struct buffer_text parts, uint64_t guard,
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
    region->address = guard - roundup(region->size + offset, CACHE_LINE_BYTES) + offset;
    return true;
}

static bool read_buffer(struct request *request, unsigned number, struct error *error)
{
    struct call_argument *argument = &request->call->arguments[number];
    AUTO_FREE char *copy = xstrdup(argument->text);
    struct buffer_text parts;
    if (!split_buffer(copy, &parts))
        return error_set(error, INVALID, "a buffer is written as in f32[n], u8[n]=0..9 or u8[n]+1");
    if (request->requested.region_count == MAX_INTEGER_ARGUMENTS)
        return error_set(error, INVALID, "a call may have %d buffers", MAX_INTEGER_ARGUMENTS);
    struct requested_region region = {0};
    bool sound = place_buffer(request, parts, call_guard_address(number), &region, error) &&
                 read_values(parts, &region, error);
    region.random.seed = number + 1;
    sound = sound && (!region.size ||
                      requested_state_add_region(&request->requested, &region, INVALID, error));
    buffer_free(&region.pattern);
    *argument = (struct call_argument){ARGUMENT_BUFFER, argument->text, region.address,
                                       .size = region.size};
    return sound;
}

static bool read_end(struct function_call *call, unsigned number, struct error *error)
{
    const struct call_argument *before = &call->arguments[number ? number - 1 : 0];
    call->arguments[number].kind = ARGUMENT_END;
    call->arguments[number].integer = before->integer + before->size;
    return before->kind == ARGUMENT_BUFFER ||
           error_set(error, INVALID,
                     "`end` is the end of the buffer just before it, and there is none");
}

static bool read_argument(struct request *request, unsigned number, struct error *error)
{
    struct call_argument *argument = &request->call->arguments[number];
    if (strchr(argument->text, '['))
        return read_buffer(request, number, error);
    if (strcmp(argument->text, "end") == 0 && !parameters_find(request, "end"))
        return read_end(request->call, number, error);
    if (read_real(argument->text, argument))
        return true;
    argument->kind = ARGUMENT_INTEGER;
    return strcmp(argument->text, "NULL") == 0 ||
           read_whole(request, argument->text, (int64_t *)&argument->integer, error);
}

/* The function runs as it would in a program, from the state that its arguments give. */
static bool check_other_fields(const struct request *request, struct error *error)
{
    static const char *const names[] = {"asm",       "hex",    "instruction", "setup",
                                        "registers", "memory", "region",      "loop_body",
                                        "unroll",    "align",  "denormals",   "repetition"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const json_t *value = json_object_get(request->document, names[i]);
        if (value && !json_is_null(value))
            return error_set(
                error, INVALID, "`%s` does not go with `call`%s", names[i],
                strcmp(names[i], "asm") == 0 ? "; assemble it, and send the object file" : "");
    }
    return request->predict != PREDICT_ONLY ||
           error_set(error, INVALID,
                     "a call's hottest loop is found by running it, so measure it with `predict`, "
                     "or leave out `call` to predict a loop");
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
    char *rest = text_trim(open + 1);
    for (rest = *rest ? rest : NULL; rest;) {
        unsigned number = call->argument_count;
        if (number == MAX_CALL_ARGUMENTS)
            return error_set(error, INVALID, "a call may have %d arguments", MAX_CALL_ARGUMENTS);
        const char *argument = call->arguments[call->argument_count++].text =
            xstrdup(text_trim(strsep(&rest, ",")));
        if (!read_argument(request, number, error))
            return error_set(error, INVALID, "`call`, argument %u, %.80s: %s", number + 1, argument,
                             error->detail);
    }
    return true;
}
