/* uop instructions */
#include "cmd/commands.h"
#include "table/forms.h"
#include "util/print.h"
#include "llvm/opcodes.h"

static bool name_opcodes(struct client *client, const json_t *forms)
{
    const json_t *known = opcodes_fetch(client);
    size_t i;
    json_t *form;
    json_array_foreach (forms, i, form) {
        json_t *named = opcodes_find(known, json_text(form, "name", ""));
        json_object_set(form, "llvm", named ? named : json_null());
    }
    return known;
}

enum exit_status command_instructions(struct client *client, char **operands)
{
    AUTO_JSON json_t *forms = NULL;
    enum exit_status status = forms_select(client, operands, &forms);
    if (status != EXIT_DONE)
        return status;
    if (client->arguments->llvm && !name_opcodes(client, forms))
        return EXIT_NO_DAEMON;
    AUTO_JSON json_t *document = json_pack("{sO}", "instructions", forms);
    if (client->arguments->json)
        print_json(document);
    else
        forms_print(forms);
    return EXIT_DONE;
}
