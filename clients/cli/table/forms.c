#include "table/forms.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "net/client.h"
#include "table/table.h"
#include "util/print.h"
#include "llvm/opcodes.h"

json_t *forms_fetch(struct client *client, const char *pattern)
{
    AUTO_FREE char *path = client_path("/v1/instructions?q=", pattern, "");
    AUTO_JSON json_t *answer = client_get(client, path);
    json_t *forms = json_object_get(answer, "instructions");
    return !answer ? NULL : json_is_array(forms) ? json_incref(forms) : json_array();
}

static void add_forms(json_t *by_name, const json_t *forms)
{
    size_t i;
    json_t *form;
    json_array_foreach (forms, i, form) {
        json_object_set_new(by_name, json_text(form, "name", ""), json_copy(form));
    }
}

static int by_text(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static json_t *sort_by_name(json_t *by_name)
{
    AUTO_FREE const char **names = xcalloc(json_object_size(by_name) + 1, sizeof *names);
    size_t count = 0;
    const char *name;
    json_t *form, *forms = json_array();
    json_object_foreach (by_name, name, form) {
        names[count++] = name;
    }
    qsort(names, count, sizeof *names, by_text);
    for (size_t i = 0; i < count; i++)
        json_array_append(forms, json_object_get(by_name, names[i]));
    return forms;
}

static enum exit_status add_opcodes(struct client *client, json_t *by_name)
{
    AUTO_JSON json_t *groups = NULL;
    enum exit_status status = opcodes_select(client, &groups);
    for (size_t i = 0; i < json_array_size(groups); i++)
        add_forms(by_name, json_array_get(groups, i));
    return status;
}

enum exit_status forms_select(struct client *client, char **patterns, json_t **forms)
{
    AUTO_JSON json_t *by_name = json_object();
    bool has_opcodes = client->arguments->opcode_names;
    enum exit_status status = has_opcodes ? add_opcodes(client, by_name) : EXIT_DONE;
    if (status != EXIT_DONE)
        return status;
    for (patterns = *patterns || has_opcodes ? patterns : (char *[]){"*", NULL}; *patterns;
         patterns++) {
        AUTO_JSON json_t *found = forms_fetch(client, *patterns);
        if (!found)
            return EXIT_NO_DAEMON;
        if (!json_array_size(found))
            return usage_error("no form of this CPU matches \"%s\"; " PATTERN_ADVICE, *patterns);
        add_forms(by_name, found);
    }
    *forms = sort_by_name(by_name);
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
