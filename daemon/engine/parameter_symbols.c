#include "engine/parameter_symbols.h"

#include "engine/source_object.h"

static void warn_of_unused(const struct request *request, const struct source_text *text,
                           const struct source_text *setup, struct notes *warnings)
{
    for (size_t i = 0; i < request->parameter_count; i++) {
        const struct parameter *parameter = &request->parameters[i];
        bool is_macro =
            request->kind == REQUEST_SOURCE && source_mentions(&request->source, parameter->name);
        if (!parameter->is_in_call && !is_macro && !parameter_is_used_in(parameter, text) &&
            !parameter_is_used_in(parameter, setup))
            notes_add(warnings, "unused_parameter",
                      "the code does not use the parameter \"%s\", so its value does not change "
                      "what runs",
                      parameter->name);
    }
}

bool parameter_symbols_define(const struct request *request, const struct source_text *text,
                              const struct source_text *setup, struct buffer *definitions,
                              struct notes *warnings, struct error *error)
{
    for (size_t i = 0; (text->text || setup->text) && i < request->parameter_count; i++)
        if (!parameter_define(&request->parameters[i], text, definitions, error))
            return false;
    warn_of_unused(request, text, setup, warnings);
    return true;
}

void parameter_symbols_check_call(const struct request *request, struct notes *warnings)
{
    warn_of_unused(request, &(struct source_text){0}, &(struct source_text){0}, warnings);
}
