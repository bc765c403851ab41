#include "call/functions.h"

#include <string.h>
#include <sys/param.h>

#include "base/memory.h"
#include "base/text.h"
#include "snippet/paste.h"
#include "snippet/symbol_name.h"

static const char INVALID[] = "invalid_call";

/* Start with {executable}. */
struct function_walk {
    const struct executable *executable;
    Elf_Scn *section;
    Elf_Data *symbols;
    GElf_Shdr header;
    int index;
    unsigned types_seen;
    GElf_Sym symbol;
    struct function_symbol function;
};

/* A file has one table of each type. */
static bool next_table(struct function_walk *walk)
{
    while (walk->executable->elf &&
           (walk->section = elf_nextscn(walk->executable->elf, walk->section))) {
        if (!gelf_getshdr(walk->section, &walk->header))
            continue;
        unsigned type = walk->header.sh_type;
        if ((type != SHT_SYMTAB && type != SHT_DYNSYM) || walk->types_seen & 1U << type)
            continue;
        walk->types_seen |= 1U << type;
        walk->symbols = elf_getdata(walk->section, NULL);
        walk->index = 0;
        return true;
    }
    return false;
}

/* Handwritten assembly often gives its functions no type. */
static bool is_function(const struct executable *executable, const GElf_Sym *symbol)
{
    unsigned type = GELF_ST_TYPE(symbol->st_info);
    const struct segment *segment =
        executable_segment(executable, symbol->st_value + executable->bias, 0);
    return symbol->st_shndx != SHN_UNDEF && segment && segment->is_code &&
           (type == STT_FUNC || type == STT_GNU_IFUNC ||
            (type == STT_NOTYPE && GELF_ST_BIND(symbol->st_info) == STB_GLOBAL));
}

static bool next_symbol(struct function_walk *walk)
{
    const struct executable *executable = walk->executable;
    const GElf_Sym *symbol = &walk->symbol;
    do {
        while (gelf_getsym(walk->symbols, walk->index++, &walk->symbol)) {
            const char *name = elf_strptr(executable->elf, walk->header.sh_link, symbol->st_name);
            walk->function =
                (struct function_symbol){name, symbol->st_value + executable->bias, symbol->st_size,
                                         GELF_ST_TYPE(symbol->st_info) == STT_GNU_IFUNC};
            if (name)
                return true;
        }
    } while (next_table(walk));
    return false;
}

static bool next_function(struct function_walk *walk)
{
    while (next_symbol(walk))
        if (is_function(walk->executable, &walk->symbol))
            return true;
    return false;
}

/* Of a library's versions of one symbol, a new program gets the one that is not hidden. */
static bool is_old_version(const struct function_walk *walk)
{
    enum {
        HIDDEN = 0x8000
    };
    GElf_Shdr header;
    GElf_Versym version;
    for (Elf_Scn *section = NULL; walk->header.sh_type == SHT_DYNSYM &&
                                  (section = elf_nextscn(walk->executable->elf, section));)
        if (gelf_getshdr(section, &header) && header.sh_type == SHT_GNU_versym)
            return gelf_getversym(elf_getdata(section, NULL), walk->index - 1, &version) &&
                   version & HIDDEN;
    return false;
}

/* The last word of the name before any arguments, which its mangled form holds too. */
static char *find_identifier(const char *name)
{
    size_t end = strcspn(name, "(<["), start = end;
    while (start && name[start - 1] != ':' && name[start - 1] != ' ')
        start--;
    return xstrndup(name + start, end - start);
}

/* A compiler's clones, such as f.constprop.0 and f.cold, take other arguments than f. */
static enum name_match match(const char *symbol, const char *name, const char *identifier)
{
    if (strcmp(symbol, name) == 0)
        return MATCH_EXACT;
    bool is_clone = strchr(symbol, '.') && !strstr(symbol, ".llvm.") && !strstr(symbol, "..");
    return symbol[0] != '_' || is_clone || !strstr(symbol, identifier) ? MATCH_NONE
                                                                       : symbol_match(symbol, name);
}

bool function_find(const struct executable *executable, const char *name,
                   struct function_symbol *found, struct error *error)
{
    AUTO_FREE char *identifier = find_identifier(name);
    enum name_match best = MATCH_NONE;
    struct function_symbol rival = *found = (struct function_symbol){0};
    for (struct function_walk walk = {.executable = executable}; next_function(&walk);) {
        enum name_match own = match(walk.function.name, name, identifier);
        if (own == MATCH_NONE || own < best || is_old_version(&walk))
            continue;
        if (own > best)
            rival = *found = walk.function;
        else if (walk.function.address != found->address)
            rival = walk.function;
        best = own;
    }
    if (rival.address == found->address)
        return true;
    AUTO_FREE char *first = symbol_demangle(found->name), *second = symbol_demangle(rival.name);
    return error_set(error, INVALID,
                     "\"%.100s\" could be %.200s or %.200s; write one of them in full, before the "
                     "call's own parentheses",
                     name, first, second);
}

static uint64_t end_of_section(const struct executable *executable, unsigned index)
{
    GElf_Shdr header;
    return gelf_getshdr(elf_getscn(executable->elf, index), &header)
               ? header.sh_addr + header.sh_size + executable->bias
               : 0;
}

/* Handwritten assembly often gives a function no size. It then reaches to the next. */
struct function_symbol function_around(const struct executable *executable, uint64_t address)
{
    struct function_symbol before = {0};
    uint64_t next = UINT64_MAX, limit = 0;
    for (struct function_walk walk = {.executable = executable}; next_function(&walk);) {
        if (address - walk.function.address < walk.function.size)
            return walk.function;
        if (walk.function.address > address) {
            next = MIN(next, walk.function.address);
        } else if (walk.function.address > before.address) {
            before = walk.function;
            limit = end_of_section(executable, walk.symbol.st_shndx);
        }
    }
    if (!before.name || before.size || address >= limit)
        return (struct function_symbol){0};
    before.size = MIN(next, limit) - before.address;
    return before;
}

int function_assembly_line(const struct executable *executable, uint64_t address)
{
    uint64_t start = 0, found = 0, line;
    for (struct function_walk walk = {.executable = executable}; next_symbol(&walk);) {
        struct function_symbol mark = walk.function;
        if (mark.address < start || mark.address > address ||
            !text_starts_with(mark.name, LINE_SYMBOL_PREFIX) ||
            !text_to_number(mark.name + strlen(LINE_SYMBOL_PREFIX), &line) ||
            address >= end_of_section(executable, walk.symbol.st_shndx))
            continue;
        found = mark.address > start ? line : MAX(found, line);
        start = mark.address;
    }
    return found < INT32_MAX ? (int)found : 0;
}

bool function_refuse_unknown(const struct executable *executable, const char *name,
                             struct error *error)
{
    struct suggestion suggestion = {.word = name};
    for (struct function_walk walk = {.executable = executable}; next_function(&walk);)
        suggestion_offer(&suggestion, walk.function.name);
    if (!executable->elf)
        return error_set(error, INVALID,
                         "the host's C library has no function \"%.100s\"; send "
                         "the source or the file that holds it",
                         name);
    if (suggestion.best)
        return error_set(error, INVALID,
                         "there is no function \"%.100s\"; did you mean \"%.100s\"?", name,
                         suggestion.best);
    return error_set(error, INVALID,
                     "there is no function \"%.100s\"; it may have been inlined or stripped, or be "
                     "a template that nothing instantiates",
                     name);
}
