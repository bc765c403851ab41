#include "request/sweep.h"

#include "request/parameters.h"

static const char INVALID[] = "invalid_field";

static bool check_values(const char *name, const json_t *values, struct error *error)
{
    bool are_whole = json_array_size(values) > 0;
    for (size_t i = 0; are_whole && i < json_array_size(values); i++)
        are_whole = parameters_read_value(json_array_get(values, i), &(int64_t){0});
    return are_whole ||
           error_set(error, INVALID, "sweep: \"%.100s\" must be a list of whole numbers", name);
}

bool sweep_count(json_t *sweep, size_t most, size_t *count, struct error *error)
{
    if (!json_object_size(sweep))
        return error_set(error, INVALID, "sweep must be such as {\"n\": [16, 32]}");
    const char *name;
    json_t *values;
    *count = 1;
    json_object_foreach (sweep, name, values) {
        if (!check_values(name, values, error))
            return false;
        if (json_array_size(values) > most / *count)
            return error_set(
                error, "too_large",
                "the sweep has too many combinations; a batch may have up to %zu items", most);
        *count *= json_array_size(values);
    }
    return true;
}

json_t *sweep_item(json_t *sweep, const json_t *defaults, size_t index)
{
    json_t *fixed = json_object_get(defaults, "parameters"), *values;
    if (fixed && !json_is_object(fixed) && !json_is_null(fixed))
        return json_object(); /* the defaults are then refused, with the reason */
    json_t *parameters = json_object();
    const char *name;
    size_t period = 1;
    json_object_foreach (sweep, name, values) {
        period *= json_array_size(values);
    }
    json_object_foreach (sweep, name, values) {
        period /= json_array_size(values);
        json_object_set(parameters, name,
                        json_array_get(values, index / period % json_array_size(values)));
    }
    json_object_update_missing(parameters, fixed);
    return json_pack("{so}", "parameters", parameters);
}
