/* The symbols of an ELF file that is not trusted. */
#pragma once

#include "snippet/object.h"

struct symbol_table {
    struct elf elf;
    Elf64_Shdr section;
};

/* The full table or, in a stripped file, the dynamic one. Returns false if there is neither. */
bool symbol_table_open(struct symbol_table *table, const void *file, size_t size);
/* Gives the symbol's name, or NULL past the end of the table. */
const char *symbol_table_get(const struct symbol_table *table, size_t index, Elf64_Sym *symbol);

static inline bool symbol_is_function(const Elf64_Sym *symbol)
{
    unsigned type = ELF64_ST_TYPE(symbol->st_info);
    return (type == STT_FUNC || type == STT_GNU_IFUNC) && symbol->st_shndx != SHN_UNDEF;
}

/* Whether it has a function of that name that is not static, or any function if that is NULL. */
bool symbols_offer_function(const void *file, size_t size, const char *name);
bool symbols_need_library(const void *file, size_t size);
bool symbols_need_cpp_library(const void *file, size_t size);
