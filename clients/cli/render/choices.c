#include "render/choices.h"

#include <string.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "util/print.h"

enum {
    SHORT_LIST = 12
};

char *name_choice(const json_t *choice)
{
    const char *name = json_text(choice, "name", ""), *function = json_text(choice, "function", "");
    return xasprintf("%s%s%s%s", name, *name && *function ? " " : "", *function ? "in " : "",
                     function);
}

char *describe_choice(const json_t *choice)
{
    AUTO_BUFFER struct buffer text = {0};
    AUTO_FREE char *name = name_choice(choice);
    const char *joint = *json_text(choice, "name", "") ? ", " : *name ? " " : "";
    if (strcmp(json_text(choice, "kind", ""), "function") == 0)
        buffer_printf(&text, "function %s", json_text(choice, "function", "without a name"));
    else
        buffer_printf(&text, "%s %d%s%s", json_text(choice, "kind", ""),
                      (int)number_in(choice, "number"), joint, name);
    buffer_printf(&text, ": %d instruction%s", (int)number_in(choice, "instructions"),
                  number_in(choice, "instructions") == 1 ? "" : "s");
    if (number_in(choice, "first_line"))
        buffer_printf(&text, ", lines %d to %d", (int)number_in(choice, "first_line"),
                      (int)number_in(choice, "last_line"));
    if (number_in(choice, "depth") > 1)
        buffer_printf(&text, ", depth %d", (int)number_in(choice, "depth"));
    return TAKE(text.data);
}

static void print_choice(FILE *file, const json_t *choice)
{
    AUTO_FREE char *described = describe_choice(choice);
    print_line_to(file, "  %s%s", described,
                  json_is_true(json_object_get(choice, "main")) ? " (main)" : "");
}

void print_choices(FILE *file, const json_t *choices)
{
    for (size_t i = 0; i < json_array_size(choices); i++)
        print_choice(file, json_array_get(choices, i));
}

static json_t *choices_of_error(const json_t *job, const char *code)
{
    const json_t *error = json_object_get(job, "error");
    return strcmp(json_text(error, "code", ""), code) == 0 ? json_object_get(error, "choices")
                                                           : NULL;
}

json_t *loops_offered(const json_t *job)
{
    return choices_of_error(job, "choose_loop");
}

json_t *choices_to_go_through(const json_t *job, bool all_loops)
{
    return all_loops && loops_offered(job) ? loops_offered(job)
                                           : choices_of_error(job, "choose_region");
}

bool choose_main_loop(json_t *request, const json_t *job)
{
    const char *side = json_text(json_object_get(job, "error"), "side", "");
    json_t *own = *side ? json_object_get(request, side) : request;
    return loops_offered(job) && !json_object_get(own, "region") &&
           json_object_set_new(own, "region", json_string("main")) == 0;
}

void print_other_loops(FILE *file, const char *input_name, const json_t *loops, const json_t *taken)
{
    size_t count = json_array_size(loops), others = 0, i;
    print_line_to(file, "%s has %zu loops, and the likely main one was taken. --loop takes %s:",
                  input_name, count, taken ? "another" : "any");
    json_t *loop;
    json_array_foreach (loops, i, loop) {
        if (number_in(loop, "number") != number_in(taken, "number") && others++ < SHORT_LIST)
            print_choice(file, loop);
    }
    if (others > SHORT_LIST)
        fprintf(file, "  and %zu more ('uop measure --loop all' shows each)\n",
                others - SHORT_LIST);
}
