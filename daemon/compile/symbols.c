#include "compile/symbols.h"

#include "base/memory.h"
#include "base/text.h"
#include "snippet/symbol_name.h"

static bool find_section(struct symbol_table *table, uint32_t type)
{
    for (uint32_t i = 1; elf_section(&table->elf, i, &table->section); i++)
        if (table->section.sh_type == type)
            return true;
    table->section = (Elf64_Shdr){0};
    return false;
}

bool symbol_table_open(struct symbol_table *table, const void *file, size_t size)
{
    *table = (struct symbol_table){0};
    return elf_open(&table->elf, file, size) &&
           (find_section(table, SHT_SYMTAB) || find_section(table, SHT_DYNSYM));
}

const char *symbol_table_get(const struct symbol_table *table, size_t index, Elf64_Sym *symbol)
{
    return elf_entry(&table->elf, &table->section, index, symbol, sizeof *symbol)
               ? elf_string(&table->elf, table->section.sh_link, symbol->st_name)
               : NULL;
}

bool symbols_offer_function(const void *file, size_t size, const char *name)
{
    struct symbol_table table;
    symbol_table_open(&table, file, size);
    Elf64_Sym symbol;
    const char *own;
    for (size_t i = 1; (own = symbol_table_get(&table, i, &symbol)); i++)
        if (symbol_is_function(&symbol) && (!name || (ELF64_ST_BIND(symbol.st_info) != STB_LOCAL &&
                                                      symbol_match(own, name) != MATCH_NONE)))
            return true;
    return false;
}

static bool lacks_symbol(const void *file, size_t size, const char *prefix)
{
    struct symbol_table table;
    symbol_table_open(&table, file, size);
    Elf64_Sym symbol;
    const char *name;
    for (size_t i = 1; (name = symbol_table_get(&table, i, &symbol)); i++)
        if (symbol.st_shndx == SHN_UNDEF && text_starts_with(name, prefix))
            return true;
    return false;
}

bool symbols_need_library(const void *file, size_t size)
{
    return lacks_symbol(file, size, "");
}

bool symbols_need_cpp_library(const void *file, size_t size)
{
    static const char *const prefixes[] = {"_Z", "__cxa_", "__gxx_", "__dynamic_cast", "__once_"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (lacks_symbol(file, size, prefixes[i]))
            return true;
    return false;
}
