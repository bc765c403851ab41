#include "snippet/choice.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/memory.h"
#include "base/text.h"
#include "snippet/byte_marks.h"
#include "snippet/loop_choices.h"

static void choice_free(struct choice *choice)
{
    free(choice->name);
    free(choice->function);
}

static void add_choice(struct choices *choices, const char *name, struct extent span)
{
    char *copy = xstrndup(name, 100);
    text_make_printable(copy);
    *APPEND(choices->items, choices->count) = (struct choice){copy, .span = span, .loop = NO_LOOP};
}

static void find_line_range(struct choice *choice, const struct module *module)
{
    choice->first_line = choice->last_line = 0;
    const struct landmark *mark =
        landmark_before(module->lines, module->line_count, choice->span.start);
    const struct landmark *end = module->lines + module->line_count;
    for (; mark && mark < end && mark->offset < choice->span.end; mark++) {
        if (mark->line && (!choice->first_line || mark->line < choice->first_line))
            choice->first_line = mark->line;
        choice->last_line = MAX(choice->last_line, mark->line);
    }
}

/* Choices may overlap, so the code is decoded once for all of them. */
static void describe(struct choice *choices, size_t count, const struct module *module)
{
    AUTO_FREE uint32_t *before = xcalloc(module->bytes.size + 1, sizeof *before);
    for (size_t i = 0; i < module->code_count; i++) {
        struct code code = module_code(module, module->code[i]);
        for (size_t offset = 0; offset < code.size; offset += arch_reach(code, offset).length)
            before[module->code[i].start + offset + 1] = 1;
    }
    for (size_t offset = 0; offset < module->bytes.size; offset++)
        before[offset + 1] += before[offset];
    for (struct choice *choice = choices; choice < choices + count; choice++) {
        choice->first_line = module_line_at(module, choice->span.start);
        choice->last_line = module_line_at(module, choice->span.end - 1);
        if (module->is_compiled)
            find_line_range(choice, module);
        if (choice->kind == CHOICE_REGION)
            choice->instruction_count = before[choice->span.end] - before[choice->span.start];
    }
}

/* What the region's lines gave, in the first section where they gave anything. */
static struct extent span_of(const struct marked_region *region, const struct module *module)
{
    struct extent span = {0};
    const struct extent *section = module->code, *last = section + module->code_count - 1;
    for (size_t i = 0; i < module->line_count; i++) {
        const struct landmark *mark = &module->lines[i];
        if (mark->line <= region->first_line || mark->line > region->last_line)
            continue;
        while (!span.end && section < last && mark->offset >= section->end)
            section++;
        uint32_t next = i + 1 < module->line_count ? mark[1].offset : section->end;
        if (mark->offset < section->start || mark->offset >= section->end || next == mark->offset)
            continue;
        span.start = span.end ? span.start : mark->offset;
        span.end = next < section->end ? next : section->end;
    }
    return span;
}

/* Code is often marked for several tools at once, and is then one region. */
static void add_region(struct choices *choices, struct extent span, bool has_byte_marks)
{
    for (size_t i = 0; i < choices->count; i++) {
        struct choice *same = &choices->items[i];
        if (has_byte_marks ? byte_marks_surround(same->span, span)
                           : same->span.start == span.start && same->span.end == span.end) {
            same->span = span;
            return;
        }
    }
    add_choice(choices, "", span);
}

static bool list_regions(struct choices *choices, const struct module *module,
                         const struct markers *markers, struct error *error)
{
    for (size_t i = 0; i < markers->count; i++) {
        struct extent span = span_of(&markers->items[i], module);
        if (!span.end)
            return error_set_at(error, "assembly_error", markers->items[i].first_line,
                                "this region holds no instructions");
        if (markers->items[i].is_osaca)
            add_region(choices, span, false);
        else
            add_choice(choices, markers->items[i].name, span);
    }
    struct marked_spans marked = {0};
    bool sound = byte_marks_find(module, ARCH_NATIVE, &marked, error);
    for (size_t i = 0; i < marked.count; i++)
        add_region(choices, marked.items[i], true);
    free(marked.items);
    return sound;
}

const struct choice *choices_add_function(struct choices *choices, const struct module *module,
                                          const struct flow_graph *graph, int entry)
{
    add_choice(choices, "", graph->blocks[entry].span);
    struct choice *function = &choices->items[choices->count - 1];
    function->kind = CHOICE_FUNCTION;
    function->function = function_name(module, graph, entry);
    function->entry = entry;
    for (size_t i = entry; i < graph->block_count; i++) {
        if (graph->blocks[i].function == entry) {
            function->span.end = graph->blocks[i].span.end;
            function->instruction_count += graph->blocks[i].instruction_count;
        }
    }
    describe(function, 1, module);
    return function;
}

static const struct choice *find_by_name_or_number(const struct choices *choices,
                                                   const char *wanted)
{
    for (size_t i = 0; i < choices->count; i++)
        if (*wanted && strcmp(choices->items[i].name, wanted) == 0)
            return &choices->items[i];
    uint64_t number;
    bool numbered = text_to_number(wanted, &number) && number >= 1 && number <= choices->count;
    return numbered ? &choices->items[number - 1] : NULL;
}

static const struct choice *find_loop(struct choices *choices, const struct choice_query *query)
{
    const struct choice *loop = find_by_name_or_number(choices, query->wanted);
    if (!loop && strcmp(query->wanted, "main") == 0)
        loop = loop_choices_main(choices, NO_BLOCK);
    int entry;
    if (loop || functions_named(query, query->wanted, &entry) != 1)
        return loop ? loop : loop_choices_at_label(choices, query, query->wanted);
    loop = loop_choices_main(choices, entry);
    return loop ? loop : choices_add_function(choices, query->module, query->graph, entry);
}

static bool ask_to_choose(struct choices *choices, const struct choice_query *query, bool marked,
                          struct error *error)
{
    const char *code = marked ? "choose_region" : "choose_loop", *kind = marked ? "region" : "loop";
    const char *wanted = query->wanted;
    choices->offered = true;
    if (choices->count)
        describe(choices->items, choices->count, query->module);
    int entry;
    if (wanted && !marked && functions_named(query, wanted, &entry))
        return error_set(error, code,
                         "several functions are named \"%.100s\"; give one's full name, or name or "
                         "number a loop, in `region`",
                         wanted);
    if (wanted)
        return error_set(error, "unknown_region", "no %s is named or numbered \"%.100s\"%s", kind,
                         wanted, choices->count ? "" : ": the code has no regions and no loops");
    return error_set(error, code, "%s %zu %ss; name or number one in `region`",
                     marked ? "the text marks" : "this is a whole function, with", choices->count,
                     kind);
}

/* For a call it is enough that one function has all the loops. */
static bool has_one_answer(const struct choices *choices, bool wants_call)
{
    for (size_t i = 1; i < choices->count; i++)
        if (!wants_call || choices->items[i].entry != choices->items[0].entry)
            return false;
    return choices->count > 0;
}

static size_t count_functions(const struct module *module)
{
    size_t count = 0;
    for (size_t i = 0; i < module->label_count; i++)
        count += module->labels[i].is_function;
    return count;
}

bool choices_make(struct choices *choices, const struct choice_query *query,
                  const struct choice **chosen, struct error *error)
{
    const struct module *module = query->module;
    *chosen = NULL;
    if (module->code_count == 0)
        return error_set(error, "assembly_error", "the snippet holds no instructions");
    if (!list_regions(choices, module, query->markers, error))
        return false;
    bool marked = choices->count > 0, is_function = flow_has_functions(query->graph, module);
    bool wants_call = query->wants_call && is_function && !marked;
    if (!marked && (is_function || query->wanted))
        loop_choices_list(choices, module, query->graph);
    if (query->wanted)
        *chosen =
            marked ? find_by_name_or_number(choices, query->wanted) : find_loop(choices, query);
    else if (has_one_answer(choices, wants_call))
        *chosen = choices->items;
    if (*chosen && (*chosen)->kind == CHOICE_LOOP && wants_call)
        *chosen = choices_add_function(choices, module, query->graph, (*chosen)->entry);
    if (*chosen) {
        describe(&choices->items[*chosen - choices->items], 1, module);
        return true;
    }
    if (query->wanted || choices->count)
        return ask_to_choose(choices, query, marked, error);
    if (module->is_compiled && count_functions(module) > 1)
        return error_set(error, "choose_loop",
                         "there are several functions and no loop; name a function in `region`, or "
                         "give `call`");
    return module->code_count == 1 ||
           error_set(error, "assembly_error",
                     "there is code in several sections; keep one section, name a function in "
                     "`region`, or mark a region with LLVM-MCA-BEGIN and LLVM-MCA-END");
}

void choices_free(struct choices *choices)
{
    for (size_t i = 0; i < choices->count; i++)
        choice_free(&choices->items[i]);
    free(choices->items);
    *choices = (struct choices){0};
}
