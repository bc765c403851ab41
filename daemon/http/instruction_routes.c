#include "http/instruction_routes.h"

#include <string.h>

#include "base/memory.h"
#include "forms/form_search.h"
#include "predict/opcodes.h"

/* Leaves them NULL unless they are asked for. */
static bool read_opcodes(struct context *context, json_t **opcodes)
{
    const char *wanted = context_parameter(context, "llvm");
    if (!wanted || strcmp(wanted, "false") == 0)
        return true;
    if (strcmp(wanted, "true") != 0)
        return error_set(&context->error, "invalid_parameter", "llvm must be true or false");
    *opcodes = opcodes_by_form(&context->error);
    return *opcodes;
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
    if (!read_opcodes(context, &opcodes))
        return routes_refuse(&context->error);
    size_t count;
    AUTO_FREE const struct form_facts **forms =
        form_search(context_parameter(context, "q"), &count);
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, form_view(forms[i], opcodes));
    return reply_ok(json_pack("{so}", "instructions", list));
}
