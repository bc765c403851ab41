#include "table/forms.h"

#include "base/memory.h"
#include "table/table.h"
#include "util/columns.h"
#include "util/print.h"
#include "llvm/opcodes.h"

json_t *forms_fetch(struct client *client, const char *pattern)
{
    AUTO_FREE char *path = client_path("/v1/instructions?q=", pattern, "");
    AUTO_JSON json_t *answer = client_get(client, path);
    json_t *forms = json_object_get(answer, "instructions");
    return !answer ? NULL : json_is_array(forms) ? json_incref(forms) : json_array();
}

static void add_forms(json_t *names, json_t *by_name, const json_t *forms)
{
    size_t i;
    json_t *form;
    json_array_foreach (forms, i, form) {
        names_add(names, json_text(form, "name", ""));
        json_object_set_new(by_name, json_text(form, "name", ""), json_copy(form));
    }
}

enum exit_status forms_select(struct client *client, char **patterns, const json_t *opcodes,
                              json_t **forms)
{
    AUTO_JSON json_t *names = json_array(), *by_name = json_object(), *groups = NULL;
    enum exit_status status = opcodes ? opcodes_select(client, opcodes, &groups) : EXIT_DONE;
    if (status != EXIT_DONE)
        return status;
    for (size_t i = 0; i < json_array_size(groups); i++)
        add_forms(names, by_name, json_array_get(groups, i));
    for (patterns = *patterns || groups ? patterns : (char *[]){"*", NULL}; *patterns; patterns++) {
        AUTO_JSON json_t *found = forms_fetch(client, *patterns);
        if (!found)
            return EXIT_NO_DAEMON;
        if (!json_array_size(found))
            return usage_error("no form of this CPU matches \"%s\"; " PATTERN_ADVICE, *patterns);
        add_forms(names, by_name, found);
    }
    *forms = json_array();
    for (size_t i = 0; i < json_array_size(names); i++)
        json_array_append(*forms, json_object_get(by_name, cell_at(names, i)));
    return EXIT_DONE;
}

void forms_print(const json_t *forms)
{
    AUTO_JSON json_t *lines = json_array();
    size_t i;
    json_t *form;
    json_array_foreach (forms, i, form) {
        const char *skipped = json_text(form, "skipped", "");
        json_t *line = add_row(lines, "%s", json_text(form, "name", ""));
        add_cell(line, "%s", json_text(form, "extension", ""));
        add_cell(line, "%s%s", *skipped ? "skipped: " : "",
                 *skipped ? skipped : json_text(json_object_get(form, "llvm"), "opcode", ""));
    }
    columns_print((struct column_layout){"l", .gap = 2}, lines);
}
