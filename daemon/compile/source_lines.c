#include "compile/source_lines.h"

#include <elfutils/libdw.h>
#include <stdlib.h>
#include <string.h>

#include "compile/input.h"
#include "compile/symbols.h"

struct rows {
    struct landmark *items; /* libdw gives them in order of address */
    size_t count;
};

static size_t relocation_width(const struct elf *elf, uint32_t type)
{
    bool is_x86 = elf->header.e_machine == EM_X86_64;
    return type == (is_x86 ? R_X86_64_64 : R_AARCH64_ABS64)   ? 8
           : type == (is_x86 ? R_X86_64_32 : R_AARCH64_ABS32) ? 4
                                                              : 0;
}

/* libdw applies no relocations. These make each address an offset in the module. */
static void relocate_section(const struct module *module, const struct symbol_table *symbols,
                             const Elf64_Shdr *table, char *copy)
{
    const struct elf *elf = &symbols->elf;
    Elf64_Shdr target;
    if (!elf_section(elf, table->sh_info, &target) || target.sh_type != SHT_PROGBITS ||
        strcmp(elf_section_name(elf, table->sh_info), ".debug_line") != 0)
        return;
    Elf64_Rela entry;
    Elf64_Sym symbol;
    for (size_t i = 0; elf_entry(elf, table, i, &entry, sizeof entry); i++) {
        size_t width = relocation_width(elf, ELF64_R_TYPE(entry.r_info));
        if (!symbol_table_get(symbols, ELF64_R_SYM(entry.r_info), &symbol) ||
            entry.r_offset > target.sh_size || width > target.sh_size - entry.r_offset)
            continue;
        uint64_t value = symbol.st_value + (uint64_t)entry.r_addend;
        if (symbol.st_shndx < elf->header.e_shnum)
            value += module->section_offsets[symbol.st_shndx];
        memcpy(copy + target.sh_offset + entry.r_offset, &value, width);
    }
}

/* Returns false for a file with compressed sections, which could unpack to any size. */
static bool relocate_lines(const struct module *module, char *copy)
{
    struct symbol_table symbols;
    if (!symbol_table_open(&symbols, module->object.data, module->object.size))
        return false;
    Elf64_Shdr section;
    for (uint32_t i = 1; i < symbols.elf.header.e_shnum; i++) {
        if (!elf_section(&symbols.elf, i, &section) || section.sh_flags & SHF_COMPRESSED ||
            strstr(elf_section_name(&symbols.elf, i), ".zdebug"))
            return false;
        if (section.sh_type == SHT_RELA)
            relocate_section(module, &symbols, &section, copy);
    }
    return true;
}

static void add_rows(Dwarf_Lines *lines, size_t count, struct rows *rows)
{
    for (size_t i = 0; i < count; i++) {
        Dwarf_Line *row = dwarf_onesrcline(lines, i);
        const char *file = dwarf_linesrc(row, NULL, NULL);
        Dwarf_Addr address;
        int line;
        bool is_end;
        if (file && text_ends_with(file, MAIN_SOURCE_NAME) && dwarf_lineaddr(row, &address) == 0 &&
            dwarf_lineno(row, &line) == 0 && dwarf_lineendsequence(row, &is_end) == 0 && !is_end &&
            line > 0 && address <= UINT32_MAX)
            *APPEND(rows->items, rows->count) = (struct landmark){address, line, NULL, false};
    }
}

static void read_rows(const struct module *module, struct rows *rows)
{
    AUTO_BUFFER struct buffer copy = {0};
    buffer_append(&copy, module->object.data, module->object.size);
    if (!relocate_lines(module, copy.data))
        return;
    elf_version(EV_CURRENT);
    Elf *elf = elf_memory(copy.data, copy.size);
    Dwarf *dwarf = elf ? dwarf_begin_elf(elf, DWARF_C_READ, NULL) : NULL;
    Dwarf_Off next;
    Dwarf_CU *unit = NULL;
    Dwarf_Lines *lines;
    size_t count;
    if (dwarf && dwarf_next_lines(dwarf, 0, &next, &unit, NULL, NULL, &lines, &count) == 0)
        add_rows(lines, count, rows);
    dwarf_end(dwarf);
    elf_end(elf);
}

static int line_at(const struct module *module, const struct rows *rows, uint32_t offset)
{
    const struct landmark *row = landmark_before(rows->items, rows->count, offset);
    const struct landmark *label = landmark_before(module->labels, module->label_count, offset);
    return !row || (label && label->is_function && label->offset > row->offset) ? 0 : row->line;
}

/* Each instruction gets a mark, since a loop may start in the middle of a line. */
void source_lines_read(struct module *module)
{
    struct rows rows = {0};
    read_rows(module, &rows);
    module->line_count = 0;
    free(TAKE(module->lines));
    for (size_t i = 0; i < module->code_count; i++) {
        struct extent span = module->code[i];
        for (uint32_t at = span.start; at < span.end; at += module_reach(module, span, at).length)
            *APPEND(module->lines, module->line_count) =
                (struct landmark){.offset = at, .line = line_at(module, &rows, at)};
    }
    free(rows.items);
}
