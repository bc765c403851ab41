#include "snippet/choice.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "snippet/byte_marks.h"

enum {
    MAX_LOOPS = 256,
    MAX_TRACED_BYTES = 8192, /* of one loop, since loops may overlap */
};

static char *printable_copy(const char *name)
{
    char *copy = xstrndup(name, 100);
    text_make_printable(copy);
    return copy;
}

static void choice_free(struct choice *choice)
{
    free(choice->name);
    free(choice->function);
}

static struct choice *add_choice(struct choices *choices, const char *name, struct extent span)
{
    struct choice *choice = APPEND(choices->items, choices->count);
    *choice = (struct choice){printable_copy(name), .span = span};
    return choice;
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
    for (struct choice *same = choices->items; same < choices->items + choices->count; same++) {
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

/* Goes back from a loop's start for its label and, unless that says enough, its function's. */
static void name_loop(struct choice *loop, const struct module *module, struct extent section)
{
    const struct landmark *last =
        landmark_before(module->labels, module->label_count, loop->span.start);
    for (size_t i = last ? last - module->labels + 1 : 0; i-- > 0 && !loop->function;) {
        const struct landmark *label = &module->labels[i];
        if (label->offset < section.start || (*loop->name && *loop->name != '.'))
            break;
        if (label->offset == loop->span.start &&
            (!*loop->name || (label_is_for_debugger(loop->name) && *label->name == '.'))) {
            free(loop->name);
            loop->name = printable_copy(label->name);
        } else if (*label->name != '.') {
            loop->function = printable_copy(label->name);
        }
    }
}

/* A loop with several ways back is listed once, whole. */
static void add_loop(struct choices *choices, const struct module *module, struct extent section,
                     struct extent span)
{
    for (size_t i = 0; i < choices->count; i++) {
        if (choices->items[i].span.start == span.start) {
            choices->items[i].span = span;
            return;
        }
    }
    if (choices->count == MAX_LOOPS)
        return;
    struct choice *loop = add_choice(choices, "", span);
    loop->is_loop = true;
    name_loop(loop, module, section);
}

/* Returns whether the section is a function: something in it returns. */
static bool list_loops(struct choices *choices, const struct module *module, struct extent section)
{
    struct code code = module_code(module, section);
    int64_t last_return = -1;
    for (size_t offset = 0; offset < code.size;) {
        struct reach reach = arch_reach(code, offset);
        bool goes_back = (reach.flow == FLOW_CONDITIONAL || reach.flow == FLOW_JUMP) &&
                         reach.target <= (int64_t)offset;
        if (reach.flow == FLOW_RETURN)
            last_return = (int64_t)offset;
        offset += reach.length;
        if (goes_back && reach.target > last_return)
            add_loop(choices, module, section,
                     (struct extent){section.start + reach.target, section.start + offset});
    }
    return last_return >= 0;
}

/* Follows the code from its start, and returns the end of the last branch that leads back there, or
 * 0. An indirect jump may lead anywhere. */
static size_t trace_loop(struct code code)
{
    AUTO_FREE bool *seen = xcalloc(code.size, sizeof *seen);
    AUTO_FREE size_t *pending = xcalloc(code.size + 1, sizeof *pending);
    size_t end = 0;
    for (size_t count = 1; count > 0;) {
        for (size_t offset = pending[--count]; offset < code.size && !seen[offset];) {
            struct reach reach = arch_reach(code, offset);
            bool branches = reach.flow == FLOW_CONDITIONAL || reach.flow == FLOW_JUMP;
            if (reach.flow == FLOW_UNKNOWN)
                return code.size;
            seen[offset] = true;
            offset += reach.length;
            if (branches && reach.target == 0 && offset > end)
                end = offset;
            if (branches && reach.target > 0)
                pending[count++] = reach.target;
            if (reach.flow == FLOW_JUMP || reach.flow == FLOW_RETURN)
                break;
        }
    }
    return end;
}

/* Compilers also branch back from blocks that they have moved out of line. */
static void drop_false_loops(struct choices *choices, const struct module *module)
{
    size_t kept = 0;
    for (size_t i = 0; i < choices->count; i++) {
        struct choice loop = choices->items[i];
        struct code code = module_code(module, loop.span);
        if (code.size <= MAX_TRACED_BYTES)
            loop.span.end = loop.span.start + trace_loop(code);
        if (loop.span.end > loop.span.start)
            choices->items[kept++] = loop;
        else
            choice_free(&loop);
    }
    choices->count = kept;
}

/* Returns how many loops a function has, and sets `*last` if it has any. */
static size_t count_loops_of(const struct choices *choices, const char *function,
                             const struct choice **last)
{
    size_t count = 0;
    for (size_t i = 0; i < choices->count; i++) {
        if (choices->items[i].function && strcmp(choices->items[i].function, function) == 0) {
            *last = &choices->items[i];
            count++;
        }
    }
    return count;
}

static const struct choice *find_choice(const struct choices *choices, const char *wanted)
{
    for (size_t i = 0; i < choices->count; i++)
        if (*wanted && strcmp(choices->items[i].name, wanted) == 0)
            return &choices->items[i];
    const struct choice *loop;
    if (count_loops_of(choices, wanted, &loop) == 1)
        return loop;
    uint64_t number;
    bool numbered = text_to_number(wanted, &number) && number >= 1 && number <= choices->count;
    return numbered ? &choices->items[number - 1] : NULL;
}

static bool ask_to_choose(struct choices *choices, const struct module *module, bool marked,
                          const char *wanted, struct error *error)
{
    const char *code = marked ? "choose_region" : "choose_loop", *kind = marked ? "region" : "loop";
    choices->offered = true;
    if (choices->count)
        describe(choices->items, choices->count, module);
    const struct choice *loop;
    if (wanted && count_loops_of(choices, wanted, &loop))
        return error_set(error, code, "%s has several loops; name or number one in `region`",
                         loop->function);
    if (wanted)
        return error_set(error, "unknown_region", "no %s is named or numbered \"%.100s\"%s", kind,
                         wanted, choices->count ? "" : ": the code has no regions and no loops");
    return error_set(error, code, "%s %zu %ss; name or number one in `region`",
                     marked ? "the text marks" : "this is a whole function, with", choices->count,
                     kind);
}

bool choices_make(struct choices *choices, const struct module *module,
                  const struct markers *markers, const char *wanted, const struct choice **chosen,
                  struct error *error)
{
    *chosen = NULL;
    if (module->code_count == 0)
        return error_set(error, "assembly_error", "the snippet holds no instructions");
    if (!list_regions(choices, module, markers, error))
        return false;
    bool marked = choices->count > 0, is_function = module->code_count > 1;
    for (size_t i = 0; !marked && i < module->code_count; i++)
        is_function |= list_loops(choices, module, module->code[i]);
    if (!marked && (is_function || wanted))
        drop_false_loops(choices, module);
    if (wanted || ((marked || is_function) && choices->count == 1))
        *chosen = find_choice(choices, wanted ? wanted : "1");
    if (*chosen) {
        describe(&choices->items[*chosen - choices->items], 1, module);
        return true;
    }
    if (wanted || marked || (is_function && choices->count))
        return ask_to_choose(choices, module, marked, wanted, error);
    return module->code_count == 1 ||
           error_set(error, "assembly_error",
                     "there is code in several sections; keep one section, or mark a region with "
                     "LLVM-MCA-BEGIN and LLVM-MCA-END");
}

void choices_free(struct choices *choices)
{
    for (size_t i = 0; i < choices->count; i++)
        choice_free(&choices->items[i]);
    free(choices->items);
    *choices = (struct choices){0};
}
