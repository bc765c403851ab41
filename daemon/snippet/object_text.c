#include "snippet/object_text.h"

#include <inttypes.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "snippet/dump.h"
#include "snippet/module.h"
#include "snippet/object.h"

/* Takes the number of a section. */
#define START ADDRESS_LABEL_PREFIX "section_%u"

static const char FAILED[] = "assembly_error";

static bool is_loaded(const struct elf *elf, uint32_t index, Elf64_Shdr *section)
{
    return index && elf_section(elf, index, section) && section->sh_flags & SHF_ALLOC;
}

static void enter(uint32_t index, const Elf64_Shdr *section, struct buffer *out)
{
    bool is_zeros = section->sh_type == SHT_NOBITS;
    buffer_printf(out, ".section .nasm%u, \"%s\", @%s; ", index,
                  section->sh_flags & SHF_EXECINSTR ? "ax" : "aw",
                  is_zeros ? "nobits" : "progbits");
}

static void write_section(const struct elf *elf, uint32_t index, const Elf64_Shdr *section,
                          struct buffer *out)
{
    enter(index, section, out);
    buffer_printf(out, ".balign %" PRIu64 "; " START ": ", section->sh_addralign ?: 1, index);
    if (section->sh_type == SHT_NOBITS) {
        buffer_printf(out, ".zero %" PRIu64 "; ", section->sh_size);
        return;
    }
    buffer_printf(out, ".ascii \"");
    for (size_t i = 0; i < section->sh_size; i++)
        buffer_printf(out, "\\%03o", elf->bytes[section->sh_offset + i]);
    buffer_printf(out, "\"; ");
}

static const char *name_of(const struct elf *elf, const Elf64_Shdr *symbols,
                           const Elf64_Sym *symbol)
{
    const char *name = elf_string(elf, symbols->sh_link, symbol->st_name);
    if (text_starts_with(name, NASM_OWN_PREFIX "__uopd_"))
        return name + strlen(NASM_OWN_PREFIX);
    return strpbrk(name, "\"\\\n") ? "?" : name;
}

static void write_symbols(const struct elf *elf, const Elf64_Shdr *symbols, struct buffer *out)
{
    Elf64_Sym symbol;
    Elf64_Shdr section;
    for (size_t i = 1; elf_entry(elf, symbols, i, &symbol, sizeof symbol); i++) {
        const char *name = name_of(elf, symbols, &symbol);
        if (!*name || !is_loaded(elf, symbol.st_shndx, &section))
            continue;
        buffer_printf(out, ".set \"%s\", " START " + %" PRIu64 "; ", name, symbol.st_shndx,
                      symbol.st_value);
        /* NASM's authors seldom say that an exported label is a function. */
        if (section.sh_flags & SHF_EXECINSTR && (ELF64_ST_BIND(symbol.st_info) != STB_LOCAL))
            buffer_printf(out, ".type \"%s\", @function; ", name);
    }
}

static const char *relocation_name(uint32_t type)
{
    static const char *const names[] = {
        [R_X86_64_64] = "64",    [R_X86_64_PC32] = "PC32", [R_X86_64_PLT32] = "PLT32",
        [R_X86_64_32] = "32",    [R_X86_64_32S] = "32S",   [R_X86_64_GOTPCREL] = "GOTPCREL",
        [R_X86_64_PC64] = "PC64"};
    return type < COUNT_OF(names) ? names[type] : NULL;
}

static bool write_relocations(const struct elf *elf, const Elf64_Shdr *table, struct buffer *out,
                              struct error *error)
{
    Elf64_Shdr section, symbols;
    Elf64_Rela entry;
    if (!is_loaded(elf, table->sh_info, &section) || !elf_section(elf, table->sh_link, &symbols))
        return true;
    enter(table->sh_info, &section, out);
    for (size_t i = 0; elf_entry(elf, table, i, &entry, sizeof entry); i++) {
        Elf64_Sym symbol = {0};
        elf_entry(elf, &symbols, ELF64_R_SYM(entry.r_info), &symbol, sizeof symbol);
        const char *type = relocation_name(ELF64_R_TYPE(entry.r_info));
        if (!type)
            return error_set(error, FAILED,
                             "a symbol is used in a way that needs a real linker; reach it with "
                             "[rel NAME], or put its address in a register with `setup`");
        buffer_printf(out, ".reloc " START " + %" PRIu64 ", R_X86_64_%s, ", table->sh_info,
                      entry.r_offset, type);
        if (ELF64_ST_TYPE(symbol.st_info) == STT_SECTION)
            buffer_printf(out, START, symbol.st_shndx);
        else
            buffer_printf(out, "\"%s\"", name_of(elf, &symbols, &symbol));
        buffer_printf(out, " + %" PRId64 "; ", entry.r_addend);
    }
    return true;
}

bool object_text_write(const void *file, size_t size, struct buffer *out, struct error *error)
{
    struct elf elf;
    if (!elf_open(&elf, file, size))
        return error_set(error, FAILED, "nasm wrote no usable object file");
    Elf64_Shdr section;
    uint64_t bytes = 0;
    for (uint32_t i = 1; i < elf.header.e_shnum; i++) {
        if (!is_loaded(&elf, i, &section))
            continue;
        if (section.sh_type != SHT_NOBITS && (bytes += section.sh_size) > MAX_MODULE_BYTES)
            return error_set(error, FAILED,
                             "the snippet is too large: its sections may hold %d bytes",
                             MAX_MODULE_BYTES);
        write_section(&elf, i, &section, out);
    }
    for (uint32_t i = 1; elf_section(&elf, i, &section); i++) {
        if (section.sh_type == SHT_SYMTAB)
            write_symbols(&elf, &section, out);
        if (section.sh_type == SHT_RELA && !write_relocations(&elf, &section, out, error))
            return false;
    }
    return true;
}
