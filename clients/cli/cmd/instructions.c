/* uop instructions */
#include "cmd/shared_options.h"
#include "table/forms.h"
#include "util/print.h"
#include "llvm/opcodes.h"

static bool shows_opcodes;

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

static enum exit_status run_instructions(struct client *client, char **operands)
{
    AUTO_JSON json_t *forms = NULL;
    enum exit_status status = forms_select(client, operands, form_options.opcode_names, &forms);
    if (status != EXIT_DONE)
        return status;
    if (shows_opcodes && !name_opcodes(client, forms))
        return EXIT_NO_DAEMON;
    AUTO_JSON json_t *document = json_pack("{sO}", "instructions", forms);
    if (output_options.json)
        print_json(document);
    else
        forms_print(forms);
    return EXIT_DONE;
}

const struct command instructions_command = {
    .name = "instructions",
    .summary = "list the instruction forms that the CPU has",
    .usage =
        "Usage: uop instructions [OPTION]... [PATTERN]...\n"
        "List the x86-64 instruction forms that the daemon's CPU has, with their extensions. A\n"
        "form that cannot be measured is listed as skipped, with the reason. A PATTERN is a\n"
        "mnemonic, a form, an extension or a glob, in upper or lower case.\n",
    .examples = "Example: uop instructions 'vpadd* ymm*' bmi2\n",
    .options =
        OPTIONS({"--llvm", "also show LLVM's opcode names", set_flag, .target = &shows_opcodes},
                OPCODE_OPTION),
    .max_operands = ANY_NUMBER,
    .run = run_instructions,
};
