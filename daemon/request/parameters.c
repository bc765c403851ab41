#include "request/parameters.h"

#include <ctype.h>
#include <string.h>

static const char INVALID[] = "invalid_field";

static bool is_name(const char *name)
{
    size_t length = 0;
    while (isalnum((unsigned char)name[length]) || name[length] == '_')
        length++;
    return length && length <= MAX_PARAMETER_NAME && !name[length] &&
           !isdigit((unsigned char)*name);
}

bool parameters_read_value(const json_t *value, int64_t *whole)
{
    double number = json_number_value(value);
    if (json_is_integer(value))
        *whole = json_integer_value(value);
    else if (json_is_real(value) && fabs(number) <= 0x1p53 && number == trunc(number))
        *whole = (int64_t)number;
    else
        return false;
    return true;
}

bool parameters_read(struct request *request, json_t *object, struct error *error)
{
    if (!json_is_object(object))
        return error_set(error, INVALID, "`parameters` must be such as {\"n\": 4096}");
    if (json_object_size(object) > MAX_PARAMETERS)
        return error_set(error, "too_large", "there may be up to %d parameters", MAX_PARAMETERS);
    const char *name;
    json_t *value;
    json_object_foreach (object, name, value) {
        struct parameter parameter = {.name = name};
        if (!is_name(name))
            return error_set(error, INVALID,
                             "\"%.100s\" cannot name a parameter; use up to %d letters, digits and "
                             "underscores, and no digit first",
                             name, MAX_PARAMETER_NAME);
        if (!parameters_read_value(value, &parameter.value))
            return error_set(error, INVALID, "the parameter `%s` must be a whole number", name);
        *APPEND(request->parameters, request->parameter_count) = parameter;
    }
    return true;
}

bool parameters_resolve_elements(struct request *request, struct error *error)
{
    const char *name = json_text(request->document, "elements", NULL);
    if (!name)
        return true;
    const struct parameter *parameter = parameters_find(request, name);
    if (!parameter)
        return error_set(error, INVALID,
                         "`elements` must be a positive number or a parameter's name, and no "
                         "parameter is named \"%.100s\"",
                         name);
    request->elements = (double)parameter->value;
    return (request->elements >= 1 && request->elements <= 1e9) ||
           error_set(error, INVALID, "`elements` must be from 1 to a billion, but `%s` is %lld",
                     name, (long long)parameter->value);
}

struct parameter *parameters_find(const struct request *request, const char *name)
{
    for (size_t i = 0; i < request->parameter_count; i++)
        if (strcmp(request->parameters[i].name, name) == 0)
            return &request->parameters[i];
    return NULL;
}
