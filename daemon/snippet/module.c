#include "snippet/module.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"

void module_add_code(struct module *module, const void *bytes, size_t size)
{
    /* After any zeros, so that nothing overlaps; a set-up's own are few. */
    buffer_extend(&module->bytes, module->size - module->bytes.size);
    *APPEND(module->code, module->code_count) =
        (struct extent){module->bytes.size, module->bytes.size + size};
    buffer_append(&module->bytes, bytes, size);
    module->size = module->bytes.size;
}

bool module_leads_out(const struct module *module, uint32_t offset, struct reach reach)
{
    if (module_loose_end_in(module, (struct extent){offset, offset + reach.length}) ||
        (reach.flow != FLOW_CONDITIONAL && module_left_unlinked(module, offset, reach)))
        return true;
    size_t low = 0, high = module->code_count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (module->code[middle].end < reach.target)
            low = middle + 1;
        else
            high = middle;
    }
    return low == module->code_count || reach.target < module->code[low].start;
}

bool label_is_for_debugger(const char *name)
{
    return text_starts_with(name, ".L") && isalpha((unsigned char)name[2]) &&
           !(text_starts_with(name, ".LBB") && strchr(name, '_'));
}

const struct landmark *landmark_before(const struct landmark *marks, size_t count, uint32_t offset)
{
    size_t low = 0, high = count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (marks[middle].offset <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? &marks[low - 1] : NULL;
}

int module_line_at(const struct module *module, uint32_t offset)
{
    const struct landmark *mark = landmark_before(module->lines, module->line_count, offset);
    return mark ? mark->line : 0;
}

bool module_marks_data(const struct module *module, uint32_t offset)
{
    const struct landmark *mark = landmark_before(module->contents, module->content_count, offset);
    return mark && mark->line && !module->is_dump; /* a dump's instructions are given as data */
}

const struct loose_end *module_loose_end_in(const struct module *module, struct extent span)
{
    size_t low = 0, high = module->loose_end_count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (module->loose_ends[middle].offset < span.start)
            low = middle + 1;
        else
            high = middle;
    }
    bool found = low < module->loose_end_count && module->loose_ends[low].offset < span.end;
    return found ? &module->loose_ends[low] : NULL;
}

void module_free(struct module *module)
{
    for (size_t i = 0; i < module->label_count; i++)
        free(module->labels[i].name);
    for (size_t i = 0; i < module->loose_end_count; i++)
        free(module->loose_ends[i].name);
    buffer_free(&module->bytes);
    free(module->code);
    free(module->lines);
    free(module->labels);
    free(module->contents);
    free(module->loose_ends);
    free(module->variables);
    buffer_free(&module->object);
    *module = (struct module){0};
}
