#include "engine/parameter_symbols.h"

bool parameter_symbols_define(const struct request *request, const struct source_text *text,
                              const struct source_text *setup, struct buffer *definitions,
                              struct notes *warnings, struct error *error)
{
    for (size_t i = 0; i < request->parameter_count; i++) {
        const struct parameter *parameter = &request->parameters[i];
        if (!parameter_define(parameter, text, definitions, error))
            return false;
        if (!parameter->is_in_call && !parameter_is_used_in(parameter, text) &&
            !parameter_is_used_in(parameter, setup))
            notes_add(warnings, "unused_parameter",
                      "the code does not use the parameter \"%s\", so its value does not change "
                      "what runs",
                      parameter->name);
    }
    return true;
}
