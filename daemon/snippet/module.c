#include "snippet/module.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "arch/layout.h"
#include "base/memory.h"
#include "base/text.h"
#include "snippet/dump.h"
#include "snippet/symbol_name.h"

enum {
    /* Relative operands that lead nowhere keep their low bits, in this much scratch. */
    STRAY_BYTES = 0x2000,
};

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

bool module_operand_is_stray(const struct module *module, uint32_t offset, struct reach reach)
{
    if (!reach.relative || reach.relative == RELATIVE_NEAR ||
        module_loose_end_in(module, (struct extent){offset, offset + reach.length}))
        return false;
    bool has_all_sections = !module->is_dump && module->line_count;
    return module_left_unlinked(module, offset, reach) || (uint64_t)reach.target > module->size ||
           (reach.relative == RELATIVE_PAGE && !has_all_sections);
}

uint64_t stray_address(struct reach reach)
{
    uint64_t size = reach.access_bytes, alignment = size ? size & -size : 64;
    return scratch_pointer(SCRATCH_SHARED_AREA) - STRAY_BYTES +
           ((uint64_t)reach.target % STRAY_BYTES & -alignment);
}

char *module_describe(const struct module *module, struct extent span)
{
    const struct loose_end *symbol = module_loose_end_in(module, span);
    struct instruction instruction;
    arch_decode(module_code(module, span), 0, &instruction);
    bool is_named =
        symbol && *symbol->name && !text_starts_with(symbol->name, ADDRESS_LABEL_PREFIX);
    /* A branch's target would mean nothing to the user. */
    if (!module_reach(module, span, span.start).is_indirect)
        *(strrchr(instruction.text, ' ') ?: strchr(instruction.text, '\0')) = '\0';
    instruction.text[strlen(instruction.text) - text_ends_with(instruction.text, ",")] = '\0';
    AUTO_FREE char *name = symbol_demangle(is_named ? symbol->name : instruction.text);
    text_make_printable(name);
    return xasprintf("`%.100s'", name);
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
    free(module->section_offsets);
    buffer_free(&module->object);
    *module = (struct module){0};
}
