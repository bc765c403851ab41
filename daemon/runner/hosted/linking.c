#include "runner/hosted/linking.h"

#include <dlfcn.h>
#include <link.h>
#include <stdio.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/param.h>

#include "measure/report.h"
#include "runner/confine.h"
#include "runner/memory.h"
#include "runner/system.h"

/* As this program's only thread-local variable, it lies where a program's code expects its own. */
static __attribute__((used)) __thread _Alignas(THREAD_ALIGNMENT) char thread_data[MAX_THREAD_BYTES];

static bool map_code(uint64_t address, uint64_t size, uint64_t offset)
{
    return !size ||
           system_call(SYS_mmap, address, size, CODE_PROTECTION, SHARED_FLAGS, RUNNER_IMAGE_FD,
                       the_plan()->call.payload_offset + offset) == (long)address;
}

static bool map_data(uint64_t address, uint64_t size)
{
    return !size ||
           system_call(SYS_mmap, address, size, DATA_PROTECTION, OWN_FLAGS, -1) == (long)address;
}

static const void *in_payload(uint64_t offset)
{
    return (const void *)(PAYLOAD_ADDRESS + offset);
}

uint64_t linking_map(void)
{
    const struct call_plan *call = &the_plan()->call;
    if (!map_code(PAYLOAD_ADDRESS, call->payload_size, 0))
        return PAYLOAD_ADDRESS;
    for (uint32_t i = 0; i < call->segment_count; i++) {
        const struct segment *segment = &call->segments[i];
        if (segment->is_writable ? !map_data(segment->address, segment->size)
                                 : !map_code(segment->address, segment->size, segment->offset))
            return segment->address;
        if (segment->is_writable)
            memcpy((void *)segment->address, in_payload(segment->offset), segment->stored);
    }
    return map_data(COPY_ADDRESS, call->copy_bytes) ? 0 : COPY_ADDRESS;
}

/* In place of a module's number, the server and BINDING_THREAD_OFFSET write its data's offset. */
static void *find_thread_data(const int64_t index[2])
{
    return (char *)__builtin_thread_pointer() + index[0] + index[1];
}

static uint64_t look_up(const struct binding *binding)
{
    const char *name = in_payload(the_plan()->call.names.offset + binding->name);
    return strcmp(name, "__tls_get_addr") == 0 ? (uint64_t)find_thread_data
                                               : (uint64_t)dlsym(RTLD_DEFAULT, name);
}

uint64_t linking_resolve(const struct binding *binding)
{
    if (binding->kind == BINDING_RESOLVED) /* Arm's resolvers take this */
        return ((uint64_t(*)(uint64_t))binding->addend)(getauxval(AT_HWCAP));
    return binding->name ? look_up(binding) : (uint64_t)binding->addend;
}

static void bind(const struct binding *binding, uint64_t missing)
{
    uint64_t value = linking_resolve(binding), words[2];
    if (binding->kind == BINDING_COPY) {
        if (value)
            memcpy((void *)binding->place, (void *)value, binding->addend);
        return;
    }
    if (binding->name && (value || binding->kind != BINDING_WEAK_ADDRESS))
        value = value ? value + binding->addend : missing;
    bool is_descriptor = binding->kind == BINDING_TLS_DESCRIPTOR;
    if (binding->name && (is_descriptor || binding->kind == BINDING_THREAD_OFFSET))
        value -= (uint64_t)__builtin_thread_pointer();
    words[0] = is_descriptor ? (uint64_t)resolve_tls_descriptor : value;
    words[1] = value;
    memcpy((void *)binding->place, words, is_descriptor ? sizeof words : sizeof *words);
}

static void set_up_thread_data(const struct call_plan *call)
{
    if (call->thread_data.count)
        memcpy((char *)__builtin_thread_pointer() + call->thread_offset,
               (const void *)call->thread_data.offset, call->thread_data.count);
}

void linking_bind(void)
{
    const struct call_plan *call = &the_plan()->call;
    const struct binding *bindings = in_payload(call->bindings.offset);
    /* A resolver may call any import. */
    for (int resolves = 0; resolves < 2; resolves++)
        for (uint64_t i = 0; i < call->bindings.count; i++)
            if ((bindings[i].kind == BINDING_RESOLVED) == resolves)
                bind(&bindings[i], MISSING_ADDRESS + i * MISSING_STRIDE);
    set_up_thread_data(call);
}

void linking_construct(void)
{
    typedef void constructor(int, char **, char **);
    static char name[] = "uopd", *arguments[] = {name, NULL};
    const struct call_plan *call = &the_plan()->call;
    if (call->initialiser)
        ((constructor *)call->initialiser)(1, arguments, arguments + 1);
    for (uint64_t i = 0; i < call->constructors.count; i++)
        ((constructor *const *)call->constructors.offset)[i](1, arguments, arguments + 1);
}

static const struct segment *find_code_segment(uint64_t address)
{
    const struct call_plan *call = &the_plan()->call;
    for (uint32_t i = 0; i < call->segment_count; i++)
        if (call->segments[i].is_code &&
            address - call->segments[i].address < call->segments[i].size)
            return &call->segments[i];
    return NULL;
}

bool linking_holds_code(uint64_t address)
{
    return find_code_segment(address);
}

void linking_name(uint64_t address, char name[SYMBOL_BYTES])
{
    Dl_info found;
    *name = '\0';
    if (dladdr((void *)address, &found))
        snprintf(name, SYMBOL_BYTES, "%s",
                 found.dli_sname ? found.dli_sname : basename(found.dli_fname));
}

static int find_host_segment(struct dl_phdr_info *library, size_t size, void *context)
{
    (void)size;
    struct segment *wanted = context;
    bool is_runner = !*library->dlpi_name;
    for (unsigned i = 0; !is_runner && i < library->dlpi_phnum; i++) {
        const ElfW(Phdr) *header = &library->dlpi_phdr[i];
        uint64_t start = library->dlpi_addr + header->p_vaddr;
        if (header->p_type == PT_LOAD && wanted->address - start < header->p_memsz) {
            *wanted = (struct segment){start, .size = header->p_memsz};
            return true;
        }
    }
    return false;
}

bool linking_clip(uint64_t address, uint64_t *start, uint64_t *end)
{
    const struct segment *own = find_code_segment(address);
    struct segment found = own ? *own : (struct segment){.address = address};
    if (!own && !dl_iterate_phdr(find_host_segment, &found))
        return false;
    *start = MAX(*start, found.address);
    *end = MIN(*end, found.address + found.size);
    return true;
}
