#include "http/instruction_routes.h"

#include <string.h>

#include "base/memory.h"
#include "forms/form_search.h"
#include "predict/opcodes.h"

static bool read_flag(struct context *context, const char *name, bool *is_set)
{
    const char *word = context_parameter(context, name);
    *is_set = word && strcmp(word, "true") == 0;
    return !word || *is_set || strcmp(word, "false") == 0 ||
           error_set(&context->error, "invalid_parameter", "%s must be true or false", name);
}

static json_t *form_view(const struct form_facts *form, const json_t *opcodes)
{
    json_t *view = json_pack("{ss ss ss ss?}", "name", form->name, "mnemonic", form->mnemonic,
                             "extension", form->extension, "skipped", form->skipped);
    json_t *named = json_object_get(opcodes, form->name);
    if (opcodes)
        json_object_set(view, "llvm", named ? named : json_null());
    return view;
}

struct reply get_instructions(struct context *context)
{
    if (arch_forms_obstacle()) {
        error_set(&context->error, "unsupported_architecture", "%s", arch_forms_obstacle());
        return routes_refuse(&context->error);
    }
    AUTO_JSON json_t *opcodes = NULL;
    bool wants_opcodes, wants_all;
    if (!read_flag(context, "llvm", &wants_opcodes) || !read_flag(context, "all", &wants_all) ||
        (wants_opcodes && !(opcodes = opcodes_by_form(&context->error))))
        return routes_refuse(&context->error);
    size_t count;
    AUTO_FREE const struct form_facts **forms = form_search(
        context_parameter(context, "q"), wants_all ? FORMS_OF_ANY_CPU : FORMS_OF_HOST, &count);
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, form_view(forms[i], opcodes));
    return reply_ok(json_pack("{so}", "instructions", list));
}
