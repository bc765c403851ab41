/* module_link and module_relink: lays an object's sections out, and applies its relocations. */
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "arch/layout.h"
#include "base/memory.h"
#include "base/text.h"
#include "snippet/dump.h"
#include "snippet/module.h"
#include "snippet/object.h"
#include "snippet/paste.h"

enum {
    /* Outside symbols lie this far apart in scratch: in different lines and cache sets. */
    OUTSIDE_STRIDE = 0x1140,
    OUTSIDE_PLACES = 200,
    SECTION_ALIGNMENT = 64,
    PAGE = 4096,
    TABLE_ENTRIES = 256,
    MAX_LABEL_BYTES = 1024, /* mangled names are long */
};

struct placement {
    bool loaded, executable;
    uint32_t offset, size;
    uint64_t address;
};

struct linker {
    struct elf elf;
    struct module *module;
    uint64_t code_address;        /* where offset 0 lies, for code other than the set-up's */
    struct placement *placements; /* by section index */
    uint32_t table;               /* where the global offset table lies, or 0 */
    uint32_t table_count;
    uint32_t outsiders[OUTSIDE_PLACES]; /* symbol numbers, in order of first use */
    uint32_t outsider_count;
    struct error *error;
};

static bool damaged(struct error *error)
{
    return error_set(error, "assembly_error", "the assembler wrote no usable object file");
}

static bool place_section(struct linker *linker, uint32_t index, const Elf64_Shdr *section)
{
    struct module *module = linker->module;
    bool has_bytes = section->sh_type == SHT_PROGBITS;
    uint64_t limit = has_bytes ? MAX_MODULE_BYTES : MODULE_LIMIT;
    /* A gap keeps the end of one section from passing for the start of the next. */
    uint64_t alignment = section->sh_addralign > SECTION_ALIGNMENT ? PAGE : SECTION_ALIGNMENT;
    uint64_t start = module->size ? (module->size + alignment) & -alignment : 0;
    if (section->sh_size > limit || start + section->sh_size > limit)
        return error_set(linker->error, "assembly_error",
                         "the snippet is too large: its sections may hold %d bytes, and 256 MiB "
                         "with those of zeros",
                         MAX_MODULE_BYTES);
    module->size = start + section->sh_size;
    bool executable = has_bytes && section->sh_flags & SHF_EXECINSTR;
    bool is_setup = strcmp(elf_section_name(&linker->elf, index), SETUP_SECTION) == 0;
    uint64_t base = executable && !is_setup ? linker->code_address : MODULE_ADDRESS;
    linker->placements[index] =
        (struct placement){true, executable, start, section->sh_size, base + start};
    module->section_offsets[index] = start;
    if (executable && !is_setup)
        module->code_alignment = MAX(module->code_alignment, MIN(section->sh_addralign, PAGE));
    if (has_bytes) {
        buffer_extend(&module->bytes, start - module->bytes.size);
        buffer_append(&module->bytes, linker->elf.bytes + section->sh_offset, section->sh_size);
    }
    struct extent span = {start, module->size};
    if (!executable)
        module->has_data = true;
    else if (is_setup)
        module->setup = span;
    else
        *APPEND(module->code, module->code_count) = span;
    return true;
}

static bool place_sections(struct linker *linker, uint32_t type)
{
    for (uint32_t i = 1; i < linker->elf.header.e_shnum; i++) {
        Elf64_Shdr section;
        if (!elf_section(&linker->elf, i, &section))
            return damaged(linker->error);
        if (section.sh_type == type && section.sh_flags & SHF_ALLOC && section.sh_size &&
            strcmp(elf_section_name(&linker->elf, i), ".eh_frame") != 0 &&
            !place_section(linker, i, &section))
            return false;
    }
    return true;
}

static bool needs_table(const struct elf *elf)
{
    Elf64_Shdr section;
    Elf64_Rela entry;
    for (uint32_t i = 1; elf_section(elf, i, &section); i++)
        for (size_t j = 0;
             section.sh_type == SHT_RELA && elf_entry(elf, &section, j, &entry, sizeof entry); j++)
            if (arch_relocation_is_indirect(ELF64_R_TYPE(entry.r_info)))
                return true;
    return false;
}

/* Code built with -fPIC reaches even its own globals through a table of their addresses. */
static void place_table(struct linker *linker)
{
    struct module *module = linker->module;
    linker->table = (module->size + SECTION_ALIGNMENT) & -SECTION_ALIGNMENT;
    module->size = linker->table + TABLE_ENTRIES * sizeof(uint64_t);
    module->has_data = true;
    buffer_extend(&module->bytes, module->size - module->bytes.size);
}

/* The address of an entry that holds `address`, or 0 if the table is full. */
static uint64_t table_entry(struct linker *linker, uint64_t address)
{
    char *table = linker->module->bytes.data + linker->table;
    size_t i = 0;
    while (i < linker->table_count &&
           memcmp(table + i * sizeof address, &address, sizeof address) != 0)
        i++;
    if (i == TABLE_ENTRIES)
        return 0;
    linker->table_count += i == linker->table_count;
    memcpy(table + i * sizeof address, &address, sizeof address);
    return MODULE_ADDRESS + linker->table + i * sizeof address;
}

/* By order of use, since a symbol's number changes with every line and label of the text. */
static uint64_t outside_address(struct linker *linker, uint32_t number)
{
    uint32_t place = 0;
    while (place < linker->outsider_count && linker->outsiders[place] != number)
        place++;
    if (place == OUTSIDE_PLACES)
        place = number % OUTSIDE_PLACES;
    else if (place == linker->outsider_count)
        linker->outsiders[linker->outsider_count++] = number;
    return scratch_pointer(SCRATCH_SHARED_AREA) + (uint64_t)OUTSIDE_STRIDE * (1 + place);
}

static struct placement placement_of(const struct linker *linker, uint32_t index)
{
    return index < linker->elf.header.e_shnum ? linker->placements[index] : (struct placement){0};
}

static void note_misplaced(struct module *module, long line)
{
    if (line > 0 && line < (module->misplaced_line ? module->misplaced_line : INT32_MAX))
        module->misplaced_line = (int)line;
}

/* What the user calls a symbol, or NULL for one that is not the user's. MSVC's start with $L. */
static const char *label_of(const char *symbol)
{
    if (text_starts_with(symbol, HEADING_LABEL_PREFIX))
        return strchr(symbol, ' ') ? strchr(symbol, ' ') + 1 : NULL;
    bool is_own = !*symbol || (*symbol == '$' && symbol[1] != 'L') || strpbrk(symbol, "\001\002") ||
                  text_starts_with(symbol, ADDRESS_LABEL_PREFIX) ||
                  text_starts_with(symbol, LANDING_SYMBOL_PREFIX);
    return is_own ? NULL : symbol;
}

static void read_landmarks(const struct linker *linker, const Elf64_Shdr *symbols)
{
    struct module *module = linker->module;
    Elf64_Sym symbol;
    for (size_t i = 1; elf_entry(&linker->elf, symbols, i, &symbol, sizeof symbol); i++) {
        struct placement section = placement_of(linker, symbol.st_shndx);
        const char *name = elf_string(&linker->elf, symbols->sh_link, symbol.st_name);
        if (!section.executable && text_starts_with(name, LANDING_SYMBOL_PREFIX))
            note_misplaced(module, strtol(name + strlen(LANDING_SYMBOL_PREFIX), NULL, 10));
        struct landmark mark = {.offset = section.offset + symbol.st_value};
        if (section.loaded && symbol.st_value < section.size &&
            ELF64_ST_TYPE(symbol.st_info) == STT_OBJECT)
            *APPEND(module->variables, module->variable_count) = mark;
        if (!section.executable || symbol.st_value >= section.size)
            continue;
        uint64_t line;
        if (text_starts_with(name, LINE_SYMBOL_PREFIX) &&
            text_to_number(name + strlen(LINE_SYMBOL_PREFIX), &line) && line < INT32_MAX) {
            mark.line = (int)line;
            *APPEND(module->lines, module->line_count) = mark;
        } else if (strcmp(name, "$d") == 0 || strcmp(name, "$x") == 0) {
            mark.line = name[1] == 'd';
            *APPEND(module->contents, module->content_count) = mark;
        } else if (label_of(name)) {
            mark.line = (int)i; /* only to keep labels of one place in order */
            mark.name = xstrndup(label_of(name), MAX_LABEL_BYTES);
            mark.is_function = ELF64_ST_TYPE(symbol.st_info) == STT_FUNC ||
                               text_starts_with(name, HEADING_LABEL_PREFIX);
            module->has_functions |= mark.is_function;
            *APPEND(module->labels, module->label_count) = mark;
        }
    }
}

static void relocate(struct linker *linker, const Elf64_Shdr *symbols, struct placement section,
                     const Elf64_Rela *relocation)
{
    struct module *module = linker->module;
    uint32_t number = ELF64_R_SYM(relocation->r_info), type = ELF64_R_TYPE(relocation->r_info);
    Elf64_Sym symbol = {0};
    elf_entry(&linker->elf, symbols, number, &symbol, sizeof symbol);
    struct placement home = placement_of(linker, symbol.st_shndx);
    /* Each word of scratch holds a pointer, so it can stand in for an entry of the table too. */
    bool outside = !home.loaded;
    uint64_t address = outside ? outside_address(linker, number) : home.address + symbol.st_value;
    if (!outside && arch_relocation_is_indirect(type))
        address = table_entry(linker, arch_table_entry(type, address));
    uint32_t offset = section.offset + relocation->r_offset;
    bool applied =
        number && address &&
        arch_relocate(type, (uint8_t *)module->bytes.data + offset,
                      section.size - relocation->r_offset, section.address + relocation->r_offset,
                      address + relocation->r_addend);
    if (applied && !outside)
        return;
    const char *name = number == 0 ? ""
                       : ELF64_ST_TYPE(symbol.st_info) == STT_SECTION
                           ? elf_section_name(&linker->elf, symbol.st_shndx)
                           : elf_string(&linker->elf, symbols->sh_link, symbol.st_name);
    *APPEND(module->loose_ends, module->loose_end_count) =
        (struct loose_end){offset, !applied, xstrndup(name, MAX_LABEL_BYTES),
                           ELF64_ST_TYPE(symbol.st_info) == STT_TLS};
}

static void apply_relocations(struct linker *linker, const Elf64_Shdr *table)
{
    struct placement section = placement_of(linker, table->sh_info);
    Elf64_Shdr symbols;
    Elf64_Rela relocation;
    if (!section.loaded || section.offset + section.size > linker->module->bytes.size ||
        !elf_section(&linker->elf, table->sh_link, &symbols))
        return;
    for (size_t i = 0; elf_entry(&linker->elf, table, i, &relocation, sizeof relocation); i++)
        if (relocation.r_offset < section.size)
            relocate(linker, &symbols, section, &relocation);
}

/* Of several lines at one place, the last is the one that gave the bytes. */
static int compare_landmarks(const void *a, const void *b)
{
    const struct landmark *left = a, *right = b;
    return left->offset != right->offset ? (left->offset > right->offset ? 1 : -1)
                                         : left->line - right->line;
}

static int compare_loose_ends(const void *a, const void *b)
{
    const struct loose_end *left = a, *right = b;
    return (left->offset > right->offset) - (left->offset < right->offset);
}

static void sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *))
{
    if (count)
        qsort(items, count, size, compare);
}

static bool link_at(struct module *module, uint64_t code_address, const void *file, size_t size,
                    struct error *error)
{
    struct linker linker = {.module = module, .code_address = code_address, .error = error};
    if (!elf_open(&linker.elf, file, size))
        return damaged(error);
    AUTO_FREE struct placement *placements = xcalloc(linker.elf.header.e_shnum, sizeof *placements);
    linker.placements = placements;
    module->section_offsets = xcalloc(linker.elf.header.e_shnum, sizeof *module->section_offsets);
    if (!place_sections(&linker, SHT_PROGBITS))
        return false;
    if (needs_table(&linker.elf))
        place_table(&linker);
    if (!place_sections(&linker, SHT_NOBITS))
        return false;
    Elf64_Shdr section;
    for (uint32_t i = 1; elf_section(&linker.elf, i, &section); i++) {
        if (section.sh_type == SHT_SYMTAB)
            read_landmarks(&linker, &section);
        if (section.sh_type == SHT_RELA)
            apply_relocations(&linker, &section);
    }
    sort(module->lines, module->line_count, sizeof *module->lines, compare_landmarks);
    sort(module->labels, module->label_count, sizeof *module->labels, compare_landmarks);
    sort(module->contents, module->content_count, sizeof *module->contents, compare_landmarks);
    sort(module->loose_ends, module->loose_end_count, sizeof *module->loose_ends,
         compare_loose_ends);
    sort(module->variables, module->variable_count, sizeof *module->variables, compare_landmarks);
    return true;
}

bool module_link(struct module *module, const void *file, size_t size, struct error *error)
{
    buffer_append(&module->object, file, size);
    return link_at(module, MODULE_ADDRESS, file, size, error);
}

void module_relink(const struct module *module, uint64_t code_address, struct buffer *out)
{
    struct module moved = {0};
    if (module->object.size)
        link_at(&moved, code_address, module->object.data, module->object.size, &(struct error){0});
    buffer_append(out, moved.bytes.data, moved.bytes.size);
    /* What module_add_code added refers to nothing. */
    buffer_append(out, module->bytes.data + moved.bytes.size,
                  module->bytes.size - moved.bytes.size);
    module_free(&moved);
}
