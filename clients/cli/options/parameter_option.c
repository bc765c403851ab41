#include "options/parameter_option.h"

#include <ctype.h>
#include <string.h>

#include "util/words.h"

/* Such as -8, 0x40, 4K or 1MiB. */
static bool read_number(const char *given, int64_t *number)
{
    static const char units[] = "kmg";
    AUTO_FREE char *copy = xstrdup(given);
    char *text = text_trim(copy), *unit = text + strcspn(text, "kKmMgG");
    int shift = *unit ? 10 * (int)(strchr(units, tolower(*unit)) - units + 1) : 0;
    bool has_unit = !*unit || is_one_of(to_lower(unit + 1), "", "b", "ib");
    bool is_negative = *text == '-';
    uint64_t size;
    *unit = '\0';
    if (!has_unit || !text_to_number(text + is_negative, &size) ||
        size > (uint64_t)INT64_MAX >> shift)
        return refuse("--set takes whole numbers of up to 63 bits, as in n=4K, n=16..1M, k=0..16+1 "
                      "or n=1,5,9; not \"%s\"",
                      given);
    *number = (is_negative ? -1 : 1) * (int64_t)(size << shift);
    return true;
}

static bool refuse_size(void)
{
    return refuse("a sweep may have up to %d points; take larger steps", MAX_SWEEP_POINTS);
}

/* A step of 0 doubles. */
static bool add_steps(json_t *values, int64_t value, int64_t last, int64_t step)
{
    do {
        if (json_array_size(values) == MAX_SWEEP_POINTS)
            return refuse_size();
        json_array_append_new(values, json_integer(value));
    } while (!__builtin_add_overflow(value, step ? step : value, &value) && value <= last);
    return true;
}

/* NUMBER, FIRST..LAST or FIRST..LAST+STEP */
static bool add_values(json_t *values, char *text)
{
    int64_t first, last, step = 0;
    char *dots = strstr(text, "..");
    if (!dots)
        return read_number(text, &first) && add_steps(values, first, first, 1);
    *dots = '\0';
    char *stride = dots + 2, *end = strsep(&stride, "+");
    if (!read_number(text, &first) || !read_number(end, &last) ||
        (stride && !read_number(stride, &step)))
        return false;
    if (last < first || (stride && step <= 0))
        return refuse("a range of --set must rise, as in 16..1M or 0..16+1");
    if (!stride && first <= 0)
        return refuse("%s..%s would double from %s; start at 1, or give a step, as in %s..%s+1",
                      text, end, text, text, end);
    return add_steps(values, first, last, step);
}

size_t sweep_size(json_t *sweep)
{
    size_t size = 1;
    const char *name;
    json_t *values;
    json_object_foreach (sweep, name, values) {
        size *= json_array_size(values);
    }
    return size;
}

static bool store(struct request_options *request, const char *name, json_t *values, bool is_swept)
{
    if (is_swept && !request->sweep)
        request->sweep = json_object();
    if (!is_swept && !json_object_get(request->fields, "parameters"))
        json_object_set_new(request->fields, "parameters", json_object());
    json_t *holder = is_swept ? request->sweep : json_object_get(request->fields, "parameters");
    if (json_object_set(holder, name, is_swept ? values : json_array_get(values, 0)) < 0)
        return refuse("--set takes UTF-8 text");
    return sweep_size(request->sweep) <= MAX_SWEEP_POINTS || refuse_size();
}

bool add_parameter(const struct given_option *option)
{
    struct request_options *request = option->target;
    char *rest = option->value;
    const char *name = text_trim(strsep(&rest, "="));
    if (!rest || !*name)
        return refuse("--set takes NAME=VALUE, such as n=4096 or n=16..1M");
    if (strchr(rest, '='))
        return refuse("give --set once for each parameter, as in: --set n=64 --set k=2");
    if (json_object_get(request->sweep, name) ||
        json_object_get(json_object_get(request->fields, "parameters"), name))
        return refuse("--set names %s twice; list its values, as in %s=1,5,9", name, name);
    bool is_swept = strchr(rest, ',') || strstr(rest, "..");
    AUTO_JSON json_t *values = json_array();
    while (rest)
        if (!add_values(values, strsep(&rest, ",")))
            return false;
    return store(request, name, values, is_swept);
}
