#include "engine/call_program.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <gnu/lib-names.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

#include "call/convention_check.h"
#include "engine/call_findings.h"
#include "engine/executable.h"
#include "engine/parameter_symbols.h"
#include "engine/run.h"
#include "snippet/symbol_name.h"

enum {
    MOST_RENEWED_BYTES = 64 << 20
};

static bool is_hosts_c_library(const struct buffer *file)
{
    void *library = dlopen(LIBC_SO, RTLD_LAZY | RTLD_NOLOAD);
    struct link_map *map;
    AUTO_CLOSE int fd = library && dlinfo(library, RTLD_DI_LINKMAP, &map) == 0
                            ? open(map->l_name, O_RDONLY | O_CLOEXEC)
                            : -1;
    if (library)
        dlclose(library);
    AUTO_BUFFER struct buffer own = {0};
    return fd >= 0 && buffer_read(&own, fd, file->size) == 0 && own.size == file->size &&
           memcmp(own.data, file->data, own.size) == 0;
}

/* A process can have only one C library, and the runner's is set up already. */
static bool drop_c_library(struct executable *executable, struct error *error)
{
    const char *name = elf_dynamic_text(executable->elf, DT_SONAME, 0);
    if (!name || strcmp(name, LIBC_SO) != 0)
        return true;
    bool is_same = is_hosts_c_library(&executable->file);
    executable_free(executable);
    return is_same || error_set(error, "invalid_object",
                                "this C library is not the one of the daemon's host, and no other "
                                "can be loaded; send no file to call the host's");
}

static bool load_file(const struct task *task, struct executable *executable)
{
    struct outcome *outcome = task->outcome;
    struct error *error = &outcome->failure.error;
    AUTO_BUFFER struct buffer file = {0};
    return task->request->kind == REQUEST_HOST_FUNCTION ||
           (executable_of_request(task->measurer->shared, task->request,
                                  measurer_requester(task->measurer), &file, &outcome->warnings,
                                  error) &&
            executable_load(executable, &file, error) && drop_c_library(executable, error));
}

/* Without a file it is one of the host's, which only the runner can look up. */
static bool choose_function(struct call_program *program, const char *name,
                            struct signature *signature, struct code *code, struct error *error)
{
    struct executable *executable = &program->executable;
    struct function_symbol symbol;
    if (!function_find(executable, name, &symbol, error))
        return false;
    if (!symbol.name && executable->elf)
        return function_refuse_unknown(executable, name, error);
    program->name = symbol_demangle(symbol.name ? symbol.name : name);
    executable->plan.function =
        (struct binding){.addend = (int64_t)symbol.address,
                         .kind = symbol.is_resolver ? BINDING_RESOLVED : BINDING_ADDRESS,
                         .name = symbol.name ? 0 : executable_add_name(executable, name)};
    debug_info_open(&program->debug_info, executable);
    if (symbol.name && !symbol.is_resolver) {
        *signature = debug_info_signature(&program->debug_info, symbol.address, symbol.name);
        /* A label in assembly need not have a size. */
        *code = executable_bytes(executable, symbol.address,
                                 symbol.size || !program->is_assembly ? symbol.size : UINT64_MAX);
    }
    program->has_signature = signature->is_known;
    return true;
}

static uint64_t room_for_copies(const struct requested_state *requested)
{
    uint64_t total = 0, largest = 0;
    for (size_t i = 0; i < requested->region_count; i++) {
        total += requested->regions[i].size;
        largest = MAX(largest, requested->regions[i].size);
    }
    return total <= MOST_RENEWED_BYTES ? roundup(largest, sysconf(_SC_PAGESIZE)) : 0;
}

static bool pass_arguments(struct call_program *program, const struct request *request,
                           struct signature *signature, struct error *error)
{
    if (!call_arguments_convert(&program->arguments, request->call, signature, error))
        return false;
    for (enum buffer_placement i = 0; i < PLACEMENT_COUNT; i++)
        if (!call_place(&program->arguments, &request->requested, i, &program->placed[i], error))
            return false;
    return true;
}

/* Whether the flags may turn AVX on. */
static bool may_have_wide_vectors(const json_t *flags)
{
    size_t i;
    const json_t *flag;
    json_array_foreach (flags, i, flag)
        if (text_starts_with(json_string_value(flag), "-m"))
            return true;
    return !flags;
}

static bool check_convention(const struct call_program *program, const struct request *request,
                             struct code code, struct error *error)
{
    const struct call_frame *frame = &program->placed[PLACED_AT_GUARD].frame;
    const char *compiler = request->source.compiler;
    /* For clang, a function's `target` attribute does not change how it takes its arguments. */
    if (call_frame_widest_vector(frame) > 16 && compiler && strstr(compiler, "clang") &&
        !may_have_wide_vectors(request->source.flags))
        return convention_refuse_vectors(program->name, call_frame_widest_vector(frame), error);
    return program->is_assembly ? convention_check_saved_registers(code, program->name, error)
                                : convention_check_vectors(code, frame, program->name, error);
}

bool call_program_prepare(const struct task *task)
{
    struct program *program = &task->outcome->program;
    struct error *error = &task->outcome->failure.error;
    struct call_program *call = program->call = xcalloc(1, sizeof *call);
    program->is_native = program->state.keeps_denormals = true;
    call->is_assembly = task->request->kind == REQUEST_TEXT;
    struct signature signature = {0};
    struct code code = {0};
    if (!load_file(task, &call->executable) ||
        !choose_function(call, task->request->call->function, &signature, &code, error) ||
        !pass_arguments(call, task->request, &signature, error) ||
        !check_convention(call, task->request, code, error) ||
        !requested_state_merge(&program->requested, &call->placed[PLACED_AT_GUARD].memory,
                               "invalid_call", error))
        return false;
    executable_finish(&call->executable);
    if (task->request->kind != REQUEST_TEXT) /* assembling has done it */
        parameter_symbols_check_call(task->request, &task->outcome->warnings);
    call->plan = call->executable.plan;
    call->plan.copy_bytes = room_for_copies(&program->requested);
    call->needs = NEEDS_C_LIBRARY | (call->executable.needs_cxx_library ? NEEDS_CXX_LIBRARY : 0);
    struct call_inspection inspection;
    return run_inspect_call(task->measurer, program, task->request, &inspection,
                            &task->outcome->failure) &&
           call_findings_take(program, &inspection, &task->outcome->warnings, error);
}

void call_program_fill_plan_input(const struct call_program *program, enum call_mode mode,
                                  enum buffer_placement placement, struct plan_input *input)
{
    const struct buffer *payload = &program->executable.payload;
    input->call = &program->plan;
    input->call_mode = mode;
    input->frame = &program->placed[placement].frame;
    input->requested = &program->placed[placement].memory;
    input->payload = (struct code){(const uint8_t *)payload->data, .size = payload->size};
}

void call_program_drop_file(struct call_program *program)
{
    if (!program)
        return;
    debug_info_close(&program->debug_info);
    executable_free(&program->executable);
}

void call_program_free(struct call_program *program)
{
    if (!program)
        return;
    call_program_drop_file(program);
    call_arguments_free(&program->arguments);
    for (enum buffer_placement i = 0; i < PLACEMENT_COUNT; i++)
        placed_call_free(&program->placed[i]);
    listing_free(&program->listing);
    listing_free(&program->loop);
    free(program->name);
    free(program->loop_function);
    free(program);
}
