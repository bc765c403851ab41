#include "call/debug_info.h"

#include <dwarf.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"

enum {
    MOST_NESTING = 16,
    MOST_CHILDREN = 1000,
};

/* libdw would inflate such a section to any size, and open any file that the others name. */
static bool is_safe_to_read(Elf *elf)
{
    size_t names;
    GElf_Shdr header;
    if (!elf || elf_getshdrstrndx(elf, &names) < 0)
        return false;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
        const char *name =
            gelf_getshdr(section, &header) ? elf_strptr(elf, names, header.sh_name) : NULL;
        if (!name || header.sh_flags & SHF_COMPRESSED || text_starts_with(name, ".z") ||
            strstr(name, "debugaltlink") || strstr(name, "debug_sup"))
            return false;
    }
    return true;
}

void debug_info_open(struct debug_info *info, const struct executable *executable)
{
    *info = (struct debug_info){.bias = executable->bias};
    if (is_safe_to_read(executable->elf))
        info->dwarf = dwarf_begin_elf(executable->elf, DWARF_C_READ, NULL);
}

void debug_info_close(struct debug_info *info)
{
    dwarf_end(TAKE(info->dwarf));
}

/* clang writes no table of addresses, so the units are searched. A skeleton leads to another file.
 */
static bool find_unit(struct debug_info *info, Dwarf_Addr address)
{
    if (info->has_unit && dwarf_haspc(&info->unit, address) > 0)
        return true;
    uint8_t type;
    info->has_unit = false;
    for (Dwarf_CU *unit = NULL;
         !info->has_unit && info->dwarf &&
         dwarf_get_units(info->dwarf, unit, &unit, NULL, &type, &info->unit, NULL) == 0;)
        info->has_unit = type == DW_UT_compile && dwarf_haspc(&info->unit, address) > 0;
    return info->has_unit;
}

/* An inlined function's own copy may list only some of its parameters, and in any order. */
static struct signature read_signature(Dwarf_Die *function)
{
    Dwarf_Attribute attribute;
    Dwarf_Die abstract = *function, child;
    dwarf_formref_die(dwarf_attr(function, DW_AT_abstract_origin, &attribute), &abstract);
    struct signature signature = {*function, .is_known = true};
    int status = dwarf_child(&abstract, &child);
    for (int i = 0; status == 0 && i < MOST_CHILDREN;
         i++, status = dwarf_siblingof(&child, &child)) {
        int tag = dwarf_tag(&child);
        signature.is_variadic |=
            tag == DW_TAG_unspecified_parameters || tag == DW_TAG_GNU_formal_parameter_pack;
        if (tag == DW_TAG_formal_parameter && signature.parameter_count < MAX_CALL_ARGUMENTS)
            signature.parameters[signature.parameter_count++] = child;
    }
    return signature;
}

/* The child of a scope that holds the address. Namespaces and classes have no addresses. */
// NOLINTNEXTLINE(misc-no-recursion): it is bounded
static bool find_inner_scope(Dwarf_Die *scope, Dwarf_Addr address, int depth, Dwarf_Die *found)
{
    Dwarf_Die child;
    for (int status = dwarf_child(scope, &child); status == 0;
         status = dwarf_siblingof(&child, &child)) {
        int tag = dwarf_tag(&child);
        if (dwarf_haspc(&child, address) > 0) {
            *found = child;
            return true;
        }
        if ((tag == DW_TAG_namespace || tag == DW_TAG_structure_type) && depth < MOST_NESTING &&
            find_inner_scope(&child, address, depth + 1, found))
            return true;
    }
    return false;
}

/* With -g1, or from an assembler, a function has an entry and yet no types. */
static bool has_types(Dwarf_Die *function)
{
    Dwarf_Die child;
    return dwarf_hasattr_integrate(function, DW_AT_prototyped) ||
           dwarf_hasattr_integrate(function, DW_AT_type) ||
           (dwarf_child(function, &child) == 0 && dwarf_tag(&child) == DW_TAG_formal_parameter);
}

static bool has_symbol(Dwarf_Die *function, const char *symbol)
{
    Dwarf_Attribute attribute;
    const char *name =
        dwarf_formstring(dwarf_attr_integrate(function, DW_AT_linkage_name, &attribute));
    name = name ? name : dwarf_diename(function);
    return dwarf_tag(function) == DW_TAG_subprogram && name && strcmp(name, symbol) == 0;
}

static bool find_by_symbol(Dwarf_Die *unit, const char *symbol, Dwarf_Die *found)
{
    int status = dwarf_child(unit, found);
    while (status == 0 && (!has_symbol(found, symbol) || dwarf_hasattr(found, DW_AT_declaration)))
        status = dwarf_siblingof(found, found);
    return status == 0;
}

/* gcc gives no address to a function that it found to be the same as another. */
static bool find_function(struct debug_info *info, Dwarf_Addr address, const char *symbol,
                          Dwarf_Die *found)
{
    if (find_unit(info, address) && find_inner_scope(&info->unit, address, 0, found))
        return dwarf_tag(found) == DW_TAG_subprogram;
    uint8_t type;
    info->has_unit = false;
    for (Dwarf_CU *unit = NULL; info->dwarf && dwarf_get_units(info->dwarf, unit, &unit, NULL,
                                                               &type, &info->unit, NULL) == 0;)
        if (type == DW_UT_compile && find_by_symbol(&info->unit, symbol, found) &&
            !dwarf_hasattr(found, DW_AT_low_pc))
            return true;
    return false;
}

struct signature debug_info_signature(struct debug_info *info, uint64_t function,
                                      const char *symbol)
{
    Dwarf_Die found;
    if (!find_function(info, function - info->bias, symbol, &found) ||
        dwarf_srclang(&info->unit) == DW_LANG_Mips_Assembler || !has_types(&found))
        return (struct signature){0};
    return read_signature(&found);
}

static bool is_main_file(Dwarf_Die *unit, const char *path)
{
    const char *name = dwarf_diename(unit);
    return path && name && strcmp(basename(path), basename(name)) == 0;
}

/* Of the innermost call in the main file that was inlined around the address. */
static int find_calling_line(Dwarf_Die *unit, Dwarf_Addr address)
{
    Dwarf_Files *files;
    Dwarf_Die scope = *unit;
    Dwarf_Attribute attribute;
    Dwarf_Word line = 0, file;
    if (dwarf_getsrcfiles(unit, &files, &(size_t){0}) != 0)
        return 0;
    for (int depth = 0; depth < MOST_NESTING && find_inner_scope(&scope, address, 0, &scope);
         depth++)
        if (dwarf_formudata(dwarf_attr(&scope, DW_AT_call_file, &attribute), &file) == 0 &&
            is_main_file(unit, dwarf_filesrc(files, file, NULL, NULL)))
            dwarf_formudata(dwarf_attr(&scope, DW_AT_call_line, &attribute), &line);
    return (int)line;
}

int debug_info_line(struct debug_info *info, uint64_t address)
{
    address -= info->bias;
    Dwarf_Line *row = find_unit(info, address) ? dwarf_getsrc_die(&info->unit, address) : NULL;
    int line = 0;
    if (row && is_main_file(&info->unit, dwarf_linesrc(row, NULL, NULL)))
        dwarf_lineno(row, &line);
    else if (row)
        line = find_calling_line(&info->unit, address);
    return line > 0 ? line : 0;
}
