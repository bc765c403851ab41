#include "llvm/opcodes.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"

const json_t *opcodes_fetch(struct client *client)
{
    static json_t *known;
    if (known)
        return known;
    AUTO_JSON json_t *answer = client_get(client, "/v1/instructions?llvm=true&all=true");
    known = answer ? json_object() : NULL;
    size_t i;
    json_t *form;
    json_array_foreach (json_object_get(answer, "instructions"), i, form) {
        if (json_is_object(json_object_get(form, "llvm")))
            json_object_set(known, json_text(form, "name", ""), form);
    }
    return known;
}

json_t *opcodes_find(const json_t *known, const char *form)
{
    return json_object_get(json_object_get(known, form), "llvm");
}

static const char *opcode_of(const json_t *form)
{
    return json_text(json_object_get(form, "llvm"), "opcode", "");
}

/* LLVM has twins of some opcodes: for the other encoding, and for an intrinsic's register class.
 * Its disassembler gives only one of them. The caller frees the result. */
static char *without_twin_marks(const char *opcode)
{
    static const char *const marks[] = {"_REV", "_Int"};
    char *plain = xstrdup(opcode);
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        char *mark = strcasestr(plain, marks[i]);
        const char *rest = mark ? mark + strlen(marks[i]) : NULL;
        if (mark)
            memmove(mark, rest, strlen(rest) + 1);
    }
    return plain;
}

static int compare_twins(const char *a, const char *b)
{
    AUTO_FREE char *first = without_twin_marks(a), *second = without_twin_marks(b);
    return strcasecmp(first, second);
}

static size_t name_length(const json_t *form)
{
    return strlen(json_text(form, "name", ""));
}

static json_t *find_forms(const json_t *known, const char *opcode,
                          int (*compare)(const char *, const char *))
{
    json_t *found = json_array(), *form;
    const char *name;
    json_object_foreach ((json_t *)known, name, form) {
        if (compare(opcode_of(form), opcode) == 0) {
            bool is_plainest = name_length(form) < name_length(json_array_get(found, 0));
            json_array_insert(found, is_plainest ? 0 : json_array_size(found), form);
        }
    }
    return found;
}

static enum exit_status refuse_opcode(const json_t *known, const char *opcode)
{
    struct suggestion suggestion = {.word = opcode};
    const char *name;
    json_t *form;
    json_object_foreach ((json_t *)known, name, form) {
        suggestion_offer(&suggestion, opcode_of(form));
    }
    AUTO_FREE char *offer =
        suggestion.best ? xasprintf("did you mean %s? ", suggestion.best) : NULL;
    return usage_error("no form that uopd knows has the LLVM opcode \"%s\"; %s'uop "
                       "instructions --llvm' lists them",
                       opcode, offer ? offer : "");
}

enum exit_status opcodes_select(struct client *client, const json_t *names, json_t **groups)
{
    if (!json_array_size(names))
        return usage_error("--opcode-name takes LLVM's names, such as IMUL64rr,ADD32rm");
    const json_t *known = opcodes_fetch(client);
    if (!known)
        return EXIT_NO_DAEMON;
    AUTO_JSON json_t *chosen = json_array();
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *opcode = json_string_value(json_array_get(names, i));
        AUTO_JSON json_t *exact = find_forms(known, opcode, strcmp);
        AUTO_JSON json_t *near =
            json_array_size(exact) ? NULL : find_forms(known, opcode, compare_twins);
        if (near && !json_array_size(near))
            return refuse_opcode(known, opcode);
        if (near)
            log_info("%s is taken as %s", opcode, opcode_of(json_array_get(near, 0)));
        json_array_append(chosen, near ? near : exact);
    }
    *groups = TAKE(chosen);
    return EXIT_DONE;
}
