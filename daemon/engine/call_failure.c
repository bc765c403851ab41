#include "engine/call_failure.h"

#include <seccomp.h>
#include <signal.h>
#include <string.h>

#include "engine/call_findings.h"
#include "engine/call_program.h"
#include "snippet/symbol_name.h"

/* Names the function that ran and, if that is the host's, the one that seems to have called it. */
static int describe_place(const struct report *report, struct call_program *call,
                          struct buffer *text)
{
    uint64_t address = arch_faulting_address(report->signal, report->program_counter);
    uint64_t caller = report->call_fault.caller - 1;
    bool is_own = executable_segment(&call->executable, address, 0);
    bool has_caller = !is_own && function_around(&call->executable, caller).name;
    AUTO_FREE char *name = call_name_code(call, address, report->call_fault.symbol);
    AUTO_FREE char *calling =
        has_caller ? call_name_code(call, caller, (char[SYMBOL_BYTES]){0}) : NULL;
    if (report->call_fault.stage < STAGE_FIRST_CALL)
        buffer_printf(text, "before the call, in %s, ",
                      report->call_fault.stage == STAGE_LINKING ? "an IFUNC resolver"
                                                                : "a constructor");
    const char *missing = executable_missing_symbol(&call->executable, address);
    bool is_named =
        *report->call_fault.symbol && !strstr(name, ".so") && strcmp(name, call->name) != 0;
    if (missing || (!is_own && !is_named))
        buffer_printf(text, "%.200s", calling ? calling : call->name);
    else if (is_own)
        buffer_printf(text, "%.200s", name);
    else
        buffer_printf(text, "%.200s, called from %.200s,", name, calling ? calling : call->name);
    return call_line_at(call, is_own ? address : has_caller ? caller : 0);
}

static bool explain_system_call(const struct report *report, const char *place, int line,
                                struct error *error)
{
    AUTO_FREE char *name = seccomp_syscall_resolve_num_arch(SCMP_ARCH_NATIVE, report->system_call);
    if (name && strcmp(name, "brk") == 0)
        return error_set_at(error, "forbidden_syscall", line,
                            "%s needed more than the heap's %d MiB; the function is called many "
                            "times, so it must free what it allocates",
                            place, CALL_HEAP_BYTES >> 20);
    return error_set_at(error, "forbidden_syscall", line,
                        "%s made the system call %s (%d), and measured code may make none", place,
                        name ? name : "without a name", report->system_call);
}

static int find_overrun_value(const struct call_arguments *arguments, uint64_t address)
{
    for (unsigned i = 0; i < arguments->call->value_count; i++)
        if (arguments->values[i].has_memory &&
            address - call_guard_address(i) + BUFFER_STRIDE / 2 < BUFFER_STRIDE)
            return (int)i;
    return -1;
}

bool call_failure_explain(const struct report *report, struct call_program *call, const char *cause,
                          struct failure *failure)
{
    struct error *error = &failure->error;
    AUTO_BUFFER struct buffer place = {0};
    int line = describe_place(report, call, &place);
    if (report->signal == SIGSYS)
        return explain_system_call(report, place.data, line, error);
    uint64_t address = failure->has_address ? report->address : 0;
    const char *missing = executable_missing_symbol(&call->executable, address);
    AUTO_FREE char *symbol = missing ? symbol_demangle(missing) : NULL;
    if (symbol)
        return error_set_at(error, "undefined_symbol", line,
                            "%s used %.200s, which neither this file nor the host's C and C++ "
                            "libraries define",
                            place.data, symbol);
    int index = find_overrun_value(&call->arguments, address);
    if (index < 0)
        return error_set_at(error, "fault", line, "%s failed: %s", place.data, cause);
    const struct call_value *value = &call->arguments.call->values[index];
    const struct typed_value *typed = &call->arguments.values[index];
    return error_set_at(error, "fault", line,
                        "%s went %s of argument %u, %.80s, which has %llu bytes%s", place.data,
                        address < typed->address ? "before the start" : "past the end",
                        value->argument, value->text, (unsigned long long)typed->size,
                        report->call_fault.stage == STAGE_LATER_CALLS
                            ? ", though not in its first call; what a call changes stays so for "
                              "the next, so reset any position in a wrapper"
                            : "");
}
