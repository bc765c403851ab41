#include "call/relocations.h"

#include <string.h>

#include "arch/relocation.h"

enum {
    WORD = sizeof(uint64_t),
    MAX_BINDINGS = 1 << 18,
    MAX_NAMES_BYTES = 16 << 20,
    /* Sections can overlap, so a small file can hold any number. */
    MAX_RELOCATIONS = 8 << 20,
};

static const char INVALID[] = "invalid_object";

struct relocator {
    struct executable *executable;
    struct error *error;
    Elf_Data *symbols;
    size_t names_section, count;
};

static bool damaged(const struct relocator *relocator)
{
    return error_set(relocator->error, INVALID, "its relocations are damaged, or too many");
}

/* With `adds`, adds to the word that is there. */
static bool write_word(struct relocator *relocator, uint64_t place, uint64_t value, bool adds)
{
    struct code word = executable_bytes(relocator->executable, place, WORD);
    if (word.size < WORD || ++relocator->count > MAX_RELOCATIONS)
        return damaged(relocator);
    uint64_t old;
    memcpy(&old, word.bytes, WORD);
    value += adds ? old : 0;
    memcpy((void *)word.bytes, &value, WORD);
    return true;
}

static bool add_binding(struct relocator *relocator, struct binding binding, const char *name)
{
    struct executable *executable = relocator->executable;
    const struct segment *segment = executable_segment(executable, binding.place, WORD);
    if (!segment || executable->bindings.size / sizeof binding >= MAX_BINDINGS ||
        executable->names.size > MAX_NAMES_BYTES)
        return damaged(relocator);
    if (!segment->is_writable)
        return error_set(relocator->error, INVALID,
                         "its code would have to be changed as it loads; build it with -fPIC");
    binding.name = name ? executable_add_name(executable, name) : 0;
    buffer_append(&executable->bindings, &binding, sizeof binding);
    return true;
}

static bool bind_import(struct relocator *relocator, enum relocation_kind kind,
                        struct binding binding, const GElf_Sym *symbol)
{
    const char *name =
        elf_strptr(relocator->executable->elf, relocator->names_section, symbol->st_name);
    if (!name)
        return damaged(relocator);
    switch (kind) {
    case RELOCATION_COPY:
        binding = (struct binding){binding.place, (int64_t)symbol->st_size, .kind = BINDING_COPY};
        break;
    case RELOCATION_TLS_IN_MODULE: /* the word before it has the symbol's whole offset */
        return write_word(relocator, binding.place, binding.addend, false);
    case RELOCATION_TLS_MODULE:
    case RELOCATION_THREAD_OFFSET:
        binding.kind = BINDING_THREAD_OFFSET;
        break;
    case RELOCATION_TLS_DESCRIPTOR:
        binding.kind = BINDING_TLS_DESCRIPTOR;
        break;
    default:
        binding.kind =
            GELF_ST_BIND(symbol->st_info) == STB_WEAK ? BINDING_WEAK_ADDRESS : BINDING_ADDRESS;
    }
    return add_binding(relocator, binding, name);
}

/* The file's own symbols come before the host's, as a program's do. */
static bool bind_own(struct relocator *relocator, enum relocation_kind kind, struct binding binding,
                     const GElf_Sym *symbol)
{
    const struct executable *executable = relocator->executable;
    uint64_t value = symbol->st_value + binding.addend, thread = executable->plan.thread_offset;
    uint64_t bias = symbol->st_shndx == SHN_ABS ? 0 : executable->bias;
    if (kind == RELOCATION_RESOLVED || GELF_ST_TYPE(symbol->st_info) == STT_GNU_IFUNC)
        return add_binding(
            relocator,
            (struct binding){binding.place, (int64_t)(value + bias), .kind = BINDING_RESOLVED},
            NULL);
    switch (kind) {
    case RELOCATION_TLS_MODULE:
        return write_word(relocator, binding.place, thread, false);
    case RELOCATION_TLS_IN_MODULE:
        return write_word(relocator, binding.place, value, false);
    case RELOCATION_THREAD_OFFSET:
        return write_word(relocator, binding.place, thread + value, false);
    case RELOCATION_TLS_DESCRIPTOR:
        return add_binding(relocator,
                           (struct binding){binding.place, (int64_t)(thread + value),
                                            .kind = BINDING_TLS_DESCRIPTOR},
                           NULL);
    default:
        return write_word(relocator, binding.place, value + bias, false);
    }
}

static bool apply(struct relocator *relocator, const GElf_Rela *relocation)
{
    uint32_t type = GELF_R_TYPE(relocation->r_info), number = GELF_R_SYM(relocation->r_info);
    enum relocation_kind kind = arch_relocation_kind(type);
    GElf_Sym symbol = {0};
    if (++relocator->count > MAX_RELOCATIONS ||
        (number && !gelf_getsym(relocator->symbols, (int)number, &symbol)))
        return damaged(relocator);
    if (kind == RELOCATION_NONE)
        return true;
    if (kind == RELOCATION_UNSUPPORTED)
        return error_set(
            relocator->error, INVALID,
            "it has a relocation of type %u, which is not supported; build it with -fPIC", type);
    struct binding binding = {relocation->r_offset + relocator->executable->bias,
                              .addend = relocation->r_addend};
    bool is_import = number && (symbol.st_shndx == SHN_UNDEF || kind == RELOCATION_COPY);
    return (is_import ? bind_import : bind_own)(relocator, kind, binding, &symbol);
}

static bool apply_table(struct relocator *relocator, Elf_Scn *section, const GElf_Shdr *header)
{
    Elf_Scn *symbols = elf_getscn(relocator->executable->elf, header->sh_link);
    GElf_Shdr of_symbols = {0};
    gelf_getshdr(symbols, &of_symbols);
    relocator->symbols = elf_getdata(symbols, NULL);
    relocator->names_section = of_symbols.sh_link;
    Elf_Data *data = elf_getdata(section, NULL);
    GElf_Rela relocation;
    for (int i = 0; gelf_getrela(data, i, &relocation); i++)
        if (!apply(relocator, &relocation))
            return false;
    return data || damaged(relocator);
}

/* An even entry is an address. An odd one is a bitmap of the 63 words that follow. */
static bool apply_packed_table(struct relocator *relocator, Elf_Scn *section)
{
    const Elf_Data *data = elf_rawdata(section, NULL);
    uint64_t bias = relocator->executable->bias, next = 0, entry;
    for (size_t i = 0; data && i < data->d_size / WORD; i++) {
        memcpy(&entry, (char *)data->d_buf + i * WORD, WORD);
        uint64_t start = entry & 1 ? next : entry + bias, bits = entry & 1 ? entry >> 1 : 1;
        next = start + (entry & 1 ? 63 * WORD : WORD);
        for (; bits; bits &= bits - 1)
            if (!write_word(relocator, start + (uint64_t)WORD * __builtin_ctzll(bits), bias, true))
                return false;
    }
    return data || damaged(relocator);
}

bool relocations_apply(struct executable *executable, struct error *error)
{
    struct relocator relocator = {executable, .error = error};
    GElf_Shdr header;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(executable->elf, section));) {
        if (!gelf_getshdr(section, &header) || !(header.sh_flags & SHF_ALLOC))
            continue;
        if ((header.sh_type == SHT_RELA && !apply_table(&relocator, section, &header)) ||
            (header.sh_type == SHT_RELR && !apply_packed_table(&relocator, section)))
            return false;
    }
    return true;
}
