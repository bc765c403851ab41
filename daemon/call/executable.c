#include "call/executable.h"

#include <string.h>
#include <sys/param.h>
#include <unistd.h>

#include "arch/layout.h"
#include "arch/relocation.h"
#include "base/text.h"
#include "call/relocations.h"
#include "native.h"

static const char INVALID[] = "invalid_object";

static bool check_header(struct executable *executable, struct error *error)
{
    GElf_Ehdr header;
    size_t sections;
    if (!gelf_getehdr(executable->elf, &header))
        return error_set(error, INVALID, "this is not an ELF file");
    if (header.e_ident[EI_CLASS] != ELFCLASS64 || header.e_ident[EI_DATA] != ELFDATA2LSB ||
        header.e_machine != arch_elf_machine)
        return error_set(error, INVALID, "this file is for another architecture than the daemon's");
    if (header.e_type != ET_DYN && header.e_type != ET_EXEC)
        return error_set(error, INVALID, "this file is neither a shared library nor a program");
    executable->bias = header.e_type == ET_DYN ? MODULE_ADDRESS : 0;
    return (elf_getshdrnum(executable->elf, &sections) == 0 && sections) ||
           error_set(error, INVALID, "this file is cut short, or its section headers were removed");
}

static bool add_segment(struct executable *executable, const GElf_Phdr *header, struct error *error)
{
    struct call_plan *plan = &executable->plan;
    uint64_t page = sysconf(_SC_PAGESIZE), address = header->p_vaddr + executable->bias;
    if (header->p_offset > executable->file.size || header->p_filesz > header->p_memsz ||
        header->p_filesz > executable->file.size - header->p_offset ||
        plan->segment_count == MAX_SEGMENTS)
        return error_set(error, INVALID, "this file is cut short or damaged");
    if (!plan->segment_count)
        executable->start = address & -page;
    const struct segment *last =
        plan->segment_count ? &plan->segments[plan->segment_count - 1] : NULL;
    if (address < LOWEST_MAPPED_ADDRESS || address >= MODULE_ADDRESS + MODULE_LIMIT ||
        (last && (address & -page) < last->address + last->size))
        return error_set(error, INVALID, "its segment at 0x%llx cannot be mapped there",
                         (unsigned long long)header->p_vaddr);
    if (header->p_memsz > MODULE_LIMIT ||
        address + header->p_memsz > executable->start + MODULE_LIMIT)
        return error_set(error, INVALID, "its code and variables may take %lu MiB",
                         MODULE_LIMIT >> 20);
    struct segment *segment = &plan->segments[plan->segment_count++];
    *segment =
        (struct segment){address & -page, roundup(address % page + header->p_memsz, page),
                         (address & -page) - executable->start,
                         .is_writable = header->p_flags & PF_W, .is_code = header->p_flags & PF_X};
    segment->stored = segment->is_writable ? address % page + header->p_filesz : segment->size;
    buffer_extend(&executable->payload,
                  segment->offset + segment->stored - executable->payload.size);
    memcpy(executable->payload.data + (address - executable->start),
           executable->file.data + header->p_offset, header->p_filesz);
    return true;
}

static bool add_thread_data(struct executable *executable, const GElf_Phdr *header,
                            struct error *error)
{
    if (header->p_memsz > MAX_THREAD_BYTES - THREAD_ALIGNMENT ||
        header->p_align > THREAD_ALIGNMENT || header->p_filesz > header->p_memsz)
        return error_set(
            error, INVALID,
            "its thread-local data must take under %d KiB, with an alignment of at most %d",
            MAX_THREAD_BYTES >> 10, THREAD_ALIGNMENT);
    executable->plan.thread_data =
        (struct table){header->p_vaddr + executable->bias, header->p_filesz};
    executable->plan.thread_offset = native_thread_offset(header->p_memsz, MAX(header->p_align, 1));
    return true;
}

static bool read_segments(struct executable *executable, struct error *error)
{
    GElf_Phdr header;
    for (int i = 0; gelf_getphdr(executable->elf, i, &header); i++)
        if ((header.p_type == PT_LOAD && header.p_memsz &&
             !add_segment(executable, &header, error)) ||
            (header.p_type == PT_TLS && !add_thread_data(executable, &header, error)))
            return false;
    return executable->plan.segment_count || error_set(error, INVALID, "this file holds no code");
}

/* Gives the section's link too, which is that of its texts. */
static bool find_dynamic(Elf *elf, int64_t tag, unsigned skipped, uint64_t *value, size_t *link)
{
    GElf_Shdr header;
    GElf_Dyn entry;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
        if (!gelf_getshdr(section, &header) || header.sh_type != SHT_DYNAMIC)
            continue;
        Elf_Data *data = elf_getdata(section, NULL);
        for (int i = 0; gelf_getdyn(data, i, &entry) && entry.d_tag != DT_NULL; i++) {
            if (entry.d_tag == tag && skipped-- == 0) {
                *value = entry.d_un.d_val;
                *link = header.sh_link;
                return true;
            }
        }
        break;
    }
    return false;
}

const char *elf_dynamic_text(Elf *elf, int64_t tag, unsigned skipped)
{
    uint64_t offset;
    size_t link;
    return find_dynamic(elf, tag, skipped, &offset, &link) ? elf_strptr(elf, link, offset) : NULL;
}

static uint64_t dynamic_value(Elf *elf, int64_t tag)
{
    uint64_t value = 0;
    find_dynamic(elf, tag, 0, &value, &(size_t){0});
    return value;
}

static void read_dynamic(struct executable *executable)
{
    enum {
        MOST_LIBRARIES = 256
    };
    Elf *elf = executable->elf;
    struct call_plan *plan = &executable->plan;
    uint64_t initialiser = dynamic_value(elf, DT_INIT);
    plan->initialiser = initialiser ? initialiser + executable->bias : 0;
    plan->constructors = (struct table){dynamic_value(elf, DT_INIT_ARRAY) + executable->bias,
                                        dynamic_value(elf, DT_INIT_ARRAYSZ) / sizeof(uint64_t)};
    const char *library;
    for (unsigned i = 0; i < MOST_LIBRARIES && (library = elf_dynamic_text(elf, DT_NEEDED, i)); i++)
        executable->needs_cxx_library |= text_starts_with(library, "libstdc++.");
}

bool executable_load(struct executable *executable, struct buffer *file, struct error *error)
{
    executable->file = *file;
    *file = (struct buffer){0};
    elf_version(EV_CURRENT);
    executable->elf = elf_memory(executable->file.data, executable->file.size);
    if (!check_header(executable, error) || !read_segments(executable, error))
        return false;
    read_dynamic(executable);
    return relocations_apply(executable, error);
}

uint32_t executable_add_name(struct executable *executable, const char *name)
{
    struct buffer *names = &executable->names;
    buffer_extend(names, !names->size); /* 0 stands for no name */
    uint32_t offset = names->size;
    buffer_append(names, name, strlen(name) + 1);
    return offset;
}

void executable_finish(struct executable *executable)
{
    struct buffer *payload = &executable->payload;
    const struct buffer *bindings = &executable->bindings, *names = &executable->names;
    buffer_extend(payload, -payload->size % sizeof(uint64_t));
    executable->plan.bindings =
        (struct table){payload->size, bindings->size / sizeof(struct binding)};
    buffer_append(payload, bindings->data, bindings->size);
    executable->plan.names = (struct table){payload->size, names->size};
    buffer_append(payload, names->data, names->size);
}

const struct segment *executable_segment(const struct executable *executable, uint64_t address,
                                         uint64_t size)
{
    const struct call_plan *plan = &executable->plan;
    for (const struct segment *segment = plan->segments;
         segment < plan->segments + plan->segment_count; segment++)
        if (address - segment->address < segment->size &&
            size <= segment->address + segment->size - address)
            return segment;
    return NULL;
}

struct code executable_bytes(const struct executable *executable, uint64_t address, uint64_t size)
{
    const struct segment *segment = executable_segment(executable, address, 0);
    if (!segment || address - segment->address >= segment->stored)
        return (struct code){0};
    return (struct code){(const uint8_t *)executable->payload.data + (address - executable->start),
                         .size = MIN(size, segment->address + segment->stored - address)};
}

const char *executable_missing_symbol(const struct executable *executable, uint64_t address)
{
    uint64_t number = (address - MISSING_ADDRESS) / MISSING_STRIDE;
    const struct binding *bindings = (const struct binding *)executable->bindings.data;
    return number < executable->bindings.size / sizeof *bindings && bindings[number].name
               ? executable->names.data + bindings[number].name
               : NULL;
}

void executable_free(struct executable *executable)
{
    elf_end(executable->elf);
    buffer_free(&executable->file);
    buffer_free(&executable->payload);
    buffer_free(&executable->bindings);
    buffer_free(&executable->names);
    *executable = (struct executable){0};
}
